"""`tune`, with a stand-in for PyTorch whose speed follows the settings."""

import json
import sys

from support import ArmbuildTest

# A clock of its own, so that the test is not timed.
TORCH = """
import contextlib, os, time, types
now = [0.0]
time.perf_counter = lambda: now[0]
def run(image):
    now[0] += {"1": 0.5, "2": 0.7}.get(os.environ.get("OMP_NUM_THREADS"), 1)
    now[0] -= 0.01 * ("LRU_CACHE_CAPACITY" in os.environ)
class Module:
    def __init__(self, *_, **__): pass
    def eval(self): return run
nn = types.SimpleNamespace(**dict.fromkeys(
    "Module Sequential Conv2d BatchNorm2d ReLU Identity MaxPool2d AdaptiveAvgPool2d Flatten Linear".split(), Module))
Tensor = rand = Module
no_grad = contextlib.nullcontext
backends = types.SimpleNamespace(mkldnn=types.SimpleNamespace(is_available=lambda: True))
get_num_threads = lambda: 4
"""


class Tune(ArmbuildTest):
    def test_only_the_best_of_what_helps_is_written(self):
        python = self.write("python", f'#!/bin/sh\nexec {sys.executable} -S "$@"\n')
        python.chmod(0o755)
        self.assertIn("cannot import", self.armbuild("tune", "--python", python, status=3).stderr)
        self.write("site/torch.py", TORCH)
        self.environment.update(PYTHONPATH=str(self.home / "site"), OMP_NUM_THREADS="2")
        result = json.loads(self.armbuild("tune", "--python", python, "--save", "my settings", "--json").stdout)
        self.assertEqual(result["plain_ms"], 1000)
        self.assertEqual([row["value"] for row in result["settings"] if row["kept"]], ["1"])
        self.assertEqual((self.home / "my settings").read_text().splitlines()[1:], ["export OMP_NUM_THREADS=1"])
