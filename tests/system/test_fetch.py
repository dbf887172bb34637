"""Archives and git repositories, from servers that drop, stall, redirect and lie."""

import hashlib
import random
import shutil
import zipfile

from servers import Server, tarball
from support import ARMBUILD, ArmbuildTest, wait_until

FILES = {"CMakeLists.txt": "project(x NONE)\n", "noise": random.Random(1).randbytes(300_000)}
ARCHIVE = tarball(FILES)
SHA256 = hashlib.sha256(ARCHIVE).hexdigest()


class FetchTest(ArmbuildTest):
    recipe = "cmake"

    def setUp(self):
        super().setUp()
        self.server = Server(self)
        self.source = self.home / "work/source"

    def command(self, source, *options):
        return [ARMBUILD, "build", self.recipe, "--source", source, "--workdir", "work", "--swap", "off",
                "--until", "prepare", *options]

    def fetch(self, source, *options, status=0):
        return self.finish(self.start(self.command(source, *options)), status).stderr

    def forget_work(self):
        shutil.rmtree(self.home / "work")


class Archives(FetchTest):
    def setUp(self):
        super().setUp()
        self.server.files["/x.tar.gz"] = ARCHIVE
        self.url = self.server.url + "/x.tar.gz"

    def assert_arrived(self, files=FILES):
        self.assertEqual((self.source / "noise").read_bytes(), files["noise"])

    def ranges(self):
        return [wanted for path, wanted in self.server.requests if path == "/x.tar.gz"]

    def kill_half_way(self):
        self.server.tricks["/x.tar.gz"] = ["stall"]
        driver = self.start(self.command(self.url))
        wait_until(lambda: any(part.stat().st_size == len(ARCHIVE) // 2 for part in self.home.rglob("*.part")),
                   "half has arrived")
        self.end(driver)

    def test_a_busy_server_is_given_the_time_that_it_asks_for(self):
        self.server.tricks["/x.tar.gz"] = ["busy"]
        self.assertIn("HTTP status 429; trying again in 1s, as it asks", self.fetch(self.url))
        self.assert_arrived()

    def test_it_carries_on_through_redirects_errors_drops_and_stalls(self):
        self.environment["ARMBUILD_STALL_SECONDS"] = "1"
        self.server.files["/moved"] = "/x.tar.gz"
        self.server.tricks["/x.tar.gz"] = [503, "drop", "stall"]
        self.fetch(self.server.url + "/moved", "--sha256", SHA256.upper())
        self.assert_arrived()
        half = len(ARCHIVE) // 2
        self.assertEqual(self.ranges(), [None, None, f"bytes={half}-", f"bytes={half + (len(ARCHIVE) - half) // 2}-"])

    def test_it_carries_on_after_a_restart(self):
        self.kill_half_way()
        self.fetch(self.url)
        self.assert_arrived()
        self.assertEqual(self.ranges(), [None, f"bytes={len(ARCHIVE) // 2}-"])

    def test_a_file_that_changed_meanwhile_is_not_pieced_together(self):
        self.kill_half_way()
        files = {**FILES, "noise": random.Random(2).randbytes(300_000)}
        self.server.files["/x.tar.gz"] = tarball(files)
        self.fetch(self.url)
        self.assert_arrived(files)

    def test_a_part_that_is_already_whole_is_taken(self):
        self.kill_half_way()
        next(self.home.rglob("*.part")).write_bytes(ARCHIVE)
        self.fetch(self.url)
        self.assert_arrived()
        self.assertEqual(len(self.ranges()), 2)

    def test_a_server_that_lies_about_ranges_does_no_harm(self):
        for trick, options in (("ignore range", ()), ("wrong range", ()), ("wrong bytes", ("--sha256", SHA256))):
            with self.subTest(trick):
                self.server.tricks["/x.tar.gz"] = ["drop", trick]
                self.fetch(self.url, *options)
                self.assert_arrived()
                self.forget_work()
                shutil.rmtree(self.home / ".cache")

    def test_what_arrived_instead_is_named_and_nothing_is_built(self):
        self.server.files["/login"] = b"<!DOCTYPE html><html><title>Hotel \x1b Wi-Fi</title></html>"
        self.assertIn("an HTML page titled 'Hotel   Wi-Fi'", self.fetch(self.server.url + "/login", status=1))
        self.assertIn("HTTP status 404", self.fetch(self.server.url + "/none", status=2))
        self.assertIn(f"with the SHA-256 {SHA256}", self.fetch(self.url, "--sha256", "0" * 64, status=1))
        self.server.files["/short"] = ARCHIVE[:-20000]
        self.assertIn("is damaged", self.fetch(self.server.url + "/short", status=1))
        self.assertFalse(self.source.exists())
        self.assertEqual([path for path in self.home.glob(".cache/*/*/*") if path.stat().st_size > 64], [])

    def test_the_cache_is_checked_and_serves_offline(self):
        self.fetch(self.url)
        cached = next(self.home.glob(".cache/armbuild/downloads/*.tar.gz"))
        cached.write_bytes(tarball({**FILES, "noise": "other"}))
        self.forget_work()
        self.assertIn("fails its checksum", self.fetch(self.url))
        self.assertIn("wrong checksum", self.fetch(self.url, "--sha256", "0" * 64, status=1))
        self.server.close()
        self.forget_work()
        self.fetch(self.url, "--sha256", SHA256)
        self.assert_arrived()

    def test_a_proxy_is_used_and_a_password_is_not_shown(self):
        self.environment["http_proxy"] = self.server.url
        self.assertNotIn("secret", self.fetch("http://me:secret@source.invalid/x.tar.gz"))
        self.assertEqual(self.server.requests, [("http://source.invalid/x.tar.gz", None)])

    def test_entries_that_leave_the_tree_are_refused(self):
        outside = self.home / "outside"
        outside.mkdir()
        for archive in (tarball({"../../../../outside/x": ""}), tarball({f"{outside}/x": ""}, top=""),
                        tarball({"link/x": ""}, links=[("link", str(outside))]),
                        tarball(FILES, links=[("link", "../..")]),
                        tarball(FILES, links=[("a/up", ".."), ("link", "a/up/..")])):
            (self.home / "bad.tar.gz").write_bytes(archive)
            self.assertIn("is refused", self.fetch("bad.tar.gz", status=1))
        self.assertEqual(list(outside.iterdir()), [])
        self.assertFalse(self.source.exists())

    def test_a_zip_from_a_mac_is_a_source_too(self):
        with zipfile.ZipFile(self.home / "my source.zip", "w") as archive:
            for name, data in {**FILES, "größe.txt": "1"}.items():
                archive.writestr(zipfile.ZipInfo(f"project/{name}"), data)
            archive.writestr(zipfile.ZipInfo("__MACOSX/project/._noise"), "")
        self.fetch("my source.zip")
        self.assert_arrived()
        self.assertTrue((self.source / "größe.txt").exists())


RECIPE = """
description: with submodules
product: tree
package: [[cmake, --install, $build]]
features: {extra: {description: d, default: no, submodules: [third/extra]}}
"""


class Git(FetchTest):
    recipe = "./mine"

    def setUp(self):
        super().setUp()
        self.need("git")
        self.write("mine/recipe.yaml", RECIPE)
        server = self.server
        inner = server.commit("inner", {"name": "inner"})
        server.commit("inner", {"name": "a later one"})
        library = server.commit("library", {"name": "library"}, [("deep/inner", "../inner", inner)])
        extra = server.commit("extra", {"name": "extra"})
        self.first = server.commit("top", {"CMakeLists.txt": "", "name": "first"}, [
            ("third/a-library", f"{server.url}/library", library), ("third/extra", "../extra", extra)])
        server.git("top", "tag", "--annotate", "--message", "v1", "v1")
        server.commit("top", {"name": "second"})
        self.url = f"git+{server.url}/top"

    def names(self):
        return sorted(path.read_text() for path in self.source.rglob("name"))

    def asked(self):
        """The repositories, since the last call."""
        names = {path.split("/")[1] for path, _ in self.server.requests}
        self.server.requests.clear()
        return names

    def test_a_tag_a_branch_or_a_commit(self):
        for ending, name in (("#v1", "first"), ("#main", "second"), ("", "second"), (f"#{self.first}", "first"),
                             (f"#{self.first[:9]}", "first")):
            with self.subTest(ending):
                shutil.rmtree(self.home / ".cache", ignore_errors=True)
                self.fetch(self.url + ending)
                self.assertEqual(self.names(), sorted([name, "inner", "library"]))
        self.assertIn("no tag, branch or commit 'v9'", self.fetch(self.url + "#v9", status=2))
        self.assertIn("404", self.fetch(self.url + "-none", status=2))

    def test_only_the_submodules_of_enabled_features_are_fetched(self):
        self.fetch(self.url + "#v1")
        self.assertEqual(self.asked(), {"top", "library", "inner"})
        self.fetch(self.url + "#v1", "--enable", "extra")
        self.assertEqual(self.asked(), {"extra"})
        self.assertEqual(self.names(), ["extra", "first", "inner", "library"])

    def test_a_killed_fetch_resumes_at_its_submodule(self):
        self.server.tricks["/inner/git-upload-pack"] = ["stall"]
        driver = self.start(self.command(self.url + "#v1"))
        wait_until(self.server.stalled.is_set, "the last submodule is on its way")
        self.end(driver)
        self.asked()
        self.fetch(self.url + "#v1")
        self.assertEqual(self.asked(), {"inner"})
        self.assertEqual(self.names(), ["first", "inner", "library"])

    def test_a_drop_and_a_stall_are_tried_again(self):
        self.environment["ARMBUILD_STALL_SECONDS"] = "2"
        self.server.tricks["/top/git-upload-pack"] = ["drop", "stall"]
        self.assertIn("has gone silent; trying again", self.fetch(self.url + "#v1"))
        self.assertEqual(self.names(), ["first", "inner", "library"])

    def test_a_stopped_build_keeps_its_commit_and_any_other_follows_the_branch(self):
        begun = self.home / "begun"
        self.server.commit("top", {"CMakeLists.txt": f"project(x NONE)\nfile(TOUCH {begun})\n"
                                                     "execute_process(COMMAND sleep 60)\n"})
        driver = self.start(self.command(self.url + "#main")[:-2])
        wait_until(begun.exists, "it configures")
        driver.terminate()
        self.finish(driver, 75)
        self.server.commit("top", {"name": "third", "CMakeLists.txt": "message(FATAL_ERROR broken)"})
        shutil.rmtree(self.home / ".cache")
        self.fetch(self.url + "#main")
        self.assertIn("second", self.names())
        self.finish(self.start(self.command(self.url + "#main")[:-2]), 1)
        self.assertIn("third", self.names())
        self.server.commit("top", {"name": "fourth"})
        self.fetch(self.url + "#main")
        self.assertIn("fourth", self.names())
        self.assertIn("prepare: up to date", self.fetch(self.url + "#main"))

    def test_the_cache_serves_offline(self):
        self.server.commit("top", {"name": "third"})
        self.fetch(self.url + "#main")
        self.server.close()
        self.forget_work()
        self.assertIn("as it was last fetched", self.fetch(self.url + "#main"))
        self.assertEqual(self.names(), ["inner", "library", "third"])

    def test_a_submodule_may_not_name_a_local_path(self):
        self.server.commit("sly", {"CMakeLists.txt": ""}, [("x", str(self.server.git_root / "top"), self.first)])
        self.assertIn("the submodule x is refused", self.fetch(f"git+{self.server.url}/sly", status=1))
