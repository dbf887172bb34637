"""--board, against a real sshd on loopback, and the running of --check."""

import json
import shutil
import subprocess
import zipfile

from boards import LoopbackBoard
from python_projects import PythonProjectTest
from support import CHECKOUT, ArmbuildTest, ProjectTest, events, save_wheel, slow, wait_until

SETUP = 'from setuptools import setup\nsetup(name="small", version="1", py_modules=["small"], install_requires={})\n'
LISTING_RECIPE = """
format: 5
description: a wheel whose check lists what it finds of that
product: wheel
driver: pep517
features: {clang: {default: no}}
package: [[cp, -R, $build/dist/., $package]]
verify: [[sh, -c, 'find . -name "small*.whl" -printf "%f\\n" >~/sent', WORD]]
"""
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
        self.write("pi/bin/head", f'#!/bin/sh\n[ "$2" != 4096 ] || exec /bin/cat {self.home}/pi/sh\n'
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

    def test_a_board_with_musl_gets_nothing_that_is_for_glibc(self):
        self.as_a_pi_4()
        options = ("plan", "--board", "board", "--system", "debian:trixie", "--version", "2.7.1")
        self.assertNotIn("musl", self.armbuild(*options, "--verbose").stdout)
        with (self.home / "pi/sh").open("ab") as shell:
            shell.write(bytes(600) + b"/lib/ld-musl-aarch64.so.1\0")
        plan = self.json(*options)
        self.assertIn("the board has musl", plan["obstacles"][0])
        self.assertIn("would not do: it needs glibc", plan["advice"][0])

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
        self.write("mine/try.py", "import os, small\nfrom helper import read\nheld = b'x' * (100 << 20)\n"
                                  "more = read('data/more.txt')\n"
                                  "print('  answer', small.ANSWER + more, sorted(os.listdir()))\n")
        self.write("mine/helper.py", "def read(name): return int(open(name).read())\n")
        self.write("mine/small.py", "ANSWER = 0  # the wheel's source must not be tried in its place\n")
        self.write("mine/data/more.txt", "41")
        self.write("mine/private.txt", "")
        run = self.build("--check", "mine/try.py", "--json")
        (checked,) = events(run.stdout, "checked")
        self.assertRegex(checked["output"], r"^  answer 42 \[('__pycache__', )?'data', 'helper.py', 'try.py'\]$")
        self.assertTrue(100 << 20 < checked["peak_bytes"] < 200 << 20, checked)
        self.assertRegex(run.stderr, r"\|   answer 42 .*\n  it took \S+, and at most 1\d\d MiB")

        self.write("mine/try.py", "import small\nraise FileNotFoundError('no good')\n")
        said = self.build("--check=mine/try.py", status=1).stderr
        self.assertRegex(said, r"(?s)verify: up to date.*\| .*no good.*try.py failed with status 1; the wheel is kept")
        self.assertIn("name that with --send", said)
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
        # Its bytecode has come with it, and is good there.
        (bytecode,) = board.home.glob("armbuild-installed/small/lib/*/site-packages/**/__pycache__/small*.pyc")
        self.assertEqual(bytecode.stat().st_mtime, 1600000000)
        self.assertIn("finished", self.armbuild("status", "--workdir", "work").stdout)

        subprocess.check_call(["/usr/bin/python3", "-m", "venv", "--without-pip", self.home / "bare"])
        (pip,), (wheel,) = self.home.glob("out/dependencies/pip-*.whl"), self.home.glob("out/*.whl")
        self.finish(self.start(["bare/bin/python", pip / "pip", "install", "--no-index", "--find-links",
                                "out/dependencies", wheel]))
        self.finish(self.start(["bare/bin/python", "-c", "from typing_extensions import Self"]))

    def test_the_wheels_file_goes_there_only_for_a_check_that_names_its_folder(self):
        board = LoopbackBoard(self)
        for word, sent in ("$recipe", ""), ("$package", "small-1-py3-none-any.whl\n"):
            self.write("mine/recipe.yaml", LISTING_RECIPE.replace("WORD", word))
            self.small(repr(word))
            self.finish(self.start(self.command("--python", "/usr/bin/python3", "--board", "board", recipe="./mine")))
            self.assertEqual((board.home / "sent").read_text(), sent)

    def test_a_script_gets_its_packages_there_and_nothing_private_under_csh(self):
        self.need("tcsh")
        board = LoopbackBoard(self, shell="tcsh")
        self.write("mine/it's me!.py",
                   "from utils.net import N  # not secrets\nprint(N, open('given' + chr(33)).read())\n")
        self.write("mine/utils/net.py", "N = 7\nNEVER = ['.env']\n")
        for name in ("mine/.env", "mine/secrets.py", "elsewhere/given!"):
            self.write(name, "8")
        run = self.build("--board", "board", "--check", "mine/it's me!.py", "--send", "elsewhere/given!", "--json")
        self.assertEqual(events(run.stdout, "checked")[0]["output"], "7 8")
        self.assertRegex(run.stderr, r"(?s)sends +given!, utils/net.py\n.*compile: starting")
        self.assertIn("source ~/armbuild-installed/small/bin/activate.csh", run.stderr)
        check = board.home / "armbuild-installed/small/.armbuild/check"
        self.assertEqual(sorted(path.name for path in check.iterdir()), ["given!", "it's me!.py", "utils"])
        self.assertEqual(check.stat().st_mode & 0o77, 0)

    @slow
    def test_a_damaged_venv_is_mended_and_keeps_what_the_user_added(self):
        board = LoopbackBoard(self)
        self.build("--board", "board")
        venv = board.home / "armbuild-installed/small"
        (packages,) = venv.glob("lib/*/site-packages")
        (packages / "added.py").write_text("")
        (packages / "small.py").write_text("ANSWER = 9\n")
        self.assertIn("gone or changed: small.py", self.build("--board", "board").stderr)
        self.assertEqual(board.run(ASK), "1\n")

        with (venv / "bin/activate").open("a") as activate:
            activate.write("export MINE=yes\n")
        (venv / "bin/python").unlink()
        (packages / "small.py").unlink()
        shutil.rmtree(packages / "small-1.dist-info")
        self.build("--board", "board")
        self.assertEqual(board.run(f". {venv}/bin/activate; python -c 'import added, small' && echo $MINE"), "yes\n")
        self.assertNotIn("copying", self.build("--board", "board").stderr)

    def gathered_for_a_pi(self, requirements, *options, **installed):
        """The names of the wheels. The Pi's system has those packages at version 3, each with that one file."""
        self.small(1, requirements)
        self.build("--until", "package")
        for name, file in installed.items():
            site = "root/usr/lib/python3/dist-packages"
            self.write(f"{site}/{name}-3.egg-info/PKG-INFO", f"Name: {name}\nVersion: 3\n")
            self.write(f"{site}/{name.lower()}/{file}", "")
        (self.home / "wheels").mkdir()
        self.finish(self.start(["/usr/bin/python3", CHECKOUT / "src/python/run.py", "dependency_wheels", "wheels",
                                "report", "armv6l", "root", "", *self.home.glob("work/package/*.whl"), *options]))
        return sorted(path.name for path in self.home.glob("wheels/*"))

    def test_what_debian_took_out_of_a_packages_metadata_comes_along(self):
        self.need_checkout()
        gathered = self.gathered_for_a_pi(["jinja2"], Jinja2="__init__.py", MarkupSafe="__init__.py")
        self.assertEqual([name.split("-")[0] for name in gathered], ["jinja2", "markupsafe", "pip"])

    def offer(self, names):
        """An index with those wheels of `fast`."""
        self.write("index/fast/index.html", "".join(f'<a href="{name}">{name}</a>' for name in names))
        for name in names:
            save_wheel(self.home / "index/fast" / name)
        self.environment["PIP_INDEX_URL"] = (self.home / "index").as_uri()

    def test_dependencies_are_for_the_boards_python_and_glibc(self):
        self.need_checkout()
        python = self.write("python", """#!/bin/sh\necho '["3.6.9", "glibc 2.27"]'\n""")
        python.chmod(0o755)
        names = ["fast-1-cp36-cp36m-manylinux_2_27_armv6l.whl", "fast-2-cp36-cp36m-manylinux_2_28_armv6l.whl",
                 "fast-3-py38-none-linux_armv6l.whl"]
        self.offer(names)
        gathered = self.gathered_for_a_pi(['fast; python_version < "3.7"', 'absent; python_version >= "3.7"'],
                                          f"--python={python}")
        self.assertEqual((gathered[0], (self.home / "report").read_text()), (names[0], ""))

    def test_what_is_compiled_comes_from_the_index_for_the_boards_processor_and_the_checked_major_version(self):
        self.need_checkout()
        offered = (("3.1", "armv6l"), ("3.2", "x86_64"), ("4", "armv6l"))
        names = [f"fast-{version}-py3-none-linux_{machine}.whl" for version, machine in offered]
        self.offer(names)
        self.assertEqual(self.gathered_for_a_pi(["fast", "absent"], fast="core.so")[0], names[0])
        self.assertEqual((self.home / "report").read_text(), "absent\n")

    @slow
    def test_a_board_that_fails_in_any_way_keeps_its_earlier_install(self):
        board = LoopbackBoard(self)
        self.build("--board", "board")
        self.small(2)
        board.switch_off()
        self.assertIn("the same command goes on from the copy", self.build("--board", "board", status=75).stderr)

        board.switch_on()
        board.start.write_text('case $SSH_ORIGINAL_COMMAND in *" install small"*) kill -9 $PPID; exit ;; esac')
        said = self.build("--board", "board", status=75).stderr
        self.assertRegex(said, "(?s)verify: up to date.*installing into a venv.*cannot be reached")
        board.start.write_text('case $SSH_ORIGINAL_COMMAND in *" run python "*) echo wrong sum; exit 1 ;; esac')
        self.assertRegex(self.build("--board", "board", status=1).stderr, "(?s)a check failed on board.*wrong sum")
        self.assertEqual(board.run(ASK), "1\n")
        self.assertEqual(len(list(board.home.glob("armbuild-installed/.versions/small/*/bin"))), 1)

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


class BareBoard(ArmbuildTest):
    def test_pip_starts_without_the_systems_certificates(self):
        """A stand-in loads them as Debian 13's pip does."""
        self.need_checkout()
        venv = self.home / "top/.versions/n/1"
        subprocess.check_call(["/usr/bin/python3", "-m", "venv", "--without-pip", venv])
        self.write(venv / ".armbuild/dependencies/pip-1-py3-none-any.whl", "")
        (site,) = venv.glob("lib/*/site-packages")
        self.write(site / "pip/__init__.py", "")
        self.write(site / "pip/__main__.py", "import ssl, sys\nprint(*sys.argv[-2:])\n"
                                             "ssl.create_default_context().load_verify_locations('absent')")
        command = ["sh", CHECKOUT / "recipes/_shared/on_board.sh", self.home / "top", "n", "1", "install", "a"]
        self.assertEqual(self.finish(self.start(command)).stdout.split(), ["a", "pip"])


class Files(ArmbuildTest):
    """Projects that only install their files, so that nothing is compiled."""

    def install(self, source="project", status=0, **files):
        for name, text in files.items():
            self.write(f"{source}/files/{name}", text)
        self.write(f"{source}/CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(p NONE)\n"
                                               "install(DIRECTORY files/ DESTINATION . USE_SOURCE_PERMISSIONS)\n")
        return self.armbuild("cmake", "--source", source, "--out", f"out/{source}", "--swap", "off", "--board", "board",
                             status=status).stderr

    def test_any_login_shell_will_do_whatever_it_prints(self):
        self.need("tcsh", "fish", "zsh")
        board = LoopbackBoard(self)
        chatter = "echo absent; printf 'No space left on device\\0'; cd /\n"
        for name in (".cshrc", ".zshenv", ".config/fish/config.fish"):
            self.write(f"board/home/{name}", chatter)
        odd = "it's $a !b `c`"
        for shell in ("tcsh", "fish", "zsh"):
            with self.subTest(shell):
                board.start.write_text(f'exec {shell} -c "$SSH_ORIGINAL_COMMAND"')
                self.install(**{odd: shell})
                self.assertEqual((board.home / "armbuild-installed/project" / odd).read_text(), shell)
        self.assertNotIn("copying", self.install())

    def test_a_login_that_runs_nothing_is_not_taken_for_an_install(self):
        LoopbackBoard(self, 'case $SSH_ORIGINAL_COMMAND in *armbuild-installed*) echo Closed today; exit 0 ;; esac')
        self.assertIn("Closed today", self.install(a="", status=1))

    def test_projects_whose_folders_share_a_name_are_kept_apart(self):
        top = LoopbackBoard(self).home / "armbuild-installed"
        self.install("a/src", a="1")
        (top / ".versions/src/.owner").unlink(missing_ok=True)  # as the first release left it
        second = self.install("b/src", b="1").split("in ~/armbuild-installed/")[1].split()[0]
        self.install("a/src", a="2")
        self.install("b/src", a="3")
        self.assertEqual([(top / name).read_text() for name in ("src/a", "src.previous/a", f"{second}/a")],
                         ["2", "1", "3"])

    def test_a_damaged_tree_is_mended_and_keeps_what_the_user_added(self):
        tree = LoopbackBoard(self).home / "armbuild-installed/project"
        self.write("project/files/program", "").chmod(0o755)
        (self.home / "project/files/link").symlink_to("gone")
        self.install(gone="1", changed="2")
        for name in ("gone", "link"):
            (tree / name).unlink()
        (tree / "link").symlink_to("changed")
        (tree / "changed").write_text("3")
        (tree / "program").chmod(0o644)
        (tree / "added").write_text("4")
        self.assertIn("mending", self.install())
        self.assertEqual([(tree / name).read_text() for name in ("gone", "link", "changed", "added")], list("1124"))
        self.assertTrue((tree / "program").stat().st_mode & 0o100)
        self.assertFalse(tree.with_name("project.previous").exists())

    def test_going_back_takes_up_the_previous_install_as_it_is(self):
        top = LoopbackBoard(self).home / "armbuild-installed"
        self.install(version="A")
        (top / "project/added").write_text("mine")
        self.install(version="B")
        self.install(version="A")
        self.assertEqual([(top / name).read_text() for name in
                          ("project/version", "project/added", "project.previous/version")], ["A", "mine", "B"])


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
