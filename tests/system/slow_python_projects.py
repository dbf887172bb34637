"""Slow tier: the recipe `wheel`, cross-built with each usual back end. Needs a Debian mirror."""

import re

from python_projects import MESON, MODULE, PACKAGE, PYPROJECT, SCIKIT_BUILD, SETUP, SETUPTOOLS, PythonProjectTest
from servers import Server, tarball

WHEEL = "small-1-cp313-cp313-linux_armv6l.whl"


class ForAPiZero(PythonProjectTest):
    def build_for_it(self, files, answer, *options, first="", status=0):
        self.share_cache()
        # The checks import this under emulation.
        self.project({**files, "small/__init__.py": f"{first}{PACKAGE}assert ANSWER == {answer}\n"})
        return self.build("--profile", "rpi-zero", *options, status=status)

    def assert_was_used(self, suffix=".cpython-313-arm-linux-gnueabihf.so"):
        self.assertEqual(self.manifest()["wheel"], WHEEL)
        self.assertIn(f"imported: small\nloaded: small/_core{suffix}", (self.home / "work/build.log").read_text())
        self.assertRegex((self.home / "work/journal").read_text(), r"\tdone\t.*core(\.cpp)?\.o\n", "it was held back")

    def test_setuptools_with_no_privilege(self):
        self.share_cache()
        self.project({**SETUPTOOLS, "small/__init__.py": PACKAGE})
        self.finish(self.start(self.without_privileges(self.command("--profile", "rpi-zero"))))
        self.assert_was_used()

    def test_setuptools_with_a_dependency_of_the_board_alone(self):
        needs = """install_requires=["PyYAML; platform_machine != 'x86_64'", "absent; extra == 'x'"], packages="""
        self.build_for_it({**SETUPTOOLS, "setup.py": SETUP.replace("packages=", needs)}, 42, first="import yaml\n")
        self.assert_was_used()
        self.assertLessEqual({"libstdc++6", "python3-yaml"}, set(self.manifest()["run_packages"]))

    def test_the_folders_around_the_source_and_the_users_variables_reach_into_the_root(self):
        bonus = 'define_macros=[("BONUS", os.environ["MY_BONUS"])], include_dirs=[os.environ["MY_KIT"]]'
        setup = "import os\n" + SETUP.replace('["core.cpp"]', f'["core.cpp"], {bonus}')
        files = {**SETUPTOOLS, "setup.py": setup + 'open(os.path.join(os.pardir, "README"))\n',
                 "answer.h": '#include <kit.h>\n#define STEP(name) #name\n#include STEP(../common/answer.h)\n'}
        self.write("README", "")
        self.write("kit/kit.h", "#define KIT 20\n")
        self.write("common/answer.h", "#define ANSWER KIT + 100\n")
        self.environment.update(MY_BONUS="3", MY_KIT=str(self.home / "kit"), CPATH="/opt/include")
        self.assertIn("set for this one: CPATH", self.build_for_it(files, 123).stderr)
        self.assert_was_used()

    def test_a_library_of_no_package_is_named(self):
        setup = 'import os\nos.system("$CC -shared $LDFLAGS -xc /dev/null -o libmine.so")\n' + SETUP.replace(
            '["core.cpp"]', '["core.cpp"], extra_link_args=["-Wl,--no-as-needed", "-L.", "-lmine"]')
        said = self.build_for_it({**SETUPTOOLS, "setup.py": setup}, 42, status=1).stderr
        self.assertIn("needs libmine.so, which", said)

    def test_a_recipes_own_source_is_built_once(self):
        self.share_cache()
        server = Server(self)
        server.files["/small.tar.gz"] = tarball(SETUPTOOLS)
        self.write("small.yaml", "format: 4\ndescription: d\nproduct: wheel\ndriver: pep517\n"
                                 f"upstream: {{archive: '{server.url}/small.tar.gz', versions: [1.0.0]}}\n"
                                 "features: {clang: {default: no}}\nbuild-packages: [llvm]\n"
                                 "package: [[cp, -R, $build/dist/., $package]]\n")
        command = "build", "small.yaml", "--profile", "rpi-zero", "--swap", "off", "--until", "package"
        self.assertIn("compile: starting", self.armbuild(*command).stderr)
        self.assertNotIn("starting", self.armbuild(*command).stderr)

    def test_meson_python(self):
        self.build_for_it(MESON, 43, "--set", "setup-args=-Dbonus=1")
        self.assert_was_used()

    def test_scikit_build_core_with_flags_that_replace_the_environments(self):
        self.build_for_it(SCIKIT_BUILD, 44, "--set", "cmake.define.CMAKE_CXX_FLAGS=-DBONUS=2")
        self.assert_was_used(".so")  # in a cross build, CMake knows no longer one

    def test_a_missing_back_end_is_added(self):
        self.share_cache()
        self.project({"small.py": "", "pyproject.toml": PYPROJECT.format(
            requires='"flit_core"', back_end="flit_core.buildapi") + 'description = "d"\n'})
        self.assertIn("the project needs flit,", self.build("--profile", "rpi-zero").stderr)

    def test_c_libraries_are_found_by_a_header_a_library_and_the_external_table(self):
        setup = 'import os\nassert not os.system("pkg-config --exists libffi") or "egg_info" in os.sys.argv\n'
        files = {**SETUPTOOLS, "core.cpp": f"#include <yaml.h>\n{MODULE}",
                 "setup.py": setup + SETUP.replace('["core.cpp"]', '["core.cpp"], libraries=["yaml", "lz4"]'),
                 "pyproject.toml": '[external]\nhost-requires = ["dep:generic/libffi", "dep:generic/absent"]\n'}
        options = "--profile", "rpi-zero", "--system", "raspios:bookworm"
        said = self.build_for_it(files, 42, *options[2:]).stderr
        self.assertEqual(re.findall(r"the project needs (\S+),", said), ["libffi-dev", "libyaml-dev", "liblz4-dev"])
        self.assertNotIn("the project needs", self.build(*options).stderr)

        self.write("project/core.cpp", "#include <in-no-package.h>\n")
        self.assertIn("in-no-package.h", self.build(*options, status=1).stderr)
