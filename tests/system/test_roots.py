"""Private roots that share their packages, made by the real apt from a small signed archive on loopback."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from unittest import mock

from archives import Archive
from servers import Server
from support import CHECKOUT, ArmbuildTest, is_alive, kill_tree, process_tree, wait_until

PACKAGES_TIME = 1_000_000_000


def contents(root):
    """All that a build can see of its files, but for the number of their links."""
    return {str(path.relative_to(root)): (path.lstat().st_mode, path.lstat().st_mtime_ns,
                                          os.readlink(path) if path.is_symlink() else path.read_bytes())
            for path in root.rglob("*") if path.is_symlink() or path.is_file()}


class Roots(ArmbuildTest):
    def setUp(self):
        super().setUp()
        self.need_checkout()
        self.need("mmdebstrap")
        self.server = Server(self)
        self.archive = Archive(self, self.server, "/debian/")
        self.keyring = self.archive.key
        self.cache = self.home / "the cache"
        self.environment["PATH"] = f"{self.home}/bin:{self.environment['PATH']}"
        self.add("libbase1", {"usr/lib/libbase.so.1": "base"})
        self.add("one", {"usr/share/one/file": "one"}, depends="libbase1")
        self.add("two", {"usr/share/two/file": "two"}, depends="libbase1")

    def add(self, name, files, depends=None, links=()):
        for link, target in links:
            path = self.archive.directory / name / link
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(target)
        with mock.patch.dict(os.environ, SOURCE_DATE_EPOCH=str(PACKAGES_TIME), DPKG_DEB_COMPRESSOR_TYPE="none"):
            self.archive.add_binary("main", name, "all", files)
        if depends:
            self.edit_index(f"Package: {name}\n", f"Package: {name}\nDepends: {depends}\n")
        self.archive.publish("trixie")

    def edit_index(self, old, new):
        self.archive.indexes = {path: text.replace(old, new) for path, text in self.archive.indexes.items()}

    def root(self, name):
        return self.cache / "roots" / name

    def command(self, name, *packages, port="native", fate="stay"):
        self.root(name).parent.mkdir(parents=True, exist_ok=True)
        return ["sh", CHECKOUT / "recipes/_shared/unpack-root.sh", self.root(name), self.cache / "packages", "trixie",
                port, fate, self.keyring, "main", self.archive.url, *packages]

    def make(self, name, *packages, **options):
        self.finish(self.start(self.command(name, *packages, **options)))
        return self.root(name)

    def refusal(self, *packages):
        process = self.start(self.command("refused", *packages))
        said = process.communicate()[1]
        self.assertNotEqual(process.returncode, 0, said)
        self.assertEqual([*self.cache.glob("roots/refused"), *self.cache.glob("*/*draft")], [])
        return said

    def fetched(self):
        """The names of the files that were asked for since the last call."""
        names = sorted(Path(path).name for path, _ in self.server.requests)
        self.server.requests.clear()
        return names

    def assert_whole(self, root, *names):
        self.assertEqual({path.parent.name: path.read_text() for path in root.glob("usr/share/*/file")},
                         {name: name for name in names})
        self.assertEqual((root / "usr/lib/libbase.so.1").read_text(), "base")

    def assert_shared(self, first, second, path):
        self.assertTrue((first / path).samefile(second / path), path)

    def start_held(self, command, program, pattern):
        """Returns when `program` has run with arguments that match. It goes on once `go` has been written to."""
        held, go = self.home / "held", self.home / "go"
        os.mkfifo(go)
        stand_in = self.write(f"bin/{program}", f'#!/bin/sh\n{shutil.which(program)} "$@" || exit\n'
                                                f'case "$*" in {pattern}) touch {held}; cat {go} ;; esac\n')
        stand_in.chmod(0o755)
        process = self.start(command)
        wait_until(lambda: held.exists() or process.poll() is not None, f"{program} has run")
        held.unlink()
        stand_in.unlink()
        return process


class Growing(Roots):
    def test_a_further_package_is_all_that_is_fetched_and_stored(self):
        first = self.make("first", "one")
        self.fetched()
        second = self.make("second", "one", "two")
        self.assertEqual(self.fetched(), ["two_1_all.deb"])
        self.assert_whole(first, "one")
        self.assert_whole(second, "one", "two")
        self.assert_shared(first, second, "usr/share/one/file")
        self.assertEqual((second / "usr/share/one/file").stat().st_mtime, PACKAGES_TIME)

        self.assert_whole(self.make("third", "two"), "two")
        self.assertEqual(self.fetched(), [])

    def test_dpkg_knows_of_a_roots_own_packages(self):
        self.make("first", "one")
        database = self.make("second", "two") / "var/lib/dpkg"
        self.assertEqual(subprocess.check_output(["dpkg-query", f"--admindir={database}", "--show"], text=True),
                         "libbase1\t1\ntwo\t1\n")
        self.assertEqual((database / "info/libbase1.list").read_text(), "/usr/lib/libbase.so.1\n")

    def test_finishing_a_root_changes_no_other(self):
        own, armel = "usr/lib/gcc/arm-linux-gnueabihf/14", "usr/lib/gcc-cross/arm-linux-gnueabi/14"
        starts = ["crt1.o", "Scrt1.o", "crti.o", "crtn.o", "libc_nonshared.a"]
        replaced = ["etc/passwd", "etc/ssl/certs/ca-certificates.crt", f"{own}/libgcc.a", f"{own}/crtbegin.o",
                    *(f"usr/lib/arm-linux-gnueabihf/{name}" for name in starts)]
        self.add("old", dict.fromkeys(replaced, "old"))
        self.add("new", {"usr/share/base-passwd/passwd.master": "new",
                         "usr/share/ca-certificates/mozilla/a.crt": "new"})
        self.add("libc6-dev-armel-cross", {f"usr/arm-linux-gnueabi/lib/{name}": "new" for name in starts})
        self.add("libgcc-14-dev-armel-cross",
                 {f"{armel}/crtbegin.o": "new", f"{armel}/libgcc.a": f"!<arch>\n{'fp16.o/':48}{4:<10}`\nnew\n"})
        first = self.make("first", "old", port="armhf")
        before = contents(first)
        second = self.make("second", "old", "new", port="armv6hf")
        self.assertEqual([path for path in replaced if "new" not in (second / path).read_text()], [])
        self.assertEqual(contents(first), before)

    def test_packages_meet_as_they_would_on_a_system(self):
        self.add("early", {"bin/tool": "tool", "usr/share/real/own": ""},
                 links=[("usr/share/alias", "/usr/share/real")])
        self.add("late", {"usr/share/alias/guest": "guest", "usr/share/late": ""})
        first, second = self.make("first", "early", "late"), self.make("second", "early")
        self.assertEqual((first / "usr/bin/tool").read_text(), "tool")
        self.assertEqual((first / "usr/share/real/guest").read_text(), "guest")
        self.assertEqual(os.listdir(second / "usr/share/alias"), ["own"])

    def test_either_half_of_the_cache_can_be_deleted(self):
        first = self.make("first", "one")
        shutil.rmtree(self.cache / "packages")
        self.assert_whole(first, "one")
        self.assert_whole(self.make("second", "two"), "two")
        shutil.rmtree(self.cache / "roots")
        self.assert_whole(self.make("second", "two"), "two")

    def test_a_copy_of_the_cache_elsewhere_needs_no_mirror(self):
        self.make("first", "one", "two")
        copy = shutil.copytree(self.cache, self.home / "copy", symlinks=True)
        shutil.rmtree(self.cache)
        self.cache = copy
        self.server.files.clear()
        self.assert_whole(self.make("second", "two"), "two")


class Mirror(Roots):
    def test_a_file_that_has_gone_is_looked_up_again(self):
        self.make("first", "one")
        self.server.files["/debian/new/two.deb"] = self.server.files.pop("/debian/pool/two_1_all.deb")
        self.edit_index("pool/two_1_all.deb", "new/two.deb")
        self.archive.publish("trixie")
        self.assert_whole(self.make("second", "two"), "two")

    def test_a_package_that_has_gone_or_never_was_is_named(self):
        self.make("first", "one")
        del self.server.files["/debian/pool/two_1_all.deb"]
        self.assertRegex(self.refusal("two"), r"Failed to fetch \S+two_1_all.deb +404")
        self.assertEqual(self.refusal("three").count("Unable to locate package three"), 1)
        self.add("three", {"usr/share/three/file": "three"})
        self.assert_whole(self.make("second", "one", "three"), "one", "three")

    def test_old_lists_are_fetched_again_and_a_changed_package_is_a_new_one(self):
        first = self.make("first", "one")
        self.archive.indexes.clear()
        self.add("one", {"usr/share/one/file": "changed"})
        for path in self.cache.glob("packages/lists/*/*"):
            os.utime(path, (PACKAGES_TIME, PACKAGES_TIME))
        self.assertEqual((self.make("second", "one") / "usr/share/one/file").read_text(), "changed")
        self.assert_whole(first, "one")

    def test_what_one_key_has_vouched_for_is_not_trusted_with_another(self):
        self.make("first", "one")
        self.keyring.write_bytes(Archive(self, self.server, "/other/").key.read_bytes())
        self.assertIn("is not signed", self.refusal("one"))

    def test_a_file_that_is_not_the_signed_one_is_refused(self):
        path = "/debian/pool/one_1_all.deb"
        self.server.files[path] = self.server.files[path].replace(b"one\0", b"eno\0")
        self.assertIn("Hash Sum mismatch", self.refusal("one"))

    def test_the_package_of_a_file_is_found_in_the_signed_index(self):
        self.add("libc6", {"usr/lib/libc.so.6": ""})
        contents_file = "main/Contents-all"
        self.archive.add(contents_file, "usr/include/deep/yaml.h    libdevel/libother-dev\n"
                                        "usr/include/yaml.h    libdevel/libyaml-longer-dev,libdevel/libyaml-dev\n"
                                        "usr/share/doc/yaml.h    doc/yaml-dev\nusr/include/tool.h    devel/tool")
        self.archive.publish("trixie")
        root = self.make("root", "libc6")

        def find(pattern, status=0):
            self.finish(self.start(["sh", CHECKOUT / "recipes/_shared/find-package.sh", "answer",
                                    self.cache / "packages", root, self.keyring, pattern]), status)
            return status or (self.home / "answer").read_text()

        served = f"/debian/dists/trixie/{contents_file}"
        signed, self.server.files[served] = self.server.files[served], b"usr/include/yaml.h    a/forged-dev\n"
        find(r"usr/include/yaml\.h", status=100)
        self.server.files[served] = signed
        self.assertEqual(find(r"usr/include/([^/]*/)?yaml\.h"), "libyaml-dev\n")
        self.server.close()
        self.assertEqual(find(r"usr/include/tool\.h"), "")


class Accidents(Roots):
    def test_two_at_once_fetch_each_package_once(self):
        first = self.start_held(self.command("first", "one"), "dpkg-deb", "--vextract*one*")
        others = [self.start(self.command("first", "one")), self.start(self.command("second", "one", "two"))]

        def waits(process):
            waiting = re.findall(r"-> FLOCK +\S+ +\S+ +(\d+)", Path("/proc/locks").read_text())
            return set(map(int, waiting)) & set(process_tree(process.pid))

        wait_until(lambda: all(map(waits, others)), "the others wait for their turn")
        self.write("go", "")
        for process in (first, *others):
            self.finish(process)
        self.assert_whole(self.root("first"), "one")
        self.assert_whole(self.root("second"), "one", "two")
        self.assertEqual([name for name in self.fetched() if name.endswith(".deb")],
                         ["libbase1_1_all.deb", "one_1_all.deb", "two_1_all.deb"])

    def test_what_a_power_cut_has_torn_is_not_trusted(self):
        for program, pattern in (("sync", "*lists"), ("dpkg-deb", "--vextract*one*"), ("sync", "*new"),
                                 ("sync", "*root.draft")):
            with self.subTest(pattern):
                self.cache = self.home / pattern.replace("*", "_")
                process = self.start_held(self.command("first", "one"), program, pattern)
                tree = process_tree(process.pid)
                kill_tree(process.pid)
                wait_until(lambda: not any(map(is_alive, tree)), "every process has gone")
                (self.home / "go").unlink()
                self.assertFalse(self.root("first").exists())
                for path in self.cache.glob("*/*draft/**/*"):
                    if path.is_file() and path.stat().st_nlink == 1:
                        path.write_text("")
                self.assert_whole(self.make("second", "one", "two"), "one", "two")
                self.assertEqual(list(self.cache.glob("*/*draft")), [])

    def test_a_full_disk_is_named_and_nothing_of_the_package_is_kept(self):
        self.add("large", {"usr/share/large": "x" * (3 << 20)})
        command = self.command("first", "large")
        script = 'mount -t tmpfs -o size=5M none "$4"; ! "$@"; find "$4" -name "large*"'
        (self.cache / "packages").mkdir()
        ended = self.finish(self.start(self.with_own_mounts(script, command)))
        self.assertIn("No space left on device", ended.stderr)
        self.assertNotIn("/packages/", ended.stdout)
        self.assertEqual(os.listdir(self.cache / "roots"), [])

    def test_packages_on_another_file_system_are_copied(self):
        command = self.command("first", "one")
        (self.cache / "packages").mkdir()
        self.finish(self.start(self.with_own_mounts('mount -t tmpfs none "$4"; "$@"', command)))
        self.assert_whole(self.root("first"), "one")
        self.assertEqual((self.root("first") / "usr/share/one/file").stat().st_mtime, PACKAGES_TIME)


class Moved(Roots):
    """The archive has this machine's patchelf and C library."""

    def setUp(self):
        super().setUp()
        self.need("patchelf", "gcc")
        self.cache = self.home / "cache"
        patchelf = shutil.which("patchelf")
        libraries = re.findall(r"(/\S+) \(0x", subprocess.check_output(["ldd", patchelf], text=True))
        self.add_copies("libc6", f"usr/lib/{sysconfig.get_config_var('MULTIARCH')}", *libraries)
        self.add_copies("patchelf", "usr/bin", patchelf)

    def add_copies(self, name, directory, *files):
        target = self.archive.directory / name / directory
        target.mkdir(parents=True)
        for file in files:
            shutil.copy(file, target)
        self.add(name, {})

    def compile(self, name, source, *options):
        subprocess.run(["gcc", "-xc", "-", "-o", name, *options], input=source, text=True, cwd=self.home, check=True)
        return self.home / name

    def test_shared_programs_run_on_the_root_that_they_lie_in(self):
        self.add_copies("libtop", "usr/lib", self.compile("libtop.so", "int top;", "-shared"))
        self.add_copies("libown", "usr/lib/own", self.compile("libown.so", "int own;", "-shared"))
        source = ('#include <stdio.h>\nint main(void) { FILE *maps = fopen("/proc/self/maps", "r");\n'
                  "for (int c; (c = getc(maps)) != EOF;) putchar(c); }")
        self.add_copies("python3", "usr/bin", self.compile("python3", source, "-Wl,--no-as-needed,-rpath=/usr/lib/own",
                                                           "-L.", "-ltop", "-lown"))
        script = self.write("script", "#!/usr/bin/python3\n")
        script.chmod(0o755)
        self.add_copies("script", "usr/bin", script)
        packages = ["libc6", "patchelf", "libtop", "libown", "python3"]
        first = self.make("first", *packages, "script", fate="move")
        shutil.rmtree(self.cache / "roots")
        second = self.make("second", *packages, fate="move")
        self.make("first", *packages, "script", "one", fate="move")
        self.assert_shared(first, second, "usr/bin/python3")
        shutil.rmtree(self.cache / "packages")

        for root, program in ((first, "script"), (second, "python3")):
            mapped = set(re.findall(r" (/\S+)$", subprocess.check_output(root / "usr/bin" / program, text=True), re.M))
            (loader,) = self.cache.glob("roots/loaders/*")
            self.assertEqual(loader.read_bytes(), (root / "loader").read_bytes())
            own = ["usr/bin/python3", "usr/lib/libtop.so", "usr/lib/own/libown.so", "libraries/libc.so.6"]
            self.assertEqual(mapped, {str(loader), *(str((root / name).resolve()) for name in own)})

    def test_a_root_that_is_entered_keeps_its_programs_as_they_were(self):
        self.make("moved", "libc6", "patchelf", fate="move")
        self.assertEqual((self.make("entered", "patchelf") / "usr/bin/patchelf").read_bytes(),
                         Path(shutil.which("patchelf")).read_bytes())
