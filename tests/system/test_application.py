"""`wheel` and `install`, with the real pip and an index on loopback. slow_application.py has the rarer cases."""

import struct

from applications import PYTHON, ApplicationTest
from boards import LoopbackBoard
from support import events


def arm_library(architecture):
    """An ELF file with only the attributes that say which ARM it is for."""
    attributes = b"A" + struct.pack("<I", 17) + b"aeabi\0\1" + struct.pack("<I", 7) + bytes([6, architecture])
    names = b"\0.shstrtab\0.ARM.attributes\0"
    sections = (bytes(40) + struct.pack("<10I", 1, 3, 0, 0, 52, len(names), 0, 0, 1, 0)
                + struct.pack("<10I", 11, 0x70000003, 0, 0, 52 + len(names), len(attributes), 0, 0, 1, 0))
    header = struct.pack("<HHIIIIIHHHHHH", 3, 40, 1, 0, 0, 52 + len(names + attributes), 0x5000400, 52, 32, 0, 40, 3, 1)
    return b"\x7fELF\1\1\1".ljust(16, b"\0") + header + names + attributes + sections


class Resolving(ApplicationTest):
    def test_each_package_gets_the_cheapest_way_that_suits_the_board(self):
        self.need_modules("elftools")
        for name in ("sound", "mislabelled"):
            self.ready(name, "1", tag="cp313-cp313-linux_armv6l",
                       files={f"_{name}.so": arm_library(6 if name == "sound" else 10)})
            self.ready(name, "2", tag="cp311-cp311-linux_x86_64")
            self.sdist(name, "1", code="raise SystemExit('plan has run a build')")
        self.ready("pure", "1", 'sound; platform_machine == "armv6l" and python_version == "3.13"',
                   'absent; platform_machine == "x86_64"', 'mislabelled; extra == "more"')
        self.ready("pure", "2")
        self.sdist("numpy", "2.4.0")
        self.write("app/limits.txt", "pure<2\n")
        (self.home / "app/base.txt").write_bytes(b"numpy  # f\xfcr alles\n")
        (self.home / "app/requirements.txt").write_bytes(
            "# saved by PowerShell\r\n-r base.txt\r\n-c limits.txt\r\nPure[more] \\\r\n >=1\r\n".encode("utf-16"))
        self.assertEqual(self.planned("-r", "app/requirements.txt", "--profile", "rpi-zero"),
                         {"pure": ("1", "ready"), "sound": ("1", "ready"), "mislabelled": ("1", "archive"),
                          "numpy": ("2.2.4", "recipe")})
        printed = self.armbuild("plan", "wheel", "numpy>2.3", "--profile", "rpi-zero").stdout
        self.assertRegex(printed.splitlines()[0], "warning: .*numpy 2.4.0.* is proven for is 2.2.4")

    def test_a_recipe_that_does_not_suit_the_board_says_why(self):
        said = self.armbuild("plan", "wheel", "scipy>1", "--profile", "rpi-zero", "--system", "raspios:12", status=2)
        self.assertRegex(said.stderr, "recipe for scipy cannot be used: .* add --system raspios:trixie and put")
        self.assertNotIn("recipe for numpy", said.stderr)


class Building(ApplicationTest):
    def test_builds_see_just_what_they_ask_for_and_a_failure_wastes_no_other(self):
        self.ready("helper", "1")
        self.ready("helper", "2")
        self.ready("late", "1")
        self.sdist("tool", "1", builds_with=["helper<2"], code="import helper; module += f'WITH = {helper.VERSION}'")
        self.sdist("top", "1", "helper", "late", builds_with=["tool"], asks=["late"], is_static=False,
                   code="import importlib.util, late, tool; assert not importlib.util.find_spec('yaml')\n"
                        "module += f'WITH = {tool.WITH}'")
        self.sdist("broken", "1", code="raise SystemExit('a.c:1:1: error: a slip of its own')")
        self.ready("needy", "1", "broken")
        self.assertEqual(self.outcomes("wheel", "top", "needy", status=1),
                         {"top": "built", "helper": "ready", "late": "ready", "needy": "ready", "broken": "failed"})
        self.assertIn("a slip of its own", self.rows["broken"]["message"])
        self.assertIn("in the requirements, as in `broken==X.Y.Z`", self.rows["broken"]["message"])
        self.assertIn("without broken", self.rows["needy"]["message"])
        out = self.home / "armbuild-out"
        self.assertEqual(sorted(path.name.split("-py3")[0] for path in out.glob("*.whl")),
                         ["helper-2", "late-1", "top-1"])

        self.assertEqual(self.outcomes("wheel", "top")["top"], "reused")
        self.finish(self.start([PYTHON, "-m", "pip", "--isolated", "install", "--no-index", "--find-links", out,
                                "-r", out / "requirements.lock", "--target", "plain"]))
        self.assertIn("WITH = 1", (self.home / "plain/top.py").read_text())
        kept = [path for top in (".cache/armbuild", ".local", out) for path in (self.home / top).rglob("*")]
        self.assertEqual([path for path in kept if path.is_file() and b"hunter2" in path.read_bytes()], [])


class OnABoard(ApplicationTest):
    def install(self, *lines, script="import first", status=0):
        self.write("camera/requirements.txt", "\n".join(lines))
        self.write("camera/app.py", script)
        self.outcomes("install", "-r", "camera/requirements.txt", "--board", "board", "--check", "camera/app.py",
                      status=status)
        notes = [note["message"] for note in events(self.result.stdout, "note")]
        return next((note.split(" (")[0] for note in notes if note.startswith("sending")), None)

    def test_the_venv_changes_only_once_all_has_passed_and_gets_only_what_is_new(self):
        self.environment["PATH"] = "/usr/bin:/bin"
        board = LoopbackBoard(self)
        entry = {"first-1.dist-info/entry_points.txt": "[console_scripts]\nfirst = first:main\n"}
        self.ready("first", "1", module="def main(): import second; print(second.VERSION)", files=entry)
        self.ready("second", "1")
        self.ready("second", "2")
        self.assertRegex(self.install("first", "second==1"), "^sending first, second")
        self.assertEqual(self.install("first", "second==2", script="exit(1)", status=1), "sending second")
        self.assertEqual(board.run("~/armbuild-installed/camera/bin/first"), "1\n")
        self.assertIsNone(self.install("first", "second==2"))
        self.assertEqual(board.run("~/armbuild-installed/camera/bin/first"), "2\n")
