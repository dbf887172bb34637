"""run.py, and what holds for all of its modules."""

import ast
import re
import shutil
import subprocess
import sys

from scratch import PACKAGE, ScratchTest


class Entry(ScratchTest):
    def test_no_bytecode_is_left_in_the_installation_and_a_prefix_still_gets_it(self):
        copy = shutil.copytree(PACKAGE, self.home / "copy", ignore=shutil.ignore_patterns("__pycache__"))
        self.command("python_facts", package=copy)
        self.command("python_facts", package=copy, PYTHONPYCACHEPREFIX=str(self.home / "cache"))
        self.assertEqual(list(copy.rglob("__pycache__")), [])
        self.assertTrue(list(self.home.glob("cache/**/glob.*.pyc")))

    def test_only_the_command_is_imported_and_armbuilds_folder_is_off_the_path(self):
        ended = self.command("python_facts", "run", "json", PYTHONVERBOSE="1", PYTHONSAFEPATH="1")
        self.assertEqual(re.findall(r"^import 'armbuild\.(\w+)'", ended.stderr, re.M), ["python_facts"])
        self.assertIn("json-directory=", ended.stdout)
        self.assertNotIn("run-directory=", ended.stdout)

    def test_every_module_has_the_syntax_of_python_3_6(self):
        for path in PACKAGE.rglob("*.py"):
            self.assertTrue(ast.parse(path.read_text(), str(path), feature_version=(3, 6)).body)

    def test_what_is_sent_to_the_board_runs_alone(self):
        def run(python, name, *words):
            text = (PACKAGE / "armbuild" / name).read_text()
            return subprocess.check_output([python, "-I", "-B", "-c", text, *words], cwd=self.home, text=True)
        script = self.write("try.py", "print('hello')\nraise SystemExit(3)\n")
        self.assertRegex(run(sys.executable, "measure_script.py", script), r"^hello\n\narmbuild-check 3 \d+ \d+\n$")
        subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", self.home / "venv"])
        self.assertEqual(run("venv/bin/python", "venv_damage.py", "list", "gone-1-py3-none-any.whl", "--"), "gone\n")
