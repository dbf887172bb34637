"""Slow tier: each front end under armbuild run, on a tiny project. Python's tools are those of the python3 on PATH."""

import functools
import os
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from servers import tarball
from support import kill_tree, save_wheel
from test_run import RunTest

MODULE = """#include <Python.h>
#include <assert.h>
int answer(void);
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "tiny"};
PyMODINIT_FUNC PyInit_tiny(void)
{
    PyObject *module = PyModule_Create(&definition);
    PyModule_AddStringConstant(module, "source", __FILE__);
    PyModule_AddIntConstant(module, "answer", answer());
    return module;
}
"""
SOURCES = {"a_module.c": MODULE, "b_answer.c": "int answer(void) { return 42; }\n"}
PROJECT = '[project]\nname = "tiny"\nversion = "1.0"\n[build-system]\nrequires = {}\nbuild-backend = "{}"\n'
SETUP = """import os, numbers_h
from setuptools import Extension, setup
setup(py_modules=[], ext_modules=[Extension("tiny", ["a_module.c", "b_answer.c"],
                                            include_dirs=[os.path.dirname(numbers_h.__file__)])])
"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class PythonFrontEnds(RunTest):
    def setUp(self):
        super().setUp()
        self.use_ccache()
        self.environment.update(PIP_CONFIG_FILE=os.devnull, PIP_DISABLE_PIP_VERSION_CHECK="1", UV_NO_CONFIG="1")

    def place_of(self, module):
        found = subprocess.run(["python3", "-c", f"import {module}; print({module}.__path__[0])"], text=True,
                               capture_output=True)
        if found.returncode:
            self.skipTest(f"needs the module {module} in the python3 on PATH")
        return Path(found.stdout.strip())

    def publish(self, name, file, content):
        path = self.home / "index" / name / file
        path.parent.mkdir(parents=True)
        path.write_bytes(content)
        return path

    def publish_wheel(self, name, files, entry_points=""):
        save_wheel(self.home / "index" / name / f"{name.replace('-', '_')}-99-py3-none-any.whl", files,
                   records={"entry_points.txt": entry_points})

    def serve_index(self, answer_includes=""):
        """With setuptools, a package of headers that the build needs, and the project's source."""
        setuptools = self.place_of("setuptools")
        if not (setuptools / "command/bdist_wheel.py").exists():
            self.skipTest("needs setuptools 70.1 or later in the python3 on PATH")
        files = {str(path.relative_to(setuptools.parent)): path.read_bytes()
                 for top in (setuptools, setuptools.with_name("_distutils_hack"))
                 for path in top.rglob("*") if path.is_file() and path.suffix != ".pyc" and "tests" not in path.parts}
        entry_points = next(setuptools.parent.glob("setuptools-*/entry_points.txt")).read_text()
        self.publish_wheel("setuptools", files, entry_points)
        self.publish_wheel("numbers-h", {"numbers_h/__init__.py": "", "numbers_h/numbers.h": "enum { ANSWER = 42 };\n"})
        self.publish("tiny", "tiny-1.0.tar.gz", tarball({
            "a_module.c": "#include <numbers.h>\n" + MODULE,
            "b_answer.c": f"{answer_includes}#include <numbers.h>\nint answer(void) {{ return ANSWER; }}\n",
            "pyproject.toml": PROJECT.format('["setuptools", "numbers-h"]', "setuptools.build_meta"),
            "setup.py": SETUP}, top="tiny-1.0/"))
        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=self.home / "index"))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    def compiled(self):
        return [os.path.basename(job).split(".")[0] for job in self.done(with_hits=False)
                if job.endswith(".o") and ("a_module" in job or "b_answer" in job)]

    def assert_imports(self):
        answer = subprocess.check_output(["python3", "-c", "import tiny; print(tiny.answer)"], cwd=self.home / "site")
        self.assertEqual(answer, b"42\n")
        shutil.rmtree(self.home / "site")

    def check_compiles_only_once(self, *command):
        for expected in (["a_module", "b_answer"], []):
            self.run_(*command)
            self.assertEqual(self.compiled(), expected)
            self.assert_imports()

    def pip(self, *arguments):
        self.place_of("pip")
        return ["python3", "-m", "pip", "install", "--no-cache-dir", "--target", "site", *arguments]

    def check_back_end(self, name, files):
        (self.home / "tiny-1.0.tar.gz").write_bytes(
            tarball({**SOURCES, **files, "pyproject.toml": PROJECT.format("[]", name)}, top="tiny-1.0/"))
        self.check_compiles_only_once(*self.pip("--no-index", "--no-build-isolation", "tiny-1.0.tar.gz"))

    def test_pip_with_build_isolation_carries_on_after_a_kill(self):
        reached = self.gate("gate.h")
        command = self.pip("--index-url", self.serve_index(f'#include "{self.home}/gate.h"\n'), "tiny")
        process = self.start(self.command(*command))
        reached()
        kill_tree(process.pid)
        process.wait()
        self.assertEqual(self.compiled(), ["a_module"])
        self.run_(*command)
        self.assertEqual(self.compiled(), ["b_answer"])
        self.assert_imports()

    def test_uv(self):
        self.need("uv")
        self.check_compiles_only_once("uv", "pip", "install", "--no-cache", "--python", shutil.which("python3"),
                                      "--target", "site", "--index-url", self.serve_index(), "tiny")

    def test_scikit_build_core(self):
        self.place_of("scikit_build_core")
        self.check_back_end("scikit_build_core.build", {"CMakeLists.txt": """
            cmake_minimum_required(VERSION 3.18)
            project(tiny C)
            find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
            python_add_library(tiny MODULE a_module.c b_answer.c WITH_SOABI)
            install(TARGETS tiny DESTINATION .)"""})

    def test_meson_python(self):
        self.place_of("mesonpy")
        self.check_back_end("mesonpy", {"meson.build": """project('tiny', 'c')
            python = import('python').find_installation(pure: false)
            python.extension_module('tiny', 'a_module.c', 'b_answer.c', install: true)\n"""})


class OtherFrontEnds(RunTest):
    def test_autotools(self):
        self.need("autoreconf", "automake")
        self.project(1)
        self.write("configure.ac", "AC_INIT([demo], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\n"
                                   "AC_CHECK_FUNCS([strlen no_such_function])\n"
                                   "AC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n")
        self.write("Makefile.am", "bin_PROGRAMS = demo\ndemo_SOURCES = main.c part1.c\n")
        self.finish(self.start(["autoreconf", "--install"]))
        result = self.run_("sh", "-c", "./configure && make")
        self.assertRegex(result.stdout, r"strlen... yes\n.*no_such_function... no")
        self.assertLessEqual({"demo", "main.o", "part1.o"}, set(self.done()))
        self.finish(self.start(["make", "clean", "all"]))
        self.assert_prints(1)

    def test_cargo_with_a_build_script_that_compiles_c(self):
        self.need("cargo")
        self.environment["RUSTUP_HOME"] = os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup"))
        self.write("Cargo.toml", '[package]\nname = "demo"\nversion = "1.0.0"\nedition = "2018"\n')
        self.write("answer.c", SOURCES["b_answer.c"])
        self.write("build.rs", """fn main() {
            std::process::Command::new("cc").args(&["-fPIC", "-c", "answer.c"]).status().unwrap();
            println!("cargo:rustc-link-arg=answer.o");
            println!("cargo:rustc-env=odd-name=is");
        }""")
        self.write("src/main.rs", 'extern "C" { fn answer() -> i32; }\n'
                                  'fn main() { print!("{} {}", env!("odd-name"), unsafe { answer() }); }\n')
        self.run_("cargo", "build", "--offline")
        self.assertEqual(self.done(), ["answer.o", "build_script_build.rlib", "demo.rlib"])
        self.assert_prints("is 42", "target/debug/demo")

    def test_fortran_and_link_time_optimisation(self):
        self.need("gfortran")
        self.write("sums.f90", "module sums\ncontains\ninteger function six()\nsix = 6\nend function\nend module\n")
        self.write("main.f90", "use sums\nwrite (*, '(i1)', advance='no') six()\nend\n")
        self.run_("sh", "-c", f"gfortran -flto -c sums.f90 && {shutil.which('gfortran')} -flto -c main.f90 && "
                              "gfortran -flto=2 main.o sums.o -o demo")
        self.assertEqual(self.done(), ["demo", "main.o", "sums.o"])
        self.assertEqual(subprocess.check_output(self.home / "demo").strip(), b"6")

    def test_nvcc_is_one_job_with_all_that_it_starts(self):
        self.need("nvcc")
        self.write("kernel.cu", "__global__ void clear(int *x) { *x = 0; }\n")
        self.run_("nvcc", "-c", "kernel.cu")
        self.assertEqual(self.done(), ["kernel.o"])
        self.assertTrue((self.home / "kernel.o").exists())
