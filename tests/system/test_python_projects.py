"""The recipe `wheel` on this machine, and --packages."""

import json
import subprocess
import tarfile
import zipfile

from python_projects import PACKAGE, SETUP, SETUPTOOLS, PythonProjectTest
from support import CHECKOUT, ProjectTest, save_wheel

# It is quick, and shows what a back end is given.
OWN_BACK_END = """
import json, os, zipfile
def get_requires_for_build_wheel(config_settings=None):
    return json.loads(config_settings.get("more", "[]"))
def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    with zipfile.ZipFile(os.path.join(wheel_directory, "own-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("seen", json.dumps([config_settings, os.environ.get("SETUPTOOLS_SCM_PRETEND_VERSION")]))
    return "own-1-py3-none-any.whl"
"""


def with_own_back_end(*requires):
    system = f'[build-system]\nrequires = {json.dumps(requires)}\nbuild-backend = "own"\nbackend-path = ["tools"]\n'
    return {"pyproject.toml": "\ufeff" + system.replace("\n", "\r\n"), "tools/own.py": OWN_BACK_END}


class Setuptools(PythonProjectTest):
    def setUp(self):
        super().setUp()
        self.need_modules("setuptools", "wheel", "packaging")
        self.project(SETUPTOOLS)

    def offer_to_pip(self):
        save_wheel(self.home / "index/helper-2-py3-none-any.whl", {"helper.py": ""})
        self.environment.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=str(self.home / "index"))

    def test_a_setting_in_capitals_reaches_setup_py_and_a_change_builds_again(self):
        bonus = 'define_macros=[("BONUS", __import__("os").environ["MY_BONUS"])]'
        self.project({"setup.py": SETUP.replace('["core.cpp"]', f'["core.cpp"], {bonus}')})
        for value in 1, 2:
            self.build("--python", "/usr/bin/python3", "--until", "package", "--set", f"MY_BONUS={value}")
            self.assertEqual(self.answer(*self.home.glob("work/package/*.whl")), 42 + value)

    def test_an_sdist_with_only_a_setup_py_is_built_and_imported_with_its_dependency(self):
        self.project({"setup.py": SETUP.replace("packages=", 'install_requires=["helper>=2"], packages='),
                      "small/__init__.py": "import helper\n" + PACKAGE})
        self.offer_to_pip()
        with tarfile.open(self.home / "small-1.tar.gz", "w:gz") as archive:
            archive.add(self.home / "project", "small-1")
        self.build("--python", "/usr/bin/python3", source="small-1.tar.gz")
        manifest = self.manifest()
        self.assertRegex(manifest["wheel"], r"^small-1-cp3\d+-cp3\d+-linux_")
        self.assertRegex(manifest["compiler"], r"^(GNU|Clang) \d+\.")
        self.assertIn("libstdc++6", manifest["run_packages"])
        self.assertRegex((self.home / "work/build.log").read_text(), r"imported: small\nloaded: small/_core\.")
        self.assertIn("core.", self.armbuild("costs", "--workdir", "work").stdout)
        self.assertIn("verify: up to date", self.build("--python", "/usr/bin/python3", source="small-1.tar.gz").stderr)

    def test_an_object_outside_the_tree_is_named_alike_in_every_work_directory(self):
        command = f"cc -c a.c -o {self.home}/work/build/objects/a.o"
        self.project({"a.c": "int a;", "setup.py": f"import os; os.system('{command}')\n{SETUP}"})
        self.build("--python", "/usr/bin/python3", "--until", "compile")
        self.assertIn("\tbuild/objects/a.o\n", self.armbuild("costs", "--workdir", "work").stdout)

    def test_the_headers_of_a_cuda_toolkit_in_condas_layout_are_found(self):
        self.write("kit/targets/x86_64-linux/include/cuda.h", "#define ANSWER 7\n")
        self.project({"answer.h": "#include <cuda.h>\n"})
        self.environment["CUDA_HOME"] = str(self.home / "kit")
        self.build("--python", "/usr/bin/python3", "--until", "package")
        self.assertEqual(self.answer(next(self.home.glob("work/package/*.whl"))), 7)

    def test_a_python_of_conda_links_the_libraries_that_go_with_its_headers(self):
        self.need_checkout()
        self.write("conda/conda-meta/history", "")
        script = ("import os, sys, armbuild.back_end as s; sys.base_prefix = sys.argv[1]; "
                  "s.set_up(s.BackEnd('', {}, None, '', {})); print(os.environ.get('LDFLAGS'))")
        self.environment["PYTHONPATH"] = str(CHECKOUT / "src/python")
        for prefix, wanted in (("conda", "-Lconda/lib -Wl,-rpath,conda/lib"), ("project", "None")):
            said = self.finish(self.start(["/usr/bin/python3", "-Bc", script, prefix])).stdout
            self.assertEqual(said.strip(), wanted)

    def test_a_changed_header_and_a_deleted_module_change_the_wheel(self):
        options = "--python", "/usr/bin/python3", "--until", "package", "--set", "build-option=--build-number=7"
        self.project({"small/old.py": "", "build/lib/small/older.py": ""})
        self.build(*options)
        (wheel,) = self.home.glob("work/package/small-1-7-*.whl")
        self.assertEqual(self.answer(wheel), 42)
        self.project({"answer.h": "#define ANSWER 43\n"})
        (self.home / "project/small/old.py").unlink()
        self.build(*options)
        self.assertEqual(self.answer(wheel), 43)
        with zipfile.ZipFile(wheel) as archive:
            self.assertEqual([name for name in archive.namelist() if "old" in name], [])

    def test_a_compilers_error_is_shown(self):
        self.project({"core.cpp": "#include <absent.h>\n"})
        self.assertRegex(self.build("--python", "/usr/bin/python3", status=1).stderr, r"core\.cpp:1.*absent\.h")

    def test_an_import_that_setup_py_does_not_declare_is_named(self):
        self.project({"setup.py": "import no_such_tool\n"})
        self.assertIn("needs no_such_tool", self.build("--python", "/usr/bin/python3", status=3).stderr)


class AnyBackEnd(PythonProjectTest):
    def venv(self):
        subprocess.check_call(["/usr/bin/python3", "-m", "venv", "--without-pip", "--system-site-packages",
                               self.home / "venv"])
        return self.home / "venv/bin/python"

    def test_settings_and_the_version_reach_it(self):
        self.project(with_own_back_end("cmake>=3", "absent; python_version < '3'"))
        self.build("--python", "/usr/bin/python3", "--until", "package", "--version", "1.2.3",
                   "--set", "one=a b=$(c)", "--set", "list=x", "--set", "list=y")
        with zipfile.ZipFile(self.home / "work/package/own-1-py3-none-any.whl") as wheel:
            self.assertEqual(json.loads(wheel.read("seen")), [{"one": "a b=$(c)", "list": ["x", "y"]}, "1.2.3"])

    def test_a_venv_is_told_what_pip_has_to_install(self):
        self.project(with_own_back_end("No_Such.Tool>=2", "packaging>=9999"))
        python = self.venv()
        complaint = self.build("--python", python, status=3).stderr
        self.assertIn(f"{python} -m pip install 'No_Such.Tool>=2' 'packaging>=9999'", complaint)
        self.assertNotIn("compile:", complaint)

    def test_the_systems_python_is_told_of_packages_and_tries_the_version_that_it_has(self):
        self.project(with_own_back_end("packaging>=9999"))
        complaint = self.build("--python", "/usr/bin/python3", "--set", 'more=["pyzabbix"]', status=3).stderr
        self.assertIn("asks for packaging>=9999; trying this system's", complaint)
        self.assertRegex(complaint, "install .*python3-pyzabbix")

    def test_what_is_no_project_is_refused(self):
        self.project({"README": ""})
        self.assertIn("no pyproject.toml or setup.py", self.build(status=2).stderr)
        self.project({"pyproject.toml": "[build-system\n"})
        self.assertIn("leave --target out", self.build("--target", "all", status=2).stderr)
        self.assertIn("pyproject.toml cannot be read", self.build("--python", "/usr/bin/python3", status=1).stderr)
        self.write("tree.yaml", "format: 4\ndescription: d\nproduct: tree\ndriver: pep517\npackage: []\n")
        self.assertIn("goes with `product: wheel`", self.build(recipe="tree.yaml", status=2).stderr)

    def test_the_check_loads_a_module_that_nothing_imports(self):
        self.need_checkout()
        python = self.venv()
        (top,) = self.home.glob("venv/lib/*/site-packages")
        source = self.write("lazy.c", "void gone(void);\nvoid PyInit_lazy(void) { gone(); }\n")
        (top / "space/small").mkdir(parents=True)
        (top / "space/small/__init__.py").touch()
        subprocess.check_call(["cc", "-shared", "-fPIC", source, "-o", top / "space/small/lazy.abi3.so"])
        with zipfile.ZipFile(self.home / "small.whl", "w") as wheel:
            for name in "space/small/__init__.py", "space/small/lazy.abi3.so", "tests/__init__.py":
                wheel.writestr(name, "")
        result = self.finish(self.start([python, CHECKOUT / "src/python/run.py", "imports", self.home]), status=1)
        self.assertEqual(result.stdout, "imported: space.small\n")
        self.assertIn("undefined symbol: gone", result.stderr)


class Packages(ProjectTest):
    def test_one_that_is_missing_is_named_before_the_build(self):
        self.need("dpkg-query")
        self.project(1)
        complaint = self.build("--packages", "libc6-dev, libno-such-dev", "--packages=no-such-tool", status=3).stderr
        self.assertRegex(complaint, "install [^\n]*libno-such-dev no-such-tool\n")
        self.assertNotRegex(complaint, "install [^\n]*libc6-dev")

    def test_another_list_has_the_project_configured_again(self):
        self.need("dpkg-query")
        self.project(1)
        self.build("--until", "configure")
        self.assertIn("--packages)", self.build("--until", "configure", "--packages", "libc6-dev").stderr)

    def test_only_names_are_taken(self):
        self.project(1)
        for word in "--purge", "./a.deb", "lib*", "make-", "make=4":
            self.assertIn("not a package's plain name", self.build(f"--packages={word}", status=2).stderr)
