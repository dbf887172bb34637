"""--board, against a real sshd on loopback, and --check."""

import json
import shutil
import subprocess
import zipfile

from boards import LoopbackBoard
from python_projects import PythonProjectTest
from support import CHECKOUT, ArmbuildTest, ProjectTest, events, wait_until

SETUP = 'from setuptools import setup\nsetup(name="small", version="1", py_modules=["small"], install_requires={})\n'
ASK = "~/armbuild-installed/small/bin/python -c 'import small; print(small.ANSWER)'"


class Reading(ArmbuildTest):
    def as_a_pi_4(self, codename="bookworm", model="Raspberry Pi 4 Model B"):
        """The board's `cat` and `head` give a Pi's files."""
        files = {
            "proc/cpuinfo": "processor : 0\nFeatures : fp asimd crc32\nCPU architecture: 8\nCPU part : 0xd08\n",
            "proc/meminfo": "MemTotal: 3884000 kB\n",
            "proc/self/smaps": "KernelPageSize: 16 kB\n",
            "sys/class/dmi/id/sys_vendor": "",
            "sys/class/dmi/id/product_name": "",
            "etc/os-release": f"ID=debian\nVERSION_CODENAME={codename}\nNAME={model}\n",
        }
        for name, text in files.items():
            self.write(f"pi/{name}", text)
        (self.home / "pi/sh").write_bytes(b"\x7fELF\2\1\1".ljust(18, b"\0") + b"\xb7\0".ljust(46, b"\0"))
        self.write("pi/bin/cat", f'#!/bin/sh\n[ $# = 0 ] || exec /bin/cat {self.home}/pi"$1" 2>/dev/null\n'
                                 "exec /bin/cat\n").chmod(0o755)
        self.write("pi/bin/head", f'#!/bin/sh\n[ "$2" != 64 ] || exec /bin/cat {self.home}/pi/sh\n'
                                  'exec /usr/bin/head "$@"\n').chmod(0o755)
        return LoopbackBoard(self, f"echo Welcome; PATH={self.home}/pi/bin:$PATH")

    def test_the_probe_of_a_board_is_that_of_the_machine_itself(self):
        LoopbackBoard(self, "echo 'Welcome to the board'; echo 'You have mail' >&2")
        there, here = self.json("probe", "--board", "board"), self.json("probe", "--python", "/usr/bin/python3")
        for section, names in (("cpu", ("isa", "userland_isa", "features")), ("memory", ("total_bytes", "page_bytes")),
                               ("software", ("os", "codename", "glibc"))):
            for name in names:
                self.assertEqual(there[section][name], here[section][name])
        self.assertIn(there["software"]["python"], subprocess.check_output(["/usr/bin/python3", "-V"], text=True))

    def test_the_plan_is_for_what_the_board_has_also_once_it_is_off(self):
        board = self.as_a_pi_4()
        plan = self.json("plan", "--board", "board")
        self.assertEqual((plan["isa"], plan["system"]), ("aarch64", "debian:bookworm"))
        board.switch_off()
        again = self.armbuild("plan", "--board", "board", "--json")
        self.assertIn("board cannot be reached", again.stderr)
        self.assertEqual(json.loads(again.stdout)["workdir"], plan["workdir"])

    def test_what_it_answers_is_only_data(self):
        self.as_a_pi_4(codename=f"$(touch\t{self.home}/run)\x1b[2J")
        run = self.armbuild("plan", "--board", "board", status=2)
        self.assertIn("unknown system", run.stderr)
        self.assertNotIn("\x1b", run.stderr + self.armbuild("probe", "--board", "board").stdout)
        self.assertFalse((self.home / "run").exists())

    def test_one_that_is_off_or_has_another_key_is_named_with_the_words_of_ssh(self):
        board = LoopbackBoard(self)
        board.known.write_text(f"[127.0.0.1]:{board.port} {(self.home / 'board/user.pub').read_text()}")
        self.assertIn("Host key verification failed", self.armbuild("--board", "board", status=3).stderr)
        board.switch_off()
        self.assertRegex(self.armbuild("probe", "--board", "board", status=3).stderr, "(?s)be reached.*refused")

    def test_wrong_usage(self):
        self.write("a.py", "")
        for words, said in (("--board=-oProxyCommand=true", "is not HOST"), ("--board pi@board:2222", "another port"),
                            ("--board a;b", "is not HOST"), ("--board board --profile rpi-4", "leave --profile out"),
                            ("status --board board", "nothing has been built"), ("--check", "needs a script"),
                            ("--check absent.py", "no file"), ("fmt --check a.py", "against a wheel")):
            with self.subTest(words):
                self.assertIn(said, self.armbuild(*words.split(), status=2).stderr)


class Wheels(PythonProjectTest):
    def setUp(self):
        super().setUp()
        self.need_modules("setuptools", "wheel", "packaging", "ensurepip", "elftools")
        self.small(1)

    def small(self, answer, requires=()):
        self.project({"setup.py": SETUP.format(list(requires)), "small.py": f"ANSWER = {answer}\n"})

    def build(self, *options, status=0):
        return super().build("--python", "/usr/bin/python3", *options, status=status)


class Checking(Wheels):
    def test_a_script_runs_with_the_files_that_it_names_and_is_measured(self):
        self.write("mine/try.py", "import os, small\nfrom helper import more\nheld = b'x' * (100 << 20)\n"
                                  "print('  answer', small.ANSWER + more, sorted(os.listdir()))\n")
        self.write("mine/helper.py", 'more = int(open("data/more.txt").read())\n')
        self.write("mine/data/more.txt", "41")
        self.write("mine/private.txt", "")
        run = self.build("--check", "mine/try.py", "--json")
        (checked,) = events(run.stdout, "checked")
        self.assertRegex(checked["output"], r"^  answer 42 \[('__pycache__', )?'data', 'helper.py', 'try.py'\]$")
        self.assertTrue(100 << 20 < checked["peak_bytes"] < 200 << 20, checked)
        self.assertRegex(run.stderr, r"\|   answer 42 .*\n  it took \S+, and at most 1\d\d MiB")

        self.write("mine/try.py", "import small\nraise SystemExit('no good')\n")
        said = self.build("--check=mine/try.py", status=1).stderr
        self.assertRegex(said, r"(?s)verify: up to date.*\| no good.*try.py failed with status 1; the wheel is kept")
        self.assertEqual(len(list(self.home.glob("out/*.whl"))), 1)


class Installing(Wheels):
    def test_it_is_installed_with_what_it_needs_and_tried_there_after_one_login(self):
        self.need_modules("typing_extensions")
        board = LoopbackBoard(self)
        self.small(1, ["typing_extensions", "absent; python_version < '3'"])
        self.write("try.py", "import os, small\nprint(small.ANSWER, os.environ['HOME'])\n")
        (checked,) = events(self.build("--board", "board", "--check", "try.py", "--json").stdout, "checked")
        self.assertEqual(checked["output"], f"1 {board.home}")
        self.assertEqual(board.logins.read_text().count("Accepted publickey"), 1)
        self.assertEqual(board.run(ASK), "1\n")
        self.assertIn("finished", self.armbuild("status", "--workdir", "work").stdout)

        subprocess.check_call(["/usr/bin/python3", "-m", "venv", "--without-pip", self.home / "bare"])
        (pip,), (wheel,) = self.home.glob("out/dependencies/pip-*.whl"), self.home.glob("out/*.whl")
        self.finish(self.start(["bare/bin/python", pip / "pip", "install", "--no-index", "--find-links",
                                "out/dependencies", wheel]))
        self.finish(self.start(["bare/bin/python", "-c", "from typing_extensions import Self"]))

    def gathered_for_a_pi(self, requirements, **installed):
        """The names of the wheels. The Pi's system has those packages at version 3, each with that one file."""
        self.small(1, requirements)
        self.build("--until", "package")
        for name, file in installed.items():
            site = "root/usr/lib/python3/dist-packages"
            self.write(f"{site}/{name}-3.egg-info/PKG-INFO", f"Name: {name}\nVersion: 3\n")
            self.write(f"{site}/{name.lower()}/{file}", "")
        (self.home / "wheels").mkdir()
        self.finish(self.start(["/usr/bin/python3", CHECKOUT / "recipes/_shared/dependency_wheels.py", "wheels",
                                "report", "armv6l", "root", "", *self.home.glob("work/package/*.whl")]))
        return sorted(path.name for path in self.home.glob("wheels/*"))

    def test_what_debian_took_out_of_a_packages_metadata_comes_along(self):
        self.need_checkout()
        gathered = self.gathered_for_a_pi(["jinja2"], Jinja2="__init__.py", MarkupSafe="__init__.py")
        self.assertEqual([name.split("-")[0] for name in gathered], ["jinja2", "markupsafe", "pip"])

    def test_what_is_compiled_comes_from_the_index_for_the_boards_processor_and_the_checked_major_version(self):
        self.need_checkout()
        offered = (("3.1", "armv6l"), ("3.2", "x86_64"), ("4", "armv6l"))
        names = [f"fast-{version}-py3-none-linux_{machine}.whl" for version, machine in offered]
        self.write("index/fast/index.html", "".join(f'<a href="{name}">{name}</a>' for name in names))
        for name, (version, _) in zip(names, offered):
            with zipfile.ZipFile(self.home / "index/fast" / name, "w") as wheel:
                wheel.writestr(f"fast-{version}.dist-info/METADATA", f"Name: fast\nVersion: {version}\n")
                wheel.writestr(f"fast-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        self.environment["PIP_INDEX_URL"] = (self.home / "index").as_uri()
        self.assertEqual(self.gathered_for_a_pi(["fast", "absent"], fast="core.so")[0], names[0])
        self.assertEqual((self.home / "report").read_text(), "absent\n")

    def test_a_board_that_fails_in_any_way_keeps_its_earlier_install(self):
        board = LoopbackBoard(self)
        self.build("--board", "board")
        self.small(2)
        board.switch_off()
        self.assertIn("the same command goes on from the copy", self.build("--board", "board", status=75).stderr)

        board.switch_on()
        board.start.write_text('case $SSH_ORIGINAL_COMMAND in *" install .armbuild"*) kill -9 $PPID; exit ;; esac')
        said = self.build("--board", "board", status=75).stderr
        self.assertRegex(said, "(?s)verify: up to date.*installing into a venv.*cannot be reached")
        board.start.write_text('case $SSH_ORIGINAL_COMMAND in *" run python "*) echo wrong sum; exit 1 ;; esac')
        self.assertRegex(self.build("--board", "board", status=1).stderr, "(?s)a check failed on board.*wrong sum")
        self.assertEqual(board.run(ASK), "1\n")
        self.assertEqual(len(list(board.home.glob("armbuild-installed/.versions/small/*"))), 1)

        board.start.write_text("")
        self.build("--board", "board")
        self.assertEqual(board.run(ASK), "2\n")
        self.assertNotIn("copying", self.build("--board", "board").stderr)

    def test_verify_takes_any_wheel_there(self):
        board = LoopbackBoard(self)
        self.need_checkout()
        wheel = shutil.copy(CHECKOUT / "tests/release/6d5c1a4/tiny-1-py3-none-any.whl", self.home)
        with zipfile.ZipFile(wheel) as archive:
            module = archive.namelist()[0].split("/")[0].split(".")[0]
        self.armbuild("verify", wheel, "--board", "board", "--python", "/usr/bin/python3")
        board.run(f"~/armbuild-installed/tiny/bin/python -c 'import {module}'")


class Trees(ProjectTest):
    def test_a_full_card_leaves_the_earlier_tree_working(self):
        mount = 'mount -t tmpfs -o size=4M none board/home; exec "$@"'
        board = LoopbackBoard(self, wrap=lambda argv: self.with_own_mounts(mount, argv))
        self.project(2)
        self.build("--board", "board")
        self.write("project/large", "x" * (5 << 20))
        self.project(3, extra="install(FILES large DESTINATION share)")
        self.assertIn("the disk of board is full", self.build("--board", "board", status=75).stderr)
        self.assertEqual(board.run("~/armbuild-installed/project/bin/demo"), "3")

    def test_a_detached_build_keeps_its_login(self):
        board = LoopbackBoard(self)
        self.project(2)
        self.hook("part1.c", "sleep 7")  # longer than ssh keeps an idle connection
        self.build("--board", "board", "--detach")
        wait_until(lambda: self.json("status", "--workdir", "work")["state"] != "running", "the build has ended")
        self.assertEqual(board.logins.read_text().count("Accepted publickey"), 1)
        self.assertEqual(board.run("~/armbuild-installed/project/bin/demo"), "3")
