"""What goes along with the script of --check, as the plan lists it."""

import os

from support import ArmbuildTest

KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\nZHVtbXk=\n-----END OPENSSH PRIVATE KEY-----\n"


class Sending(ArmbuildTest):
    def setUp(self):
        super().setUp()
        self.write("project/setup.py", "")

    def beside(self, names, text=""):
        for name in names.split():
            self.write(f"mine/{name}", text)

    def plan(self, script, *options):
        self.write("mine/try.py", "").write_bytes(script if isinstance(script, bytes) else script.encode())
        return ["plan", "wheel", "--source", "project", "--python", "/usr/bin/python3", "--check", "mine/try.py",
                *options]

    def sent(self, script, *options):
        plan = self.json(*self.plan(script, *options))
        self.warnings = "\n".join(plan["warnings"])
        return " ".join(choice["value"].replace(",", "") for choice in plan["choices"] if choice["topic"] == "sends")

    def test_imports_are_followed_as_python_does_and_nothing_is_run(self):
        self.beside("pack/__init__.py", "from . import near\n__all__ = ['starred']\nopen('was-run', 'w')\n")
        self.beside("pack/near.py", "def late():\n    from .deep.er import thing\n")
        self.beside("pack/deep/er.py", "from ..up import x\nimport pack\nif __name__ == '__main__': import unused\n")
        self.beside("pack/up.py pack/starred.py pack/unused.py pack.py space/part.py space/unused.py unused.py "
                    "by_name.py lib/on_path.py lib/unused.py fast.cpython-311-arm-linux-gnueabihf.so sys.py")
        script = ("import importlib, sys, fast\nfrom pack import *\nfrom space import (\n    part as p,\n)\n"
                  "sys.path.insert(0, 'lib')\nimport on_path\nimportlib.import_module('by_name')\n"
                  "if TYPE_CHECKING: import unused\n")
        self.assertEqual(self.sent(script), "by_name.py fast.cpython-311-arm-linux-gnueabihf.so lib/on_path.py "
                         "pack/__init__.py pack/deep/er.py pack/near.py pack/starred.py pack/up.py space/part.py")
        self.assertEqual(list(self.home.rglob("was-run")), [])

    def test_only_the_scripts_own_strings_name_files(self):
        self.beside("helper.py", "open('helpers.txt')\n")
        self.beside("helpers.txt comment.txt doc.txt secrets.py model.pt data/a.txt data/b.txt images/1.jpg "
                    "images/notes.txt whole/x whole/y/z train/large")
        script = '''"""doc.txt"""
import helper  # do not import secrets, or read "comment.txt"
def main():
    "doc.txt"
    load(HERE / "model.pt", os.path.join(DATA, "a.txt"), f"images/{n}.jpg", os.listdir("whole"), ".", "/", "*")
    return mode == "train" or sets["train"]
HERE = Path(__file__).parent
DATA = "data"
'''
        self.assertEqual(self.sent(script), "data/a.txt helper.py images/1.jpg model.pt whole/x whole/y/z")

    def test_hidden_files_and_keys_go_only_if_send_names_them(self):
        self.beside(".env .ssh/config id_ed25519 data/.token data/server.key data/plain ../elsewhere/plain")
        self.beside("notes.txt data/more.txt signer.py", KEY)
        self.beside("data/public.pem", KEY.replace("OPENSSH PRIVATE KEY", "CERTIFICATE"))
        for link, target in (("settings", ".env"), ("data/config", "../.ssh/config"), ("data/out", "../../elsewhere"),
                             ("data/loop", "."), ("data/top", "..")):
            (self.home / "mine" / link).symlink_to(target)
        os.mkfifo(self.home / "mine/data/pipe")
        script = "import signer\nuse('.env', 'id_ed25519', 'notes.txt', 'settings', 'data')\n"
        self.assertEqual(self.sent(script), "data/plain data/public.pem")
        for held in (".env (hidden)", "data/more.txt (holds a key)", "data/config (a link to something hidden)"):
            self.assertIn(held, self.warnings)
        self.assertEqual(self.sent("", "--send", "mine/data/"), "data/plain data/public.pem")
        self.assertEqual(self.sent(script, "--send", "mine/.env", "--send=mine/data/more.txt", "--send", "elsewhere"),
                         ".env data/more.txt data/plain data/public.pem elsewhere/plain")
        self.assertNotIn(".env", self.warnings)

    def test_a_script_is_read_as_people_save_it(self):
        self.beside("helper.py é.txt comment.txt")
        script = "import helper\nopen('é.txt')  # 'comment.txt'\n"
        for form in (script.encode("utf-8-sig"), script.replace("\n", "\r\n").encode(),
                     f"# coding: latin-1\n{script}".encode("latin-1"),
                     b"future X[T] = int\nwhenever open('\xc3\xa9.txt') ?? 1: import helper  # 'comment.txt'\n"):
            with self.subTest(form):
                self.assertEqual(self.sent(form), "helper.py é.txt")
        self.assertRegex(self.warnings, "try.py, line 1: .* this machine's Python")
        for form, cause in ((script.encode("utf-16"), "UTF-16"), (script.encode("latin-1"), "utf-8"),
                            (b"open(\n", "line 1")):
            with self.subTest(form):
                self.assertIn(cause, self.armbuild(*self.plan(form), status=2).stderr)

    def test_wrong_usage_of_send(self):
        self.write("same", "")
        self.write("other/same", "")
        self.assertIn("would both be same",
                      self.armbuild(*self.plan("", "--send", "same", "--send", "other/same"), status=2).stderr)
        self.assertIn("give --check", self.armbuild("plan", "--send", "same", status=2).stderr)
