"""The rarer cases of `wheel` and `install`."""

import hashlib
import os
import signal
import subprocess

from applications import PYTHON, ApplicationTest
from boards import LoopbackBoard
from support import ARMBUILD, events, kill_tree, wait_until


class Requirements(ApplicationTest):
    def refused(self, *words, status=2):
        return self.armbuild("plan", "wheel", *words, status=status).stderr

    def test_hashes_are_held(self):
        digest = hashlib.sha256(self.ready("one", "1").read_bytes()).hexdigest()
        self.write("right.txt", f"one==1 \\\n    --hash=sha256:{digest}\n")
        self.write("wrong.txt", f"one==1 --hash=sha256:{'0' * 64}\n")
        self.write("torch.txt", f"torch==2.6.0 --hash=sha256:{digest}\n")
        self.assertEqual(self.planned("-r", "right.txt"), {"one": ("1", "ready")})
        self.assertIn("DO NOT MATCH THE HASHES", self.refused("-r", "wrong.txt"))
        self.assertIn("no hash can match it", self.refused("-r", "torch.txt", "--profile", "rpi-zero"))

    def test_a_pyproject_gives_its_dependencies(self):
        self.ready("one", "1")
        self.write("pyproject.toml", '[project]\nname = "app"\ndependencies = ["one", "absent; os_name == \'nt\'"]\n'
                                     '[project.optional-dependencies]\ntests = ["absent"]\n')
        for words in (["pyproject.toml"], ["-r", "pyproject.toml"]):
            self.assertEqual(self.planned(*words), {"one": ("1", "ready")})
        self.write("pyproject.toml", '[tool.poetry.dependencies]\none = "1"\n')
        self.assertIn("[project] table", self.refused("pyproject.toml"))

    def test_pips_options_mean_what_they_do_to_pip(self):
        self.ready("one", "1")
        self.sdist("one", "1")
        self.sdist("one", "2")
        self.assertEqual(self.planned("one"), {"one": ("2", "archive")})
        self.assertEqual(self.planned("one", "--only-binary", ":all:"), {"one": ("1", "ready")})
        self.assertEqual(self.planned("one==1", "--no-binary", "one"), {"one": ("1", "archive")})
        self.requests.clear()
        self.assertEqual(self.planned("one", "--no-index", "-f", "index"), {"one": ("2", "archive")})
        self.assertEqual(self.requests, [])
        self.environment["PIP_CONSTRAINT"] = str(self.write("limits", "one<2"))
        self.assertEqual(self.planned("one"), {"one": ("1", "ready")})

    def test_what_cannot_be_resolved_is_named_without_a_password(self):
        self.assertIn("No matching distribution found for absent", self.refused("absent"))
        self.assertRegex(self.refused("torch==0.4", "--profile", "rpi-zero"), "^.*\narmbuild: .*proven for 2.6.0")
        said = self.refused("one", "--index-url", self.url.replace("//", "//me:hunter3@"), status=3)
        self.assertIn("401", said)
        self.assertNotIn("hunter", said)
        self.write("requirements.txt", "")
        self.assertIn("give -r", self.refused("requirements.txt"))
        self.assertIn("name those as requirements", self.refused("one", "--with", "numpy"))
        self.assertIn("say what to install", self.armbuild("install", status=2).stderr)
        self.assertIn("give --board", self.armbuild("install", "one", "--profile", "rpi-zero", status=2).stderr)
        self.assertIn("activate a venv", self.armbuild("install", "one", status=2).stderr)

    def test_a_recipe_is_planned_as_it_is_alone(self):
        for name in "filelock fsspec jinja2 networkx setuptools sympy typing_extensions pillow".split():
            self.ready(name, "99")
        board = ("--profile", "rpi-zero", "--disable", "qnnpack", "--preset", "inference")
        alone, among = (self.json("plan", *words, *board)["units"]
                        for words in (["--with", "torchvision"], ["wheel", "torchvision"]))
        self.assertEqual(*({unit["name"]: (unit["version"], unit["features"], unit["needs"]) for unit in units
                            if unit["name"] != "application"} for units in (alone, among)))


class Sources(ApplicationTest):
    def test_folders_and_urls_are_known_by_what_they_build(self):
        self.need("git")
        self.ready("late", "1")
        self.ready("user", "1", "mine>=2")
        self.folder("mine", "3", "late")
        checkout = self.folder("cloned", "1", code="module += repr(settings)", is_static=True)
        for words in ("init -q", "add .", "-c user.name=a -c user.email=a@localhost commit -qm first"):
            subprocess.check_call(["git", *words.split()], cwd=checkout.parent, env=self.environment)
        self.write("requirements.txt", f"-e ./sources/mine-3\nuser\n"
                                       f"cloned @ git+file://localhost{checkout.parent}#subdirectory=cloned-1\n")
        self.assertEqual(self.outcomes("wheel", "-r", "requirements.txt"),
                         {"mine": "built", "cloned": "built", "late": "ready", "user": "ready"})
        self.assertIn("mine==3 --hash", (self.home / "armbuild-out/requirements.lock").read_text())

    def test_a_failed_build_requirement_is_named(self):
        self.sdist("tool", "1", code="raise SystemExit('error: a slip of its own')")
        self.sdist("top", "1", builds_with=["tool"])
        self.assertEqual(self.outcomes("wheel", "top", status=1), {"top": "skipped", "tool-1": "failed"})
        self.assertIn("needs tool-1", self.rows["top"]["message"])

    def test_a_build_requirement_that_no_index_has_is_the_systems(self):
        self.sdist("top", "1", builds_with=["pyyaml"], code="import yaml")
        self.assertEqual(self.outcomes("wheel", "top"), {"top": "built"})
        self.assertIn("finds no pyyaml for the build of top", self.result.stderr)

    def test_a_package_that_cannot_be_imported_is_not_published(self):
        self.sdist("odd", "1", module="raise RuntimeError('no camera')")
        self.assertEqual(self.outcomes("wheel", "odd", status=1), {"odd": "failed"})
        self.assertIn("no camera", self.rows["odd"]["message"])
        self.assertEqual(list(self.home.glob("armbuild-out/*.whl")), [])
        self.assertEqual(self.outcomes("wheel", "odd", "--disable", "import-check"), {"odd": "reused"})

    def test_a_silent_fall_back_on_python_gets_a_warning(self):
        files = {f"{name}.abi3.so": f"PyInit_{name}\0" for name in ("_fast", "_unused")}
        self.ready("odd", "1", module="try: import _fast\nexcept ImportError: pass", files=files)
        self.assertEqual(self.outcomes("wheel", "odd"), {"odd": "ready"})
        (warning,) = events(self.result.stdout, "warning")
        self.assertRegex(warning["message"], "not all of odd .*import _fast: ImportError")

    def test_a_wheel_that_leaves_the_venv_is_refused(self):
        self.ready("odd", "1", files={"../../../../escaped.py": ""})
        self.outcomes("wheel", "odd", status=1)
        self.assertEqual(list(self.home.rglob("escaped.py")), [])

    def test_a_kill_loses_only_what_was_under_way(self):
        self.environment["ARMBUILD_STORE_SIZE"] = "1G"
        hold = self.write("hold", "")
        self.sdist("tool", "1")
        self.sdist("top", "1", "tool", builds_with=["tool"],
                   code=f"import os, time\nif os.path.exists('{hold}'): os.remove('{hold}'); time.sleep(999)")
        process = self.start([ARMBUILD, "wheel", "top", "--swap", "off"])
        wait_until(lambda: not hold.exists(), "top is being built")
        os.kill(process.pid, signal.SIGSTOP)
        kill_tree(process.pid)
        self.assertEqual(self.json("status", "wheel", "top")["state"], "dead")
        self.serving.close()  # nor is the index needed again
        self.assertEqual(self.outcomes("wheel", "top"), {"tool": "reused", "top": "built"})


class Installing(ApplicationTest):
    def test_here_what_is_installed_stays_until_an_upgrade(self):
        python = self.venv()
        self.environment["PATH"] = f"{python.parent}:{os.defpath}"
        self.ready("one", "1")
        self.sdist("top", "1", "one")
        self.assertEqual(self.outcomes("install", "top"), {"one": "ready", "top": "built"})
        self.ready("one", "2")
        self.assertEqual(self.outcomes("install", "top"), {"one": "installed", "top": "installed"})
        self.outcomes("install", "one", "-U", "--check", self.write("app.py", "exit(1)"), status=1)
        self.assertEqual(self.says(python, "import top, one; print(one.VERSION)"), "1")
        self.outcomes("install", "one", "-U")
        self.assertEqual(self.says(python, "import top, one; print(one.VERSION)"), "2")

    def test_a_recipe_gets_the_modules_that_the_venv_lacks(self):
        for name in ("helper", "one"):
            self.ready(name, "1")
        self.sdist("mine", "1.0.0", "one", code="import helper; module += 'BY = 1'")
        source = self.url.replace("simple/", "files/mine-$version.tar.gz").replace("//", "//me:hunter2@")
        self.write(".config/armbuild/recipes/mine/recipe.yaml",
                   f"format: 5\ndescription: Mine\nproduct: wheel\ndriver: pep517\npython-modules: [helper]\n"
                   f"upstream: {{archive: '{source}', versions: [1.0.0]}}\nstands-for: [other]\nrequires: [one]\n"
                   "package: [[cp, -R, $build/dist/., $package]]\nverify: [[python, -c, import mine]]\n")
        python = self.venv()
        self.assertEqual(self.planned("other")["mine"], ("1.0.0", "recipe"))
        self.assertEqual(self.outcomes("install", "other", "--python", python),
                         {"mine": "built", "one": "ready", "other": "ready"})
        self.assertEqual(self.says(python, "import mine, one; print(mine.BY)"), "1")

    def test_a_venv_is_made_where_it_is_asked_for(self):
        self.ready("one", "1")
        self.outcomes("install", "one", "--venv", "my apps/new", "--python", PYTHON)
        self.assertEqual(self.says(self.home / "my apps/new/bin/python", "import one; print(one.VERSION)"), "1")
        self.assertIn("is no venv", self.armbuild("install", "one", "--venv", "index", status=2).stderr)

    def test_on_a_board_versions_stay_and_damage_is_mended(self):
        board = LoopbackBoard(self)
        words = ("install", "one", "--board", "board", "--venv", "~/my apps/one")
        ask = "~/'my apps/one/bin/python' -c 'import one; print(one.VERSION)'"
        self.ready("one", "1")
        self.outcomes(*words)
        self.assertIn(". ~/'my apps/one'/bin/activate", self.result.stderr)
        self.ready("one", "2")
        self.requests.clear()
        (installed,) = board.home.glob("my apps/one/lib/*/site-packages/one.py")
        installed.write_text("VERSION = '7'\n")
        self.outcomes(*words)
        self.assertEqual((board.run(ask), self.requests), ("1\n", []))
        self.assertIn("my apps", board.run("~/'my apps/one/bin/pip' --version"))
        self.ready("one", "3", module=f"import os; assert os.environ['HOME'] != '{board.home}'")
        self.assertEqual(self.outcomes(*words, "--upgrade", status=1), {"one": "failed"})
        self.assertIn("stays", events(self.result.stdout, "error")[0]["message"])
        self.assertEqual(board.run(ask), "1\n")
