"""The shared libraries that go into a wheel."""

import json
import platform
import sys
import zipfile

from servers import Server, tarball
from support import CHECKOUT, ProjectTest

NEEDED = ("libhogweed", "libnettle", "libgmp")
RECIPE = """
format: 4
description: a tiny wheel
product: wheel
package: [[$python, $recipe/pack.py, $build, $package]]
verify: [[python, $recipe/check.py]]
"""
PACK = """
import sys, zipfile
with zipfile.ZipFile(sys.argv[2] + "/tiny-1-py3-none-any.whl", "w") as wheel:
    for place in {places}:
        wheel.write(sys.argv[1] + "/libtiny.so", place)
    wheel.writestr("tiny/__init__.py", "")
    wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n")
    wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: false\\nTag: py3-none-any\\n")
    wheel.writestr("tiny-1.dist-info/RECORD", "".join(f"{{name}},,\\n" for name in wheel.namelist()))
"""
CHECK = """
import ctypes, tiny
ctypes.CDLL(tiny.__path__[0] + "/lib/libtiny.so")
for line in open("/proc/self/maps"):
    if ".so." in line:
        print("loaded", line.split()[-1].split("site-packages/")[-1])
"""


class Bundle(ProjectTest):
    """libtiny needs libhogweed, which needs libnettle and libgmp."""

    def make(self, *options, until="package", places=("tiny/lib/libtiny.so",), extra="", recipe=RECIPE):
        self.need("dpkg-query", "patchelf")
        self.need_modules("ensurepip", "elftools", "wheel")
        self.project(1, extra="add_library(tiny SHARED lib.c)\n"
                              f"target_link_libraries(tiny -Wl,--no-as-needed hogweed m)\n{extra}")
        self.write("project/lib.c", "int answer = 42;\n")
        for name, text in {"recipe.yaml": recipe, "pack.py": PACK.format(places=places), "check.py": CHECK}.items():
            self.write(f"tiny/{name}", text)
        self.build(*options, "--until", until, recipe="./tiny")
        self.wheel = zipfile.ZipFile(next(self.home.glob("work/package/*.whl")))
        self.addCleanup(self.wheel.close)
        return {name.split(".so.")[0] for name in self.wheel.namelist() if ".so." in name}

    def test_they_are_loaded_from_the_wheel_and_have_their_licences(self):
        self.assertEqual(self.make("--bundle", "on", until="verify"), {f"tiny.libs/{name}" for name in NEEDED})
        for name in NEEDED:
            self.assertIn(f"loaded tiny.libs/{name}.so", (self.home / "work/build.log").read_text())
        manifest = json.loads((self.home / "out/tiny-1-py3-none-any.whl.json").read_text())
        self.assertEqual(manifest["run_packages"], ["libc6", "python3-venv"])
        self.assertIn(b"GMP", self.wheel.read("tiny-1.dist-info/licenses/bundled/libgmp10/copyright"))
        self.assertIn(b"LESSER", self.wheel.read("tiny-1.dist-info/licenses/bundled/common-licenses/LGPL-3"))
        self.assertTrue(self.wheel.getinfo("tiny/lib/libtiny.so").external_attr >> 16 & 0o100)

    def test_a_library_that_looks_beside_itself_is_not_changed(self):
        names = self.make("--bundle", "on", extra="set_target_properties(tiny PROPERTIES BUILD_RPATH $ORIGIN)")
        self.assertEqual(names, {f"tiny/lib/{name}" for name in NEEDED})
        self.assertEqual(self.wheel.read("tiny/lib/libtiny.so"), (self.home / "work/build/libtiny.so").read_bytes())

    def test_a_wheel_for_this_machine_gets_them_only_when_asked(self):
        self.assertEqual(len(self.make("--bundle", "on")), len(NEEDED))
        self.assertEqual(self.make(), set())

    def test_a_folder_of_the_pcs_copy_of_the_system_becomes_the_boards(self):
        self.need_checkout()
        sysroot = self.home / "sysroot"
        self.make(extra=f'set_target_properties(tiny PROPERTIES BUILD_RPATH "$ORIGIN;{sysroot}/usr/blas;{sysroot}2")')
        self.finish(self.start([sys.executable, "-B", CHECKOUT / "src/python/run.py", "bundle_libraries",
                                "work/package", platform.machine(), "hard", sysroot, "4096"]))
        with zipfile.ZipFile(self.wheel.filename) as wheel:
            library = wheel.extract("tiny/lib/libtiny.so", self.home / "unpacked")
        self.assertEqual(self.finish(self.start(["patchelf", "--print-rpath", library])).stdout,
                         f"$ORIGIN:/usr/blas:{sysroot}2\n")

    def test_what_a_script_needs_stays_with_the_board(self):
        self.assertEqual(self.make("--bundle", "on", places=("tiny/lib/libtiny.so", "tiny-1.data/scripts/t")), set())

    def test_a_library_that_is_linked_in_has_its_licence_there_too(self):
        server = Server(self)
        server.files["/inner.tar.gz"] = tarball({
            "CMakeLists.txt": "project(inner NONE)\ninstall(FILES COPYING DESTINATION share)\n", "COPYING": "its own"})
        self.write(".config/armbuild/recipes/inner/recipe.yaml",
                   "format: 4\ndescription: d\nproduct: tree\npackage: [[cmake, --install, $build]]\n"
                   f"upstream: {{archive: '{server.url}/inner.tar.gz', versions: [1.0.0]}}\n")
        self.make("--bundle", "on", recipe=RECIPE + "needs: [inner]\n")
        self.assertEqual(self.wheel.read("tiny-1.dist-info/licenses/bundled/inner/COPYING"), b"its own")

    def test_pytorch_links_its_small_libraries_in(self):
        def plan(*options):
            plan = self.json("plan", "--profile", *options)
            return plan, {unit["name"] for unit in plan["units"]}

        small = {"cpuinfo", "fmt", "onnx", "protobuf"}
        self.assertLess(small, plan("rpi-zero")[1])
        self.assertEqual(plan("rpi-zero", "--bundle", "off")[1], {"pytorch", "numpy"})
        self.assertNotIn("cpuinfo", plan("rpi-4", "--enable", "xnnpack")[1])
        bookworm, units = plan("rpi-4", "--system", "raspios:bookworm")
        self.assertEqual(bookworm["version"], "2.6.0")
        self.assertEqual(units & {*small, "flatbuffers", "pybind11", "sleef"}, {*small, "flatbuffers"})

    def test_plan(self):
        def bundles(*options):
            return "the shared libraries go into the wheel" in self.armbuild("plan", "--verbose", *options).stdout

        self.assertTrue(bundles("--profile", "rpi-4"))
        self.assertFalse(bundles("--profile", "rpi-4", "--bundle", "off"))
        self.assertFalse(bundles("--profile", "rpi-4", "--product", "libtorch"))
        self.assertIn("is not auto, on or off", self.armbuild("plan", "--bundle", "yes", status=2).stderr)
        self.assertIn("none is made", self.armbuild("plan", "fmt", "--bundle", "on", status=2).stderr)
