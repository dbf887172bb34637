"""armbuild explain: on failures that are provoked here, and on wordings that cannot be."""

import bz2
import gzip
import json
import lzma
import os
import random
import re
import subprocess
import sys
import zipfile

from support import ARMBUILD, CHECKOUT, PLAIN_ARMBUILD, ProjectTest

# Typed from the tools' message formats, one or more for each kind.
WORDINGS = {
    "oom-kill": ["c++: internal compiler error: Killed (program cc1plus)\nPlease submit a full bug report,",
                 "c++: schwerwiegender Fehler: Signal Getötet hat Programm cc1plus beendet",
                 "clang: error: unable to execute command: Killed", "nvcc error   : 'cicc' died due to signal 9 (Kill)",
                 "{standard input}:90: Error: unknown pseudo-op: `.l'\nc++: fatal error: signal terminated program cc1",
                 "#9 70.2 Killed", "make[2]: *** [x.o] Killed", "ninja: build stopped: interrupted by user.\nKilled"],
    "address-space": ["cc1plus: out of memory allocating 65536 bytes after a total of 3021684736 bytes",
                      "LLVM ERROR: out of memory\nPLEASE submit a bug report to the project"],
    "thrashing": ["[ 9312.1] INFO: task cc1plus:2211 blocked for more than 120 seconds."],
    "killed-from-outside": ["make: *** [Makefile:141: all] Hangup", "Error: The runner has received a shutdown signal.",
                            "c++: fatal error: Terminated signal terminated program cc1plus"],
    "swap-setup": ["Killed\nswapon: /swap: skipping - it appears to have holes."],
    "relocation-overflow": ["a.c:(.text+0x8): relocation truncated to fit: R_ARM_CALL against symbol `f'"],
    "missing-libatomic": ["libc10.so: undefined reference to ‘__atomic_fetch_add_8’"],
    "unsupported-instruction": ["x.s:9: Error: selected processor does not support `vsdot.s8 q0,q1,q2' in ARM mode"],
    "assembler-dialect": ["qnnpack/src/q8gemm/8x8-aarch64-neon.S:657: Error: operand mismatch -- `mov V8.4s,V9.4s'",
                          "qnnpack/a.S:1: Error: unknown architecture `armv7-a;'"],
    "mcpu-conflict": ["cc1: warning: switch ‘-mcpu=cortex-a72’ conflicts with ‘-march=armv8.2-a’ switch\n"
                      "x.s:1: Error: selected processor does not support `fmla v0.8h'"],
    "sve-check": ["  No SVE support on this machine.  Set BUILD_IGNORE_SVE_UNAVAILABLE"],
    "needs-64-bit": ["  oneDNN supports 64 bit platforms only"],
    "assumes-64-bit": ["a.cpp:3:9: error: conversion from ‘long int’ to ‘const c10::Scalar’ is ambiguous"],
    "wrong-architecture": ["ld: skipping incompatible libtorch.so when searching for -ltorch\nld: cannot find -ltorch"],
    "compiler-too-old": ["cc1: error: invalid feature modifier ‘bf16’ in ‘-march=armv8.2-a+bf16’"],
    "compiler-too-new": ["#error -- unsupported GNU version! gcc versions later than 8 are not supported!"],
    "miscompile": ["GCC version: (Ubuntu/Linaro 7.5.0-3) 7.5.0\nAssertionError: Tensor-likes are not close!"],
    "compiler-crash": ["a.cpp:1:2: internal compiler error: Segmentation fault\n" * 4],
    "flaky-hardware": ["".join(f"{name}.cpp:1:2: internal compiler error: Segmentation fault\n" for name in "abc")],
    "cmake-too-old": ["  CMake 3.27 or higher is required.  You are running version 3.25.1"],
    "cmake-too-new": ["  Compatibility with CMake < 3.5 has been removed from CMake."],
    "missing-submodule": ["Could not find any of CMakeLists.txt, Makefile, setup.py in /p/third_party/gloo"],
    "missing-python-module": ["ModuleNotFoundError: No module named 'yaml'", "error: invalid command 'bdist_wheel'"],
    "missing-library": ["OSError: libcurand.so.10: cannot open shared object file: No such file or directory"],
    "unusable-workdir": ["  Could not run a simple program built with your compiler.  If you are trying"],
    "stale-configure": ["Does not match the generator used previously: Unix Makefiles"],
    "removed-entry-point": ["python3: can't open file '/p/setup.py': [Errno 2] No such file or directory"],
    "cross-host-tool": ["../bin/protoc: 1: Syntax error: word unexpected (expecting \")\")"],
    "cuda-mismatch": ["AssertionError: Torch not compiled with CUDA enabled"],
    "cuda-arch": ["nvcc fatal   : Unsupported gpu architecture 'compute_87'"],
    "cuda-distributed": ['  get_target_property() called with non-existent target "gloo_cuda".'],
    "cuda-launch": ["RuntimeError: CUDA error: too many resources requested for launch"],
    "disk-full": ["a.o: file not recognized: file truncated\nld: final link failed: No space left on device"],
    "clock-skew": ["ninja: error: manifest 'build.ninja' still dirty after 100 tries"],
    "truncated-file": ["a.o: file not recognized: file format not recognized"],
    "illegal-instruction": [">>> import torch\nIllegal instruction (core dumped)", "exited with signal: Some(4)"],
    "static-tls": ["ImportError: libgomp.so.1: cannot allocate memory in static TLS block"],
    "page-size": ["ImportError: x.so: ELF load command address/offset not page-aligned"],
    "exec-stack": ["libtorch_cpu.so: cannot enable executable stack as shared object requires: Invalid argument"],
    "no-package-index": ["WARNING: Retrying (Retry(total=0)) after connection broken by 'Timeout': /simple/a/\n"
                         "ERROR: No matching distribution found for a"],
    "wheel-tag": ["ERROR: torch-2.6.0-cp313-cp313-linux_aarch64.whl is not a supported wheel on this platform."],
    "numpy-mismatch": ["A module that was compiled using NumPy 1.x cannot be run in",
                       "ValueError: numpy.ndarray size changed, may indicate binary incompatibility."],
    "companion-mismatch": ["RuntimeError: operator torchvision::nms does not exist",
                           "NotImplementedError: Could not run 'torchvision::roi_align' with arguments from"],
    "missing-header": ["m.c:1:10: fatal error: Python.h: No such file or directory",
                       "m.c:1:10: error fatal: zlib.h: No existe el fichero o el directorio",
                       "m.c:1:10: kritická chyba: zlib.h: Adresář nebo soubor neexistuje\n"
                       "    1 | #include <zlib.h>\n      |          ^~~~~~~~\npřeklad byl ukončen."],
    "missing-tool": ["RuntimeError: CMake must be installed to build m", "error: can't find Rust compiler"],
    "bad-download": ["ERROR: THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE."],
    "managed-python": ["error: externally-managed-environment"],
    "library-too-old": ["ImportError: libstdc++.so.6: version `GLIBCXX_3.4.32' not found (required by m.so)"],
    "feature-left-out": ["ModuleNotFoundError: No module named 'torch._C._distributed_c10d'"],
    "cuda-driver": ["RuntimeError: The NVIDIA driver on your system is too old (found version 10020)."],
    "emulator-crash": ["a.c:1:1: internal compiler error: Segmentation fault\nqemu: uncaught target signal 11"],
    "no-namespaces": ["bwrap: setting up uid map: Permission denied"],
    "dependency-conflict": ["ERROR: Cannot install a==1 and b==2 because these package versions have conflicting "
                            "dependencies.", "we can conclude that your requirements are unsatisfiable.",
                            "error: failed to select a version for `m`."],
    "python-version": ["ERROR: Package 'm' requires a different Python: 3.9.2 not in '>=3.10'",
                       "m.c:9:12: fatal error: longintrepr.h: No such file or directory",
                       "ModuleNotFoundError: No module named 'imp'"],
    "build-tool-too-old": ["meson.build:1:0: ERROR: Meson version is 1.0.1 but project requires >= 1.2.1"],
    "build-tool-too-new": ["error in m setup command: use_2to3 is invalid."],
    "library-version": ["Package 'm' has version '1.0', required version is '>= 2'"],
    "missing-rust-target": ["error[E0463]: can't find crate for `core`"],
    "unknown-platform": ["configure: error: cannot guess build type; you must specify one",
                         "Exception: Unsupported platform: armv6l"],
    "no-version": ["LookupError: setuptools-scm was unable to detect version for /tmp/m."],
    "bad-requirement": ["ERROR: Invalid requirement: 'm=1'"],
    "no-permission": ["error: could not create '/usr/lib/python3/m': Permission denied"],
    "broken-compiler": ["configure: error: C compiler cannot create executables"],
    "needs-pic": ["ld: a.o: relocation R_ARM_MOVW_ABS_NC against `n' can not be used when making a shared object"],
    "no-system-package": ["E: Unable to locate package libm-dev"],
    "old-docker": ["Fatal Python error: pyinit_main: can't initialize time"],
    "unknown-option": ["cc: error: unrecognized command-line option '-fmoon'"],
    "missing-file": ["FileNotFoundError: [Errno 2] No such file or directory: 'README.md'"],
    "package-mismatch": ["ImportError: cannot import name 'f' from 'm' (/v/m/__init__.py)"],
    "cython-error": ["Error compiling Cython file:"],
    "undefined-symbol": ["ImportError: m.so: undefined symbol: f"],
    "compile-error": ["a.cu(3): error: identifier \"b\" is undefined", "error[E0425]: cannot find value `b`"],
}
# Wordings that name their cause only by what it leads to, or that another kind's signs also fit.
INDIRECT = {
    "compiler-too-old": ["a.cpp:4:9: error: 'clamp' is not a member of 'std'",
                         "a.cpp:(.text+0x1c): undefined reference to `std::filesystem::current_path()'",
                         "c++: error: unrecognized command-line option '-Wdangling-reference'",
                         "error[E0658]: use of unstable library feature 'm'",
                         "configure: error: *** A compiler with support for C++17 language features is required."],
    "compiler-too-new": ["a.c:2:7: error: assignment to 'int' from 'char *' lacks a cast [-Wint-conversion]",
                         "ld: b.o:(.bss+0x0): multiple definition of `n'; a.o:(.bss+0x0): first defined here",
                         "ld: b.o:/p/m.h:3: multiple definition of `n'; a.o:/p/m.h:3: first defined here"],
    "unknown-option": ["cc1: error: unknown value 'aarch64' for '-march'"],
    "cmake-too-old": ['  Unknown CMake command "target_link_options".',
                      '    "A" "VERSION_GREATER_EQUAL" "2"\n\n  Unknown arguments specified'],
    "missing-tool": ["    raise child_exception_type(errno_num, err_msg, err_filename)\n"
                     "FileNotFoundError: [Errno 2] No such file or directory: 'ragel'",
                     "configure.ac:7: error: possibly undefined macro: AC_PROG_LIBTOOL",
                     "configure: error: gperf is required",
                     "CMake Error at CMakeLists.txt:9 (message):\n  The bindings are wanted, but we could not\n"
                     "  find swig on this system.",
                     "maturin failed\n  Caused by: patchelf not found",
                     "FileNotFoundError: [Errno 2] No such file or directory: '/v/bin/cmake'\n"
                     "RuntimeError: CMake must be installed"],
    "missing-library": ["configure: error: libm4ri not found", "CMake Error at a.cmake:1 (message):\n  M not found",
                        "make[2]: *** No rule to make target '/usr/lib/libm2.so', needed by 'm'.  Stop."],
    "missing-header": ["configure: error: m.h not found", "thread 'main' panicked at build.rs:3:5:\ncould not find m.h",
                       "-- Trying 'Ninja' generator\n-- Trying 'Ninja' generator - success\n"
                       "a.c:1:2: fatal error: m.h: No such file or directory"],
    "bad-requirement": ["ERROR: Could not find a version that satisfies the requirement requirements.txt"],
    "python-version": ["ImportError: cannot import name 'Self' from 'typing' (/usr/lib/python3.9/typing.py)"],
    "cross-host-tool": ["configure: error: cannot run test program while cross compiling"],
    "wrong-architecture": ["cc1: error: unrecognized argument in option '-march=x86-64'",
                           "a.s:5: Error: unknown mnemonic `pause' -- `pause'"],
    "assumes-64-bit": ["a.h:3:1: error: static assertion failed\n    3 | static_assert(sizeof(long) == 8);"],
    "no-package-index": ["curl: (28) Operation timed out\ngzip: stdin: unexpected end of file"],
    "wheel-tag": ["ERROR: Could not find a version that satisfies the requirement m-binary"],
    None: ["Error: could not find CMAKE_PROJECT_NAME in Cache", "build.sh: 3: [[: not found",
           "CMake Warning at a.cmake:1 (find_package):\n  Could not find a package configuration file provided by "
           "'M'\nCMake Error at a.cmake:5 (message):\n  the moon is full",
           "sh: 1: git: not found\n" + "work\n" * 9 + "ValueError: no luck",
           "CMake Warning at a.cmake:1 (message):\n  No rule to make target docs",
           "-- Trying 'Ninja' generator\nCMake Error: CMake was unable to find a build program corresponding to Ninja\n"
           "-- Trying 'Ninja' generator - failure\nValueError: no luck",
           '    "EQUAL" "2"\n\n  Unknown arguments specified'],
}
TWICE = "int main(void) { return 0; } void _start(void) {}"  # the C library has one too
HARMLESS = """
-- Performing Test COMPILER_SUPPORTS_SVE - Failed
-- No SVE support on this machine.
-- Could NOT find MKL (missing: MKL_LIBRARIES)
  Compatibility with CMake < 3.10 will be removed from a future version of
ninja: warning: premature end of file; recovering
ld: skipping incompatible /usr/lib32/libc.so when searching for -lc
cc1: warning: switch '-mcpu=cortex-a72' conflicts with '-march=armv8.2-a' switch
a.cpp:1:1: warning: format '%ld' expects argument of type 'long int'
[137/1314] Building CXX object out_of_memory_killed.cpp.o
-- The CXX compiler identification is GNU 7.5.0
-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)
-- swig is required for the bindings, so they are left out
-- GCC 11 or newer is required for the fast kernels
make: [Makefile:9: tidy] Error 1 (ignored)
c++ -mavx2 -o CMakeFiles/cmTC_1a2b3.dir/src.cxx.o -c src.cxx
c++: error: unrecognized command-line option '-mavx2'
"""


class Explain(ProjectTest):
    def explain(self, log, *options):
        log = log.encode() if isinstance(log, str) else log
        done = subprocess.run([ARMBUILD, "explain", *options], input=log, capture_output=True, check=True)
        return done.stdout.decode()

    def answer(self, log):
        return json.loads(self.explain(log, "-", "--json"))

    def findings(self, log):
        return self.answer(log)["findings"]

    def output_of(self, command):
        return subprocess.run(command, shell=True, cwd=self.home, env=self.environment,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout

    def cause(self, log):
        return next((finding["kind"] for finding in self.findings(log)), None)

    def test_every_kind_is_found_and_comes_first(self):
        self.need_checkout()
        rules = (CHECKOUT / "recipes/_shared/failures.yaml").read_text().split("\nkinds:")[1]
        self.assertEqual(sorted(WORDINGS), sorted(re.findall(r"^  ([a-z0-9-]+):$", rules, re.M)))
        for kind, logs in WORDINGS.items():
            for log in logs:
                with self.subTest(log):
                    self.assertEqual(self.cause(HARMLESS.split("ld:")[0] + log), kind)

    def test_a_cause_is_told_from_its_neighbours(self):
        for kind, logs in INDIRECT.items():
            for log in logs:
                with self.subTest(log):
                    self.assertEqual(self.cause(log), kind)

    def test_alarming_words_are_no_finding(self):
        self.assertEqual(self.answer(HARMLESS), {"findings": [], "warnings": [], "first_error": None, "member": None})
        self.assertIn("No known cause", self.armbuild("explain", self.write("log", HARMLESS)).stdout)
        self.assertIn("cannot read", self.armbuild("explain", "absent", status=2).stderr)

    def test_a_log_is_read_however_it_was_saved(self):
        line = "c++: \x1b[01;31m\x1b[Kfatal error: \x1b[m\x1b[KKilled signal\u00a0terminated program cc1plus"
        junk = random.Random(1).randbytes(300_000)
        for log in (f"#12 81.4 {line}\r\n".encode(), f"{line}\r\n".encode("utf-16"), junk + line.encode() + junk,
                    *(b"x " * shift + line.encode() + b" y" * 9000 for shift in range(3780, 4120, 7))):
            (finding,) = self.findings(log)
            self.assertIn("c++: fatal error: Killed signal terminated program cc1plus", finding["line"])
            self.assertLess(len(finding["line"]), 400)
        self.assertEqual(self.findings(f"\n\none\r\n{line}")[0]["line_number"], 4)

    def test_real_failures(self):
        self.write("a.cpp", "uint8_t x;")
        self.write("b.c", "int f(void); int main(void) { return f(); }")
        self.write("f.c", "int f(void) { return 0; }")
        self.write("old/CMakeLists.txt", "cmake_minimum_required(VERSION 99.0)")
        self.write("hollow/CMakeLists.txt", "project(x NONE)\nadd_subdirectory(third_party)")
        (self.home / "hollow/third_party").mkdir()
        self.write("fetch.cmake", f"file(DOWNLOAD file://{self.home}/f.c copy EXPECTED_MD5 {'0' * 32})")
        self.write("m.pc", "Name: m\nDescription: m\nVersion: 1\n")
        self.write("dying", '#!/bin/sh\nkill -$SIGNAL $$').chmod(0o755)
        for kind, command in {
            "oom-kill": "SIGNAL=KILL cc -wrapper ./dying -c f.c",
            "compiler-crash": "SIGNAL=SEGV cc -wrapper ./dying -c f.c",
            "address-space": "echo '#include <regex>' >r.cpp; ulimit -v 120000; c++ -c r.cpp",
            "compiler-too-new": "c++ -c a.cpp",
            "compiler-too-old": "cc -march=armv99 -c f.c",
            "cmake-too-old": "cmake -S old -B old/build",
            "missing-submodule": "cmake -S hollow -B hollow/build",
            "stale-configure": "cmake -G Ninja -S hollow -B hollow/build",
            "missing-python-module": f"{sys.executable} -c 'import absent'",
            "missing-library": "cc -shared -fPIC f.c -o libf.so && cc b.c -L. -lf && ./a.out",
            "truncated-file": "cc -c f.c && truncate -s 100 f.o && cc b.c f.o",
            "disk-full": "cc -S f.c -o /dev/full",
            "clock-skew": "touch -d tomorrow f.c; make f.o",
            "compile-error": "echo 'int i = j;' >e.c; cc -c e.c",
            "missing-header": "echo '#include <absent.h>' >h.c; cc -c h.c",
            "missing-tool": "printf 'all:\\n\\tabsent-tool' | make -f -",
            "bad-download": "cmake -P fetch.cmake",
            "undefined-symbol": "cc b.c",
            "unknown-option": "cc -fmoon -c f.c",
            "missing-file": "make absent.o",
            "library-version": "PKG_CONFIG_PATH=. pkg-config --libs 'm >= 2'",
        }.items():
            with self.subTest(kind):
                log = self.output_of(command)
                self.assertEqual(self.cause(log), kind, log)

    def test_real_failures_of_meson(self):
        self.need("meson")
        self.write("m.pc", "Name: m\nDescription: m\nVersion: 1\n")
        for kind, text in {
            "build-tool-too-old": "project('m', meson_version: '>=99')",
            "missing-library": "project('m')\ndependency('absent', method: 'pkg-config')",
            "library-version": "project('m')\ndependency('m', version: '>=2', method: 'pkg-config')",
            "missing-tool": "project('m')\nfind_program('absent')",
        }.items():
            with self.subTest(kind):
                self.write(f"{kind}/meson.build", text)
                log = self.output_of(f"PKG_CONFIG_PATH=$PWD meson setup {kind}/build {kind}")
                self.assertEqual(self.cause(log), kind, log)

    def test_an_error_outranks_a_warning(self):
        self.write("wrong.c", "int i = j;")
        self.write("lonely.c", TWICE)
        self.output_of("touch -d tomorrow wrong.c lonely.c")
        for target, kinds in ("wrong.o", ["compile-error"]), ("lonely", []):
            answer = self.answer(self.output_of(f"make {target}"))
            self.assertEqual([finding["kind"] for finding in answer["findings"]], kinds)
            self.assertEqual([warning["kind"] for warning in answer["warnings"]], ["clock-skew"])

    def test_a_compile_error_comes_with_its_file_and_command(self):
        self.write("bad.h", "int i = j;")
        self.write("a.c", '#include "bad.h"')
        self.write("b.c", "")
        self.write("Makefile", 'all:\n\t@echo cc -DWORD=\\"w\\" -c a.c\n\tcc -c b.c\n\t@cc -c a.c')
        self.write("build.ninja", 'rule cc\n command = cc -DWORD="w" -c $in\n description = CC\nbuild a.o: cc a.c\n')
        for front_end in "make", "ninja":
            stamped = re.sub(rb"(?m)^", b"2025-01-02T03:04:05.6Z ", self.output_of(front_end))
            said = self.explain(stamped)
            self.assertIn('  File: bad.h\n  Command: cc -DWORD="w" -c a.c\n', said)
            self.assertIn("Memory is not the cause", said)

    def test_an_error_of_no_known_kind_is_quoted(self):
        self.write("lonely.c", TWICE)
        self.write("odd/CMakeLists.txt", 'cmake_minimum_required(VERSION 3.13)\nproject(x NONE)\n'
                                         'message(FATAL_ERROR "the moon is full")')
        self.write("gen.py", "raise ValueError('no luck')")
        for command, words, file in [("make lonely", "first defined here", "lonely.c"),
                                     ("cmake -S odd -B odd/build", "(message): the moon is full", "CMakeLists.txt"),
                                     (f"{sys.executable} gen.py", "ValueError: no luck", "gen.py")]:
            with self.subTest(command):
                log = b"error: subprocess-exited-with-error\n" + self.output_of(command)
                answer = self.answer(log)
                self.assertEqual(answer["findings"], [])
                self.assertTrue(answer["first_error"]["line"].endswith(words), answer)
                self.assertEqual(os.path.basename(answer["first_error"]["file"]), file)
                self.assertRegex(self.explain(log), f"^No known cause.*\n  line .*{re.escape(words)}")
        self.assertIn("Command: cc lonely.c -o lonely", self.explain(self.output_of("make lonely")))
        self.assertIn("but not why", self.explain("make: *** [Makefile:2: all] Error 3"))
        self.assertIn("An earlier error is of no known kind:\n  line 1: KeyError: 1",
                      self.explain("KeyError: 1\n" + "work\n" * 20 + "The operation was canceled."))

    def test_advice_fits_the_project_and_the_front_end(self):
        for context, words in {
            "": "one job at a time",
            "make: *** [all] Error 2": "make -j1",
            "ninja: build stopped: subcommand failed.": "ninja -j1",
            "Building wheel for m (pyproject.toml)\nmake: *** [all] Error 2": "CMAKE_BUILD_PARALLEL_LEVEL=1",
            "error: could not compile `m`": "CARGO_BUILD_JOBS=1",
            "FAILED: caffe2/CMakeFiles/torch_cpu.dir/a.cpp.o": "MAX_JOBS=1",
        }.items():
            (finding,) = self.findings(f"c++: fatal error: Killed signal terminated program cc1plus\n{context}")
            self.assertIn(words, finding["by_hand"])
            self.assertEqual(" MAX_JOBS" in finding["by_hand"], "caffe2" in context)
        self.assertIn("python3-dev", self.findings(WORDINGS["missing-header"][0])[0]["by_hand"])

    def test_advice_names_run_with_the_logs_own_tool(self):
        for context, words in {
            "": "`armbuild run --`",
            "make: *** [all] Error 2": "`armbuild run -- make",
            "Building wheel for m (pyproject.toml)": "`armbuild run -- pip install",
            "Building wheel for m (pyproject.toml)\nerror: could not compile `m`": "before cargo or pip",
        }.items():
            (finding,) = self.findings(f"c++: fatal error: Killed signal terminated program cc1plus\n{context}")
            self.assertIn(words, finding["with_armbuild"])

    def test_advice_names_pytorch_only_where_the_log_does(self):
        its_own = {"assembler-dialect", "miscompile", "sve-check", "cuda-mismatch", "cuda-distributed",
                   "companion-mismatch", "feature-left-out"}
        for kind in WORDINGS.keys() - its_own:
            said = self.explain(WORDINGS[kind][0].replace("torch", "m"))
            self.assertNotRegex(said, "(?i:torch)|MAX_JOBS|USE_", kind)

    def test_a_compressed_log_is_read(self):
        log = b"one\nLLVM ERROR: out of memory\n"
        zstd = b"\x28\xb5\x2f\xfd\x20" + bytes([len(log), len(log) << 3 | 1, 0, 0]) + log  # a frame of one raw block
        for packed in gzip.compress(log), lzma.compress(log), bz2.compress(log), zstd:
            self.assertEqual(self.answer(packed), self.answer(log))
        self.assertEqual(self.cause(log), "address-space")
        self.assertEqual(self.findings(b""), [])
        self.assertEqual(self.findings(gzip.compress(b"")), [])

    def test_of_a_zip_the_job_that_failed_is_explained(self):
        with zipfile.ZipFile(self.home / "logs.zip", "w", zipfile.ZIP_DEFLATED) as logs:
            logs.writestr("0_passed.txt", "ModuleNotFoundError: No module named 'optional'\n")
            logs.writestr("1_cancelled.txt", "##[error]The operation was canceled.\n")
            logs.writestr("arm/", "")
            logs.writestr("arm/3_Büild.txt", "cc\nKilled\n##[error]Process completed with exit code 1.\n")
            logs.writestr("arm/4_Tidy.txt", "done\n")
        answer = self.json("explain", "logs.zip")
        self.assertEqual(answer["member"], "arm/3_Büild.txt")
        self.assertEqual([(found["kind"], found["line_number"]) for found in answer["findings"]], [("oom-kill", 2)])
        self.assertEqual(self.answer((self.home / "logs.zip").read_bytes()), answer)

    def test_a_damaged_log_is_not_taken_for_a_clean_one(self):
        filler = random.Random(1).randbytes(300_000).hex().encode()
        for start, status, words in (b"", 2, "cut short"), (b"Killed\n", 0, "Only the start"):
            (self.home / "cut.gz").write_bytes(gzip.compress(start + filler)[:-9000])
            self.assertIn(words, self.armbuild("explain", "cut.gz", status=status).stderr)
        self.assertIn("Is a directory", self.armbuild("explain", ".", status=2).stderr)

    def test_memory_does_not_grow_with_the_log(self):
        piece = b"one endless line " * 61000
        for written in piece, gzip.compress(piece, compresslevel=0):
            with subprocess.Popen([PLAIN_ARMBUILD, "explain"], stdin=subprocess.PIPE,
                                  stdout=subprocess.DEVNULL) as reader:
                for _ in range(48):
                    reader.stdin.write(written)
                reader.stdin.flush()
                with open(f"/proc/{reader.pid}/status") as status:
                    peak_kib = int(re.search(r"VmHWM:\s+(\d+)", status.read())[1])
            self.assertLess(peak_kib, 32 * 1024)

    def test_a_failed_build_ends_with_its_cause_and_a_way_out(self):
        self.project(1, preamble="extern int __atomic_absent_8(void); int use(void) { return __atomic_absent_8(); }")
        said = self.build(status=1).stderr
        (finding,) = self.json("explain", os.path.join("work", "build.log"))["findings"]
        self.assertIn("Cause: missing-libatomic", said)
        self.assertIn(finding["means"], said)
        self.assertIn("Or: Add `--set CMAKE_CXX_STANDARD_LIBRARIES=-latomic` to the command.", said)

    def test_a_build_under_run_is_told_what_to_install(self):
        self.write("a.c", "#include <gpiod.h>\n")
        said = self.armbuild("run", "--swap", "off", "--", "cc", "-nostdinc", "-I.", "-c", "a.c", status=1).stderr
        self.assertRegex(said, "To do: Run `(sudo )?apt-get install libgpiod-dev`")

    def test_a_log_of_a_cross_build_or_of_armbuild_gets_other_words(self):
        (finding,) = self.findings("cc --sysroot=/pi -c a.c\na.c:1:10: fatal error: 'ffi.h' file not found")
        self.assertIn("the board's libffi-dev, and not this machine's", finding["by_hand"])
        self.assertIn("--packages libffi-dev", finding["with_armbuild"])
        self.assertNotIn("armbuild run", self.explain("make: *** [all] Error 137\narmbuild: make ended with status 2"))
