"""Cross builds against a sysroot that is already there, and the reading of their ELF files."""

import platform
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from support import ARMBUILD, CHECKOUT, ArmbuildTest, ProjectTest

CROSS_LIBRARIES = Path("/usr/aarch64-linux-gnu")


class WithAnSdk(ProjectTest):
    def test_a_project_is_built_by_the_named_compiler_and_runs_emulated(self):
        self.need("aarch64-linux-gnu-gcc", "qemu-aarch64")
        if platform.machine() == "aarch64":
            self.skipTest("needs a machine of another instruction set")
        (self.home / "sdk/usr").mkdir(parents=True)
        for name, target in (("usr/include", "include"), ("lib", "lib")):
            (self.home / "sdk" / name).symlink_to(CROSS_LIBRARIES / target)
        # The assembler knows this instruction only by the profile's -march.
        self.write("project/sum.S", "crc32w w0, w0, w1\n")
        self.project(2, extra="enable_language(ASM)\ntarget_sources(demo PRIVATE sum.S)\ninclude(CheckCSourceRuns)\n"
                              'check_c_source_runs("int main(void) { return __ARM_ARCH != 8; }" RAN)\n'
                              "target_compile_definitions(demo PRIVATE BONUS=${RAN}00)")
        self.build("--profile", "rpi-4", "--system", "sdk", "--toolchain", "aarch64-linux-gnu-gcc",
                   "--set", "CMAKE_C_FLAGS=-DMINE")
        self.assertRegex("\n".join(self.compile_lines()), "-mtune=cortex-a72 .*-DMINE")
        self.assertIn("1 ELF files suit aarch64", (self.home / "work/build.log").read_text())
        self.assertEqual(subprocess.check_output(["qemu-aarch64", "-L", CROSS_LIBRARIES, self.home / "out/bin/demo"]),
                         b"103")


class Compiler(ArmbuildTest):
    def plan(self, *options):
        if platform.machine() != "x86_64":
            self.skipTest("needs a machine of another instruction set than every board's")
        return self.json("plan", "--profile", *options)

    def compiler(self, *options):
        return self.plan(*options)["environment"]["CXX"]

    def test_without_clang_it_is_debians_cross_gcc(self):
        self.assertEqual(self.compiler("rpi-4"), "clang++")
        self.assertEqual(self.compiler("rpi-4", "--disable", "clang"), "aarch64-linux-gnu-g++")
        self.assertEqual(self.compiler("rpi-2", "--disable", "clang"), "arm-linux-gnueabihf-g++")
        self.assertEqual(self.compiler("rpi-zero", "--system", "debian:trixie", "--disable", "clang"),
                         "arm-linux-gnueabi-g++")

    def test_pytorchs_cmake_is_told_the_abi_that_it_cannot_probe(self):
        self.assertEqual(self.plan("rpi-4", "--disable", "clang")["variables"]["GLIBCXX_USE_CXX11_ABI"], "1")

    def test_armv6_with_hard_float_keeps_clang(self):
        self.assertEqual(self.compiler("rpi-zero", "--disable", "clang"), "clang++-22")

    def test_pytorch_takes_clang_22_with_the_calls_of_19_unless_openmp_or_a_helper_would_need_it_too(self):
        environment = self.plan("rpi-zero")["environment"]
        self.assertEqual((environment["CC"], environment["CXX"]), ("clang-22", "clang++-22"))
        self.assertIn("-fclang-abi-compat=19", environment["CXXFLAGS"])
        self.assertEqual(self.compiler("rpi-zero", "--disable", "pch"), "clang++-22")
        for options in ("--enable openmp", "--helpers pc", "--system raspios:bookworm"):
            self.assertEqual(self.compiler("rpi-zero", *options.split()), "clang++", options)


class BareSysroot(ArmbuildTest):
    def features(self, *options):
        # Its status depends on the tools that are installed.
        shown, _ = self.start([ARMBUILD, "plan", "--profile", "zynq-7000", "--product", "libtorch",
                               "--system", "sysroot", "--verbose", *options]).communicate()
        return [word for word in shown.split() if word[1:] in ("openblas", "openmp")]

    def test_what_needs_a_library_that_is_not_there_is_off(self):
        self.write("sysroot/usr/include/stdio.h", "")
        self.assertEqual(self.features(), ["-openblas", "-openmp"])
        self.assertEqual(self.features("--toolchain", "g++"), ["-openblas", "+openmp"])
        self.write("sysroot/usr/lib/libomp.so.5", "")
        self.write("sysroot/usr/lib/arm-linux-gnueabihf/libopenblas.so", "")
        self.assertEqual(self.features(), ["+openblas", "+openmp"])


class Musl(ArmbuildTest):
    def plan(self, *options):
        self.write("project/CMakeLists.txt", "")
        return self.json("plan", "cmake", "--source", "project", *options)

    def test_a_sysroot_with_musl_needs_a_compiler_for_it(self):
        for name in ("usr/include/stdio.h", "lib/ld-musl-aarch64.so.1"):
            self.write(f"sysroot/{name}", "")
        for libc in ("gnu", "musl"):
            self.write(f"aarch64-linux-{libc}-gcc", "#!/bin/sh\n").chmod(0o755)
        pi = ("--profile", "rpi-4", "--system", "sysroot")
        for options in ((), ("--toolchain", "./aarch64-linux-gnu-gcc")):
            self.assertIn("that sysroot has musl", self.plan(*pi, *options)["obstacles"][0])
        plan = self.plan(*pi, "--toolchain", "./aarch64-linux-musl-gcc")
        self.assertNotIn("musl", " ".join(plan["obstacles"]))
        self.assertIn("musl, which is untested", " ".join(plan["warnings"]))
        self.assertEqual(plan["environment"]["ARMBUILD_TRIPLET"], "aarch64-linux-musl")
        # A Debian with the package musl.
        self.write("sysroot/usr/include/gnu-versions.h", "")
        self.assertNotIn("musl", str(self.plan(*pi)))

    def test_this_machines_musl_is_named(self):
        """Its shell is a stand-in, which only names that loader."""
        self.write("sh", '#!/bin/bash\n# /lib/ld-musl-aarch64.so.1\nexec /bin/bash "$@"\n').chmod(0o755)
        command = self.with_own_mounts('mount --bind sh /bin/sh; exec "$@"', [ARMBUILD, "plan", "--json"])
        self.assertIn("musl, which is untested", self.finish(self.start(command)).stdout)


class SharedPtr(ArmbuildTest):
    """Raspberry Pi OS's 32-bit libstdc++ locks one with a mutex."""

    SOURCE = "#include <memory>\nstd::shared_ptr<int> NAME() { return std::make_shared<int>(1); }\n"
    MUTEX = f"-isystem{CHECKOUT}/recipes/_shared/mutex-abi"

    def takes_mutex(self, *options):
        plan = self.json("plan", "--profile", *options)
        return "mutex-abi" in plan["environment"]["CXXFLAGS"]

    def test_every_32_bit_pi_is_compiled_for_it(self):
        for options in ("rpi-zero", "rpi-2", "rpi-4-32", "rpi-2 --disable clang", "rpi-2 onnxruntime"):
            self.assertTrue(self.takes_mutex(*options.split()), options)
        for options in ("zynq-7000", "rpi-2 --system debian:trixie"):
            self.assertFalse(self.takes_mutex(*options.split()), options)

    def test_a_recipe_can_keep_debians_layout(self):
        self.write("mine/CMakeLists.txt", "project(p)")
        self.write("mine/recipe.yaml", "format: 5\ndescription: d\nproduct: tree\npackage: [[true]]\n"
                                       "environment: {ARMBUILD_SHARED_PTR: atomic}\n")
        self.assertFalse(self.takes_mutex("rpi-2", "./mine", "--source", "mine"))

    def test_a_copy_of_a_board_speaks_for_itself(self):
        macro = "_GLIBCXX_HAVE_ATOMIC_LOCK_POLICY"
        for line, takes_mutex in ((f"/* #undef {macro} */", True), (f"#define {macro} 1", False)):
            self.write("board/usr/include/arm-linux-gnueabihf/c++/12/bits/c++config.h", line)
            self.assertEqual(self.takes_mutex("rpi-2", "--system", "board", "--toolchain", "g++"), takes_mutex)

    def compile(self, compiler, name, *flags):
        self.write(f"{name}.cpp", self.SOURCE.replace("NAME", name))
        self.finish(self.start([compiler, "-fPIC", "-c", f"{name}.cpp", *flags]))

    def run_script(self, name, *arguments, status=0):
        self.environment["ARMBUILD_SHARED_PTR"] = "mutex"
        return self.finish(self.start([sys.executable, CHECKOUT / "src/python/run.py", name, *arguments,
                                       platform.machine(), "hard", "sysroot", "4096"]), status)

    def pack(self, *objects):
        self.finish(self.start(["g++", "-shared", "-s", "-o", "x.so", *objects]))
        (self.home / "out").mkdir(exist_ok=True)
        with zipfile.ZipFile(self.home / "out/x-1-py3-none-any.whl", "w") as wheel:
            wheel.write(self.home / "x.so", "x.so")
            wheel.writestr("x-1.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        return "out/x-1-py3-none-any.whl"

    def test_both_compilers_follow_and_the_check_tells_the_layouts_apart(self):
        self.need("g++", "clang++")
        self.need_modules("elftools")
        self.compile("g++", "gcc", self.MUTEX)
        self.compile("clang++", "clang", self.MUTEX)
        self.compile("g++", "debians")
        self.assertNotIn("shared_ptr", self.run_script("elf_check", self.pack("gcc.o", "clang.o")).stdout)
        self.assertIn("warning: x.so lays out", self.run_script("elf_check", self.pack("debians.o")).stdout)
        self.assertIn("x.so mixes two layouts",
                      self.run_script("elf_check", self.pack("gcc.o", "debians.o"), status=1).stderr)

    def test_a_cxx_library_is_bundled_only_from_a_system_of_that_layout(self):
        self.need("g++", "patchelf")
        self.need_modules("elftools", "wheel")
        self.write("sysroot/usr/share/doc/libother/copyright", "")
        self.write("sysroot/var/lib/dpkg/info/libother.list", "/usr/lib/libother.so.1\n")
        (self.home / "sysroot/usr/lib").mkdir()
        self.write("versions", "".join(f"GLIBCXX_3.4{minor} {{}};" for minor in ("", *(f".{n}" for n in range(50)))))
        self.compile("g++", "own", self.MUTEX)
        for flags, said in (((), "left to the board: libother.so.1"), ((self.MUTEX,), "bundled: libother.so.1")):
            self.compile("g++", "other", *flags)
            for name in ("libother.so.1", "libstdc++.so.6"):
                self.finish(self.start(["g++", "-shared", "other.o", f"-Wl,-soname,{name}", "-o",
                                        f"sysroot/usr/lib/{name}", "-Wl,--version-script=versions"]))
            self.pack("own.o", "-Wl,--no-as-needed", "sysroot/usr/lib/libother.so.1")
            self.assertIn(said, self.run_script("bundle_libraries", "out").stdout)


class EmptyStructs(ArmbuildTest):
    """On 32-bit ARM, GCC passes a register for one, and Clang before 20 does not."""

    SOURCE = """#include <unordered_map>
                int NAME() { std::unordered_map<int, int> map; map.emplace(1, 2); map.emplace(3, 4); map.erase(1);
                             return map.size() == 1 ? map.at(3) : 0; }
             """

    def test_a_program_from_gcc_works_with_a_library_from_clang(self):
        self.need("clang++", "ld.lld", "arm-linux-gnueabihf-g++", "qemu-arm")
        self.write("one.cpp", self.SOURCE.replace("NAME", "one"))
        self.write("main.cpp", self.SOURCE.replace("NAME", "own") + "int one(); int main() { return own() + one(); }")
        flags = self.json("plan", "--profile", "zynq-7000", "--workdir", "work")["environment"]["LDFLAGS"]
        flags = flags.replace(f"{self.home}/work/shared", f"{CHECKOUT}/recipes/_shared").split()
        self.finish(self.start(["clang++", "--target=arm-linux-gnueabihf", "-shared", "-fPIC", "one.cpp", "-o",
                                "libone.so", "-fvisibility-inlines-hidden", *flags]))
        self.finish(self.start(["arm-linux-gnueabihf-g++", "main.cpp", "./libone.so"]))
        self.finish(self.start(["qemu-arm", "-L", "/usr/arm-linux-gnueabihf", "a.out"]), 8)


class Ports(ArmbuildTest):
    def test_a_suite_that_has_lost_the_port_is_refused(self):
        for board, system, is_refused in (("rpi-zero", "debian:forky", True), ("rpi-zero", "debian:trixie", False),
                                          ("rpi-zero", "raspios:forky", False), ("rpi-2", "debian:forky", False)):
            with self.subTest((board, system)):
                said = " ".join(self.json("plan", "--profile", board, "--system", system)["obstacles"])
                self.assertEqual("cannot be set up for armv6 (armel)" in said, is_refused, said)


class ElfCheck(ArmbuildTest):
    ARMV6 = ("--target=armv6kz-linux-gnueabihf", "-mfpu=vfp")
    CODE = "int %s(int x) { return x * 305419896 + 0xe3001234 + (x >> 3 & 31); }"

    def setUp(self):
        super().setUp()
        self.need("clang", "ld.lld")
        self.need_modules("elftools")

    def link(self, output, *parts, options=()):
        """Each part is the flags of one object."""
        objects = []
        for number, flags in enumerate(parts):
            source = self.write(f"part{number}.c", self.CODE % f"part{number}")
            objects.append(source.with_suffix(".o"))
            subprocess.check_call(["clang", *flags, "-O2", "-fPIC", "-c", source, "-o", objects[-1]])
        subprocess.check_call(["ld.lld", "-shared", *objects, *options, "-o", output], cwd=self.home,
                              stderr=subprocess.DEVNULL)

    def faults(self, *parts, options=(), machine="armv6l", page=4096):
        self.link("x.so", *parts, options=options)
        with zipfile.ZipFile(self.home / "x.whl", "w") as wheel:
            wheel.write(self.home / "x.so", "x.so")
        checked = subprocess.run([sys.executable, CHECKOUT / "src/python/run.py", "elf_check", "x.whl", machine, "hard",
                                  "sysroot", str(page)], cwd=self.home, capture_output=True, text=True)
        self.assertEqual(bool(checked.returncode), bool(checked.stderr))
        return checked.stderr

    def test_armv6_code_passes_although_a_constant_looks_like_armv7(self):
        self.assertEqual(self.faults(self.ARMV6), "")
        self.assertEqual(self.faults(self.ARMV6, options=["--strip-all"]), "")

    def test_one_armv7_object_among_armv6_ones_is_found(self):
        armv7 = ("--target=armv7-linux-gnueabihf",)
        self.assertRegex(self.faults(self.ARMV6, armv7, self.ARMV6), "x.so has ARMv7 code")
        self.assertRegex(self.faults(self.ARMV6, (*armv7, "-mthumb")), r"has ARMv7 code \(Thumb-2")
        self.assertRegex(self.faults(self.ARMV6, armv7, options=["--strip-all"]), "has ARMv7 code")

    def test_the_architecture_the_float_abi_and_the_pages_have_to_suit(self):
        self.assertIn("is for ARM, not for aarch64", self.faults(self.ARMV6, machine="aarch64"))
        self.assertIn("is soft-float, and the target is hard-float", self.faults(["--target=armv6-linux-gnueabi"]))
        self.assertIn("not aligned", self.faults(self.ARMV6, options=["-zmax-page-size=4096"], page=16384))

    def test_a_newer_glibc_than_the_targets_is_named(self):
        for version in ("2.38", "2.36"):
            self.write("versions", f"GLIBC_{version} {{ part0; }};")
            self.link(f"libc-{version}.so", self.ARMV6, options=["--version-script=versions", "-soname=libc.so.6"])
        (self.home / "sysroot/lib").mkdir(parents=True)
        shutil.copy(self.home / "libc-2.36.so", self.home / "sysroot/lib/libc.so.6")
        self.CODE = "int part0(int); int %s_(int x) { return part0(x) + 1; }"
        self.assertEqual(self.faults(self.ARMV6, options=["libc-2.36.so"]), "")
        self.assertIn("needs GLIBC_2.38", self.faults(self.ARMV6, options=["libc-2.38.so"]))
