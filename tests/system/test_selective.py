"""The list of operators that a selective build of PyTorch gives to the code generators."""

import json
import sys
from pathlib import Path

from support import CHECKOUT, ArmbuildTest

FUNCTIONS = """
- func: hypot(Tensor self, Tensor other) -> Tensor
- func: lerp_.Scalar(Tensor(a!) self, Tensor end, Scalar weight) -> Tensor(a!)
  autogen: lerp.Scalar_out, lerp_functional
- func: trace(Tensor self) -> Tensor
"""


class Selection(ArmbuildTest):
    def select(self, names, status=0):
        self.need_checkout()
        return self.finish(self.start([sys.executable, CHECKOUT / "recipes/pytorch/select_operators.py",
                                       self.write("functions.yaml", FUNCTIONS), self.home, names]), status)

    def test_every_spelling_selects_the_same_and_the_basic_operators_too(self):
        path = self.select("hypot,lerp_,lerp").stdout
        selected = json.loads(Path(path.strip()).read_text())["operators"]
        self.assertLessEqual({"aten::hypot", "aten::lerp_", "aten::lerp", "aten::empty", "aten::size"}, set(selected))
        self.assertNotIn("aten::trace", selected)
        for names in ("aten::lerp.Scalar_out, torch.ops.aten.hypot;lerp_.Scalar,", "torch.hypot\r\nlerp_ lerp\r\n"):
            self.assertEqual(self.select(names).stdout, path)
        self.assertNotEqual(self.select("hypot").stdout, path)

    def test_no_name_and_a_wrong_name_are_refused(self):
        self.assertIn("--set OPERATORS=", self.select(" ", status=1).stderr)
        self.assertIn("no operator 'hipot'; did you mean 'hypot'?", self.select("trace,hipot", status=1).stderr)
        self.assertIn("no operator 'Scalar_out'", self.select("Scalar_out", status=1).stderr)
