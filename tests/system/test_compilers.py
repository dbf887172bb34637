"""What a real tool's failure is taken to mean, the rescues that it gets, and how its allocator is set."""

import re
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from signal import SIGKILL, SIGSEGV

import test_helpers
from support import ProjectTest, events

# Needs no 32-bit C library. It takes addresses until it has BLOCKS of 64 MiB or is refused, and touches none.
# Then it stays for longer than the watcher's longest pause.
ADDRESS_EATER = r"""
static long call(long number, const void *argument)
{
    __asm__ volatile("int $0x80" : "+a"(number) : "b"(argument), "c"(0) : "memory");
    return number;
}
void _start(void)
{
    enum { EXIT = 1, MMAP = 90, NANOSLEEP = 162, PRIVATE_ANONYMOUS = 0x22, NO_MEMORY = -12 };
    static const long block[] = {0, 64 << 20, 0, PRIVATE_ANONYMOUS, -1, 0}, pause[] = {3, 0};
    for (int taken = 0; taken < BLOCKS && call(MMAP, block) != NO_MEMORY; taken++)
        continue;
    call(NANOSLEEP, pause);
    call(EXIT, 0);
}
"""
REFUSED = 'echo "virtual memory exhausted: Cannot allocate memory"; exit 1'


class Messages(ProjectTest):
    def check_is_an_error(self, source):
        self.project(1)
        self.write("project/part1.c", source)
        self.assertIn("part1.c failed", self.build(status=1).stderr)
        self.assertEqual(self.compiled().count("part1.c"), 1)

    def test_source_that_gcc_quotes_is_no_lack_of_memory(self):
        self.check_is_an_error('#error memory exhausted\nint part1(void) { puts("memory exhausted") }')

    def test_source_that_clang_quotes_in_colour_is_no_lack_of_memory(self):
        self.need("clang")
        self.environment.update(CC="clang", CFLAGS="-fcolor-diagnostics")
        self.check_is_an_error('#error memory exhausted\nint part1(void) { return 1 } // memory exhausted')

    def test_another_full_device_is_an_ordinary_failure(self):
        self.project(1)
        self.hook("part1.c", 'cat "$0" >/dev/full; echo "error: test 2 failed"; exit 1')
        self.assertIn("error: test 2 failed", self.build(status=1).stderr)
        self.assertIn("No space left on device", (self.home / "work/build.log").read_text())


class Addresses(ProjectTest):
    """A real 32-bit process stands in for the compiler."""

    def eater(self, blocks):
        self.write("eater.c", ADDRESS_EATER)
        script = f"gcc -m32 -nostdlib -static -fno-pie -DBLOCKS={blocks} eater.c -o eater"
        if subprocess.run(script, shell=True, cwd=self.home, capture_output=True).returncode:
            self.skipTest("needs a compiler for 32-bit x86")
        if subprocess.run(["setarch", "i386", "true"], capture_output=True).returncode:
            self.skipTest("needs a kernel that runs 32-bit x86")
        return '"$here/eater"'

    def test_it_is_shrunk_and_the_last_message_says_why(self):
        self.project(1)
        # The last attempt is too short to be measured.
        self.hook("part1.c", f'case "$*" in *-O1) ;; *) {self.eater(1000)} ;; esac; {REFUSED}')
        said = self.build(status=3).stderr
        self.assertRegex(said, r"part1.c needs more memory than a 32-bit program can address \(\d.* GiB here\), even "
                               "with a tighter garbage collector, at -O1. Neither swap")
        self.assertNotIn("alone", said)
        self.assertEqual(self.compiled().count("part1.c"), 3)

    def test_one_with_addresses_to_spare_lacks_memory(self):
        self.project(1)
        self.hook("part1.c", f'rm "$here/hooks/part1.c"; {self.eater(8)}; {REFUSED}')
        self.assertRegex(self.build().stderr, "part1.c ran out of memory at .*; trying again alone")


class Links(ProjectTest):
    def test_a_killed_link_is_made_again_with_less_memory(self):
        self.project(2)
        launcher = self.write("link", '#!/bin/sh\ncase "$*" in *--no-keep-memory*) exec "$@" ;; esac; kill -9 $$')
        launcher.chmod(0o755)
        said = self.build("--set", f"CMAKE_C_LINKER_LAUNCHER={launcher}").stderr
        self.assertEqual(re.findall("trying again (.*)", said), ["alone", "alone, with the linker told to save memory"])
        self.assert_prints(3)


class Cuda(ProjectTest):
    def test_nvcc_is_rescued_with_its_own_flags_and_stays_here(self):
        self.need("nvcc", "distcc", "distccd")
        self.home.chmod(0o755)  # distccd gives up root
        _, host = test_helpers.Helpers.helper(self)
        # nvcc's command names the C compiler, which is what distcc looks for.
        self.project(1, "enable_language(CXX CUDA)\ntarget_sources(parts PRIVATE kernel.cu)\n"
                        'target_compile_options(parts PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-ccbin /usr/bin/cc>")')
        self.write("project/kernel.cu", "__global__ void twice(float *x) { *x *= 2; }")
        launcher = self.write("cuda-launcher", f'#!/bin/sh\necho "$*" >>{self.home}/nvcc-lines\n'
                                               'case "$*" in *" -O1") exec "$@" ;; esac; kill -9 $$')
        launcher.chmod(0o755)
        result = self.build("--json", "--helpers", host, "--target", "parts", "--set",
                            f"CMAKE_CUDA_COMPILER_LAUNCHER={launcher}", "--set", "CMAKE_CUDA_ARCHITECTURES=75")
        self.assertIn("kernel.cu", [event["job"] for event in events(result.stdout, "job-finished")])
        self.assertIn("kernel.cu.o could only be compiled at -O1", result.stdout)
        lines = (self.home / "nvcc-lines").read_text()
        self.assertIn("-Xcompiler=--param", lines)
        self.assertNotRegex(lines, " --param|distcc")

    def toolkit_with(self, program, script):
        """The real toolkit, where that script runs before that program. Returns its nvcc."""
        # The nvcc on PATH may be a script, far from its toolkit.
        said = subprocess.run(["nvcc", "--dryrun", "-E", "any.cu"], capture_output=True, text=True).stderr
        real, copy = Path(re.search("_HERE_=(.*)", said)[1]).parent, self.home / "toolkit"
        for folder in "", "bin", "nvvm", "nvvm/bin":
            (copy / folder).unlink(missing_ok=True)
            (copy / folder).mkdir()
            for path in (real / folder).iterdir():
                (copy / folder / path.name).symlink_to(path)
        for name in "bin/nvcc", program:
            (copy / name).unlink()
        shutil.copy(real / "bin/nvcc", copy / "bin")
        self.write(f"toolkit/{program}", f'#!/bin/sh\n{script}\nexec {real / program} "$@"\n').chmod(0o755)
        return copy / "bin/nvcc"

    def rescues_of(self, program, signal):
        """In place of that pass, a process of its name takes memory until it has surely been seen, and dies."""
        self.need("nvcc")
        hog = self.home / Path(program).name
        hog.symlink_to(sys.executable)
        dies = f"import os, time; held = b'x' * (100 << 20); time.sleep(3); os.kill(os.getpid(), {signal.value})"
        nvcc = self.toolkit_with(program, f'case "$*" in *-O1*) ;; *kernel*) exec {hog} -c "{dies}" ;; esac')
        self.project(1, "enable_language(CXX CUDA)\ntarget_sources(parts PRIVATE kernel.cu)")
        self.write("project/kernel.cu", "__global__ void twice(float *x) { *x *= 2; }")
        said = self.build("--target", "parts", "--set", f"CMAKE_CUDA_COMPILER={nvcc}", "--set",
                          "CMAKE_CUDA_ARCHITECTURES=75").stderr
        self.assertIn("kernel.cu.o could only be compiled at -O1", said)
        return re.findall("trying again (.*)", said)

    def test_of_a_killed_cicc_only_that_pass_is_turned_down(self):
        self.assertEqual(self.rescues_of("nvvm/bin/cicc", SIGKILL), ["alone", "alone, with the GPU's compiler at -O1"])

    def test_of_a_crashed_ptxas_only_that_pass_is_turned_down(self):
        self.assertEqual(self.rescues_of("bin/ptxas", SIGSEGV), ["with the GPU's assembler at -O1"])


class Allocator(ProjectTest):
    def tunables_of_a_compile(self, compiler, *options, **environment):
        self.need(compiler)
        if resource.getpagesize() != 4096 or self.json("probe")["memory"]["available_bytes"] < 2 << 30:
            self.skipTest("needs pages of 4 KiB, and 2 GiB of free memory")
        self.project(1)
        self.environment.pop("GLIBC_TUNABLES", None)
        self.environment.update(CC=compiler, **environment)
        self.hook("part1.c", 'printf %s "${GLIBC_TUNABLES-unset}" >"$here/tunables"')
        self.build(*options)
        self.assert_prints(1)
        return (self.home / "tunables").read_text()

    def test_clang_gets_huge_pages_while_memory_is_to_spare(self):
        self.assertIn("glibc.malloc.hugetlb=1", self.tunables_of_a_compile("clang").split(":"))

    def test_none_is_spent_where_memory_is_short(self):
        self.assertEqual(self.tunables_of_a_compile("clang", "--memory", "1G"), "unset")

    def test_the_users_own_setting_stays_even_if_it_is_empty(self):
        self.assertEqual(self.tunables_of_a_compile("clang", GLIBC_TUNABLES=""), "")

    def test_gcc_has_an_allocator_of_its_own(self):
        self.assertEqual(self.tunables_of_a_compile("gcc"), "unset")
