"""Machines that are not a Debian with root: other apt sources, no namespaces, a 32-bit system on a 64-bit kernel."""

import json
import platform
import shutil
import subprocess

from archives import Archive
from servers import Server, tarball
from support import ARMBUILD, CHECKOUT, ArmbuildTest, ProjectTest

RECIPE = """format: 4
description: d
product: tree
versions: {"1.0": {debian: {package: tiny, suite: trixie}}}
package: [[cmake, --install, $build]]
"""
# A 32-bit program that only starts the real shell.
NARROW_SHELL = """
.globl _start
_start: pop %eax; mov %esp, %ecx; lea 4(%esp,%eax,4), %edx; mov $shell, %ebx; mov $11, %eax; int $0x80
shell: .asciz "{shell}"
"""


class OtherSources(ArmbuildTest):
    """Debian's archive is one on loopback, which a stand-in for mmdebstrap names as the usual one."""

    def setUp(self):
        super().setUp()
        self.server = Server(self)
        self.debian = self.archive("/real/debian/", "the real one")
        self.write(".config/armbuild/systems/debian.yaml",
                   f"inherits: debian\narchive: {{keyring: [/absent.gpg, {self.debian.key}]}}\n")
        self.write("tiny.yaml", RECIPE)
        self.write("bin/mmdebstrap", '#!/bin/sh\nfor root; do :; done; mkdir -p "$root/etc/apt"; cd "$root/etc/apt"\n'
                                     f'echo "deb {self.debian.url} trixie main" >sources.list\n').chmod(0o755)
        self.environment["PATH"] = f"{self.home}/bin:{self.environment['PATH']}"

    def archive(self, top, text):
        archive = Archive(self, self.server, top)
        archive.add_source("tiny", "1.0", tarball({"CMakeLists.txt": "", "which": text}))
        archive.publish("trixie")
        return archive

    def fetch(self, own_source, *options, status=0):
        self.write("sources.list", f"deb {own_source} trixie main\n")
        self.environment["APT_CONFIG"] = str(self.write(
            "apt.conf", f'Dir::Etc::SourceList "{self.home}/sources.list";\nDir::Etc::SourceParts "/dev/null";\n'))
        return self.armbuild("tiny.yaml", "--workdir", "work", "--swap", "off", "--until", "prepare", *options,
                             status=status)

    def assert_got_the_real_one(self):
        self.assertEqual((self.home / "work/source/which").read_text(), "the real one")

    def test_on_ubuntu(self):
        self.fetch(f"{self.server.url}/ubuntu/")
        self.assert_got_the_real_one()

    def test_in_a_directory_where_apt_source_has_left_the_archive(self):
        name = "tiny_1.0.orig.tar.gz"
        (self.home / name).write_bytes(self.server.files[f"/real/debian/pool/{name}"])
        self.fetch(self.debian.url)
        self.assert_got_the_real_one()

    def test_with_a_list_of_mirrors(self):
        self.fetch(f"mirror+file:{self.write('debian.list', self.debian.url)}")
        self.assert_got_the_real_one()

    def test_this_machines_own_mirror_comes_first(self):
        self.write("bin/mmdebstrap", "#!/bin/sh\nexit 1\n")
        self.fetch(self.debian.url)
        self.assert_got_the_real_one()

    def test_an_archive_that_only_looks_like_debians_is_passed_over_or_refused(self):
        other = self.archive("/vendor/debian/", "another")
        self.assertIn("apt-get update failed", self.fetch(self.debian.url, "--mirror", other.url, status=1).stderr)
        self.fetch(other.url)
        self.assert_got_the_real_one()

    def test_plan_knows_of_a_missing_keyring(self):
        self.debian.key.unlink()
        said = self.armbuild("plan", "tiny.yaml", "--check", status=3).stderr
        self.assertIn("since there is no /absent.gpg or", said)


class Ubuntu(ProjectTest):
    def test_a_sysroot_comes_from_a_signed_mirror_with_its_layout(self):
        self.need("mmdebstrap", "aarch64-linux-gnu-gcc", "qemu-aarch64")
        ports = Archive(self, Server(self), "/ubuntu-ports/")
        ports.add_binary("main", "g++", "arm64", {"usr/lib/README": ""})
        ports.add_binary("universe", "libtiny-dev", "arm64", {"usr/include/tiny.h": "#define TINY 7\n"})
        ports.publish("noble")
        self.write(".config/armbuild/systems/ubuntu.yaml", f"inherits: ubuntu\narchive: {{keyring: {ports.key}}}\n")
        options = ["--profile", "rpi-4", "--system", "ubuntu:noble", "--mirror", ports.url, "--packages", "libtiny-dev",
                   "--toolchain", shutil.which("aarch64-linux-gnu-gcc"), "--until", "system"]
        self.project(1)
        self.finish(self.start(self.without_privileges(self.command(*options))))
        self.assertEqual((self.home / "work/cross/sysroot/usr/include/tiny.h").read_text(), "#define TINY 7\n")

    def test_it_has_its_own_suites_and_debians_source(self):
        self.assertIn("Ubuntu has no suite 'trixie'", self.json("plan", "--system", "ubuntu:trixie")["obstacles"][0])
        for suite in ("jammy", "noble"):
            plan = self.json("plan", "--profile", "rpi-4", "--system", f"ubuntu:{suite}", "--install-deps")
            self.assertEqual((plan["obstacles"], plan["units"][-1]["version"]), ([], "2.6.0"))


class WithoutNamespaces(ArmbuildTest):
    def plan(self, *options, status=0):
        return self.finish(self.start(self.without_privileges([ARMBUILD, "plan", "--check", *options])), status)

    def test_a_cross_build_runs_its_tools_from_the_cache(self):
        plan = json.loads(self.plan("--profile", "rpi-zero", "--workdir", "work", "--bundle", "off", "--json").stdout)
        self.assertEqual(plan["variables"]["Protobuf_PROTOC_EXECUTABLE"], f"{self.home}/work/cross/root/usr/bin/protoc")

    def test_the_actions_defaults_pass_for_every_profile(self):
        self.need_checkout()
        self.need("mmdebstrap")
        self.write("planner", f'#!/bin/sh\nshift\nexec {ARMBUILD} plan --check "$@"\n').chmod(0o755)
        self.environment.update(ARMBUILD_PROGRAM=str(self.home / "planner"), LEG_DIRECTORY=str(self.home / "leg"),
                                LEG_TIME_LIMIT="5h30m", LEG_OUT="armbuild-out")
        for profile in sorted((CHECKOUT / "profiles").glob("*.yaml")):
            with self.subTest(profile.stem):
                self.environment["LEG_PROFILE"] = profile.stem
                said = self.finish(self.start(self.without_privileges([CHECKOUT / "scripts/ci-leg"]))).stdout
                self.assertIn("finished=true", said)

    def test_a_build_in_another_system_becomes_a_cross_build(self):
        self.assertTrue(json.loads(self.plan("--system", "debian:trixie", "--json").stdout)["cross"])

    def test_a_cache_that_programs_cannot_be_run_from_is_refused(self):
        self.environment["XDG_CACHE_HOME"] = str(self.home / "my cache")
        self.assertIn("set XDG_CACHE_HOME", self.plan("--profile", "rpi-zero", status=2).stderr)


class NarrowerThanItsKernel(ProjectTest):
    def test_cmake_sees_the_systems_processor(self):
        if platform.machine() != "x86_64":
            self.skipTest("needs an x86-64 kernel")
        self.write("sh.s", NARROW_SHELL.format(shell=shutil.copy("/bin/sh", self.home / "real-sh")))
        subprocess.check_call(["gcc", "-m32", "-nostdlib", "-static", "sh.s", "-o", "sh"], cwd=self.home)
        try:
            subprocess.check_call([self.home / "sh", "-c", ":"])
        except OSError:
            self.skipTest("needs a kernel that runs 32-bit programs")
        self.project(1, extra='file(WRITE seen "${CMAKE_SYSTEM_PROCESSOR} $ENV{_PYTHON_HOST_PLATFORM}")\n'
                              "execute_process(COMMAND cat /proc/self/personality OUTPUT_FILE personality)")
        command = ["setarch", "x86_64", "--3gb", *self.command("--until", "configure")]
        self.finish(self.start(self.with_own_mounts('mount --bind sh /bin/sh; exec "$@"', command)))
        self.assertEqual((self.home / "work/source/seen").read_text(), "i686 linux-i686")
        self.assertEqual(next(self.home.glob("work/*/personality")).read_text(), "08000008\n")
