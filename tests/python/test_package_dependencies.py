"""dependency_wheels, with a root and an index of a few files each."""

import socket
import zipfile

from scratch import ScratchTest

SITE = "root/usr/lib/python3/dist-packages"


class Gathering(ScratchTest):
    def install(self, name, version, *requires, file="__init__.py"):
        lines = "".join(f"Requires-Dist: {line}\n" for line in requires)
        self.write(f"{SITE}/{name}-{version}.dist-info/METADATA", f"Name: {name}\nVersion: {version}\n{lines}")
        self.write(f"{SITE}/{name}/{file}")

    def offer(self, name, version, *requires):
        self.wheel(name, version, *requires, folder="index")

    def gather(self, *requires, **variables):
        """NAME-VERSION of each wheel but pip's, and what was missing."""
        (self.home / "out").mkdir()
        self.said = self.command("dependency_wheels", "out", "report", "armv6l", "root", "",
                                 self.wheel("own", "1", *requires),
                                 **variables or {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "index"}).stdout
        names = {path.name.split("-py")[0] for path in self.home.glob("out/*")}
        (pip,) = (name for name in names if name.startswith("pip-"))
        return sorted(names - {pip}), (self.home / "report").read_text().split()

    def test_what_the_system_has_is_packed_whole_without_asking_pip(self):
        self.install("top", "1", "low", "own", "absent; platform_machine != 'armv6l'")
        self.install("low", "2", "top")
        self.write(f"{SITE}/low/__pycache__/old.pyc")
        self.assertEqual(self.gather("top"), (["low-2", "top-1"], []))
        self.assertEqual(self.said, "")
        self.command("wheel_check", "out/low-2-py3-none-any.whl")
        with zipfile.ZipFile(self.home / "out/low-2-py3-none-any.whl") as wheel:
            self.assertEqual([name for name in wheel.namelist() if "-info/" not in name], ["low/__init__.py"])

    def test_an_extra_counts_although_its_package_was_asked_for_before(self):
        self.install("low", "1", "more; extra == 'all'")
        self.install("top", "1", "low[all]")
        self.install("more", "1")
        self.assertEqual(self.gather("low", "top"), (["low-1", "more-1", "top-1"], []))

    def test_pip_finds_versions_that_go_together_by_the_boards_markers(self):
        self.install("checked", "1")
        self.offer("checked", "2")
        self.offer("top", "2", "checked>=2")
        self.offer("top", "1", "checked", "low<2; platform_machine == 'armv6l'", "absent; platform_machine != 'armv6l'")
        self.offer("low", "1")
        self.offer("low", "2")
        self.assertEqual(self.gather("checked", "low", "top"), (["checked-1", "low-1", "top-1"], []))

    def test_a_compiled_package_that_only_apt_has_does_not_hold_up_its_users(self):
        self.install("fast", "3", file="core.so")
        self.offer("top", "2", "fast>=3")
        self.offer("top", "1")
        self.assertEqual(self.gather("fast", "top"), (["top-2"], ["fast"]))

    def test_where_pip_cannot_resolve_all_the_rest_still_comes(self):
        self.offer("top", "1", "low", "absent")
        self.offer("low", "1")
        self.assertEqual(self.gather("top"), (["low-1", "top-1"], ["absent"]))

    def test_an_index_that_is_silent_is_given_up(self):
        self.install("low", "1")
        with socket.create_server(("127.0.0.1", 0)) as server:
            index = f"http://127.0.0.1:{server.getsockname()[1]}/"
            self.assertEqual(self.gather("low", "one", "two", PIP_INDEX_URL=index, PIP_TIMEOUT="0.2"),
                             (["low-1"], ["one", "two"]))
