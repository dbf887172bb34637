"""Slow tier: a private Debian. Needs root or sudo, and a Debian mirror."""

from pathlib import Path

from support import ProjectTest, is_alive, process_tree, wait_until


def mounts_of(pid):
    try:
        return Path(f"/proc/{pid}/mounts").read_text()
    except OSError:
        return ""


class PrivateRoot(ProjectTest):
    def test_a_project_is_built_in_a_root_whose_making_was_killed(self):
        self.project(1, extra="install(FILES /etc/debian_version DESTINATION . RENAME release)")
        del self.environment["CMAKE_C_COMPILER_LAUNCHER"]  # it is outside the root
        command = self.command("--system", "debian:trixie")
        driver = self.start(command)
        wait_until(lambda: any(".partial/proc" in mounts_of(pid) for pid in process_tree(driver.pid)),
                   "the bootstrap has mounted something")
        tree = process_tree(driver.pid)
        driver.kill()
        wait_until(lambda: not any(map(is_alive, tree)), "every process has gone")
        self.assertNotIn(str(self.home), mounts_of("self"))

        self.finish(self.start(command))
        self.assertNotIn(str(self.home), mounts_of("self"))
        self.assertEqual((self.home / "out/release").read_text().split(".")[0], "13")
