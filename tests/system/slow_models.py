"""Slow tier: what plan says of real models, against what Debian's PyTorch 2.6.0 does with them.

ARMBUILD_TEST_SAVER is a Python with a newer PyTorch, such as conda-forge's 2.14.1. ARMBUILD_TEST_JUDGE is one with
Debian's 2.6.0; without that, it is fetched from a Debian mirror.
"""

import json
import os
from pathlib import Path

from support import CHECKOUT, ArmbuildTest

SCRIPTS = CHECKOUT / "scripts/models"
RUN = CHECKOUT / "recipes/pytorch/models/run.py"
# Each refused file, and those that its ways out lead to. Those under old/ are saved by 2.6.0.
WAYS_OUT = {
    "new/detector-scripted.pt": ["new/detector-traced.pt", "old/detector-scripted.pt"],
    "new/audio-scripted.pt": ["new/audio-traced.pt", "old/audio-scripted.pt"],
    "new/lstm-exported.pt2": ["new/lstm-traced.pt", "old/lstm-exported.pt2"],
    "new/transformer-exported.pt2": ["new/transformer-traced.pt", "old/transformer-exported.pt2"],
    "new/classifier-optimized.pt": ["new/classifier-scripted.pt"],
    "new/quantized_half-traced.pt": ["new/quantized_linear-traced.pt"],
    "old/classifier-exported.pt2": ["old/classifier-traced.pt"],
}


class Models(ArmbuildTest):
    def setUp(self):
        self.saver, self.judge = os.environ.get("ARMBUILD_TEST_SAVER"), os.environ.get("ARMBUILD_TEST_JUDGE")
        if not self.saver:
            self.skipTest("needs a Python with a newer PyTorch in ARMBUILD_TEST_SAVER")
        super().setUp()
        self.environment.update(PYTHONDONTWRITEBYTECODE="1", OMP_NUM_THREADS="1")
        if not self.judge:
            self.need("mmdebstrap")
            self.share_cache()
            self.judge = self.output(CHECKOUT / "scripts/wheel-pythons").splitlines()[-1]

    def output(self, *command):
        return self.finish(self.start(list(command))).stdout

    def test_the_table_is_what_its_generator_prints(self):
        table = (CHECKOUT / "recipes/pytorch/releases/2.6.0/operators.tsv").read_text()
        self.assertTrue(self.output(self.judge, SCRIPTS / "list_operators.py") == table, "it has to be made again")

    def test_plan_and_verify_agree_with_the_truth(self):
        self.output(self.saver, SCRIPTS / "make.py", "new")
        self.output(self.judge, SCRIPTS / "make.py", "old", "classifier", "detector", "audio", "lstm", "transformer")
        faults = {f"{folder}/{line['name']}": line["fault"] for folder in ("new", "old")
                  for line in map(json.loads, self.output(self.judge, SCRIPTS / "judge.py", folder).splitlines())}
        # That preset has the back ends of Debian's.
        plan = self.json("plan", "--profile", "rpi-4", "--preset", "full", *(f"--model={name}" for name in faults))
        verdicts = dict(zip(faults, (each["reason"] for each in plan["choices"] if each["topic"] == "model")))
        self.assertEqual(len(verdicts), len(faults))
        for name, verdict in verdicts.items():
            with self.subTest(name, fault=faults[name]):
                if Path(name).name in ("classifier-flatbuffer.ff", "classifier-pickled.pt"):
                    self.assertIn("not checked", verdict)
                elif "own_operator" in name:
                    self.assertIn("only with another library", verdict)
                else:
                    self.assertEqual(verdict, f"PyTorch 2.6.0 {'cannot' if faults[name] else 'can'} load it")
        for refused, others in WAYS_OUT.items():
            self.assertTrue(faults[refused], refused)
            self.assertEqual([faults[name] for name in others], [None] * len(others), refused)
        for verdict in sorted(set(verdicts.values())):
            print(list(verdicts.values()).count(verdict), verdict)

        sound = [name for name in faults if not faults[name] or "own_operator" in name]
        for name, line in zip(sound, self.output(self.judge, RUN, *sound).splitlines() + [""] * len(sound)):
            with self.subTest(name):
                is_unloaded = "own_operator" in name or "pickled" in name
                has_inputs = "traced" in name or "exported" in name
                self.assertIn("was not loaded" if is_unloaded else "loads and runs" if has_inputs else "loads;", line)
        self.assertIn("aten::stft", self.finish(self.start([self.judge, RUN, "new/audio-scripted.pt"]), 1).stderr)
