"""Slow tier: a private Debian and a real wheel. Needs root or sudo, and a Debian mirror."""

import json
from pathlib import Path

from support import ARMBUILD, ArmbuildTest, is_alive, process_tree, wait_until


def mounts_of(pid):
    try:
        return Path(f"/proc/{pid}/mounts").read_text()
    except OSError:
        return ""


class PrivateRoot(ArmbuildTest):
    def test_dlib_is_built_in_a_root_whose_making_was_killed(self):
        command = [ARMBUILD, "dlib", "--system", "debian:trixie", "--swap", "off", "--out", "out"]
        driver = self.start(command)
        wait_until(lambda: any(".partial/proc" in mounts_of(pid) for pid in process_tree(driver.pid)),
                   "the bootstrap has mounted something")
        tree = process_tree(driver.pid)
        driver.kill()
        wait_until(lambda: not any(map(is_alive, tree)), "every process has gone")
        self.assertNotIn(str(self.home), mounts_of("self"))

        build = self.start(command)
        print(build.communicate()[1])
        self.assertEqual(build.returncode, 0)
        self.assertNotIn(str(self.home), mounts_of("self"))
        manifest = json.loads(next(self.home.glob("out/dlib-19.24.6-*.whl.json")).read_text())
        self.assertIn("libopenblas0-pthread", manifest["run_packages"])
        self.assertEqual([name for name in manifest["run_packages"] if name.endswith("-dev")], [])
