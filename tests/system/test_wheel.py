"""Packaging and verifying, on a wheel that takes a second to build."""

import json
import subprocess
import sys

from support import ProjectTest

RECIPE = """
description: a tiny wheel
product: wheel
patches: [more.patch]
package: [[$python, $recipe/pack.py, $build, $package]]
verify: [[python, $recipe/check.py]]
"""
PATCH = "--- a/lib.c\n+++ b/lib.c\n@@ -1 +1 @@\n-int answer = 41;\n+int answer = 42;\n"
PACK = """
import sys, zipfile
with zipfile.ZipFile(sys.argv[2] + "/tiny-1-py3-none-any.whl", "w") as wheel:
    wheel.write(sys.argv[1] + "/libtiny.so", "tiny/libtiny.so")
    wheel.writestr("tiny/__init__.py", "")
    wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n")
    wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: false\\nTag: py3-none-any\\n")
    wheel.writestr("tiny-1.dist-info/RECORD", "".join(f"{name},,\\n" for name in wheel.namelist()))
"""
CHECK = """
import ctypes, tiny
answer = ctypes.c_int.in_dll(ctypes.CDLL(tiny.__path__[0] + "/libtiny.so"), "answer").value
assert answer == {}, f"the answer is {{answer}}"
"""


class Wheel(ProjectTest):
    def test_only_a_wheel_that_passes_is_published(self):
        self.need("dpkg-query")
        self.need_modules("ensurepip")
        self.project(1, extra="add_library(tiny SHARED lib.c)\ntarget_link_libraries(tiny -Wl,--no-as-needed yaml)")
        self.write("project/lib.c", "int answer = 41;\n")
        files = {"recipe.yaml": RECIPE, "more.patch": PATCH, "pack.py": PACK, "check.py": CHECK.format(0)}
        for name, text in files.items():
            self.write(f"tiny/{name}", text)
        self.write("out/SHA256SUMS", f"{'0' * 64}  other.whl\n")
        subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", self.home / "venv"])
        (next(self.home.glob("venv/lib/*/site-packages")) / "only_in_the_venv.py").touch()
        python = ("--python", "venv/bin/python")

        self.assertIn("AssertionError: the answer is 42", self.build(*python, recipe="./tiny", status=1).stderr)
        self.assertEqual(list(self.home.glob("out/*.whl")), [])

        self.write("tiny/check.py", "import only_in_the_venv" + CHECK.format(42))
        self.assertIn("package: up to date", self.build(*python, recipe="./tiny").stderr)
        manifest = json.loads((self.home / "out/tiny-1-py3-none-any.whl.json").read_text())
        self.assertIn(" libyaml-0-2", manifest["install"])
        self.assertRegex(manifest["compiler"], r"(GNU|Clang) \d+")
        self.assertEqual(manifest["source"]["patches"], ["more.patch"])
        self.assertEqual(manifest["mended_advisories"], [])
        checked = subprocess.check_output(["sha256sum", "--check", "--ignore-missing", "SHA256SUMS"],
                                          cwd=self.home / "out")
        self.assertEqual(checked.count(b": OK"), 2)
        self.assertIn("other.whl", (self.home / "out/SHA256SUMS").read_text())
        self.assertNotIn("starting", self.build(*python, recipe="./tiny").stderr)
