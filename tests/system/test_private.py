"""Logs and work directories are their owner's alone, and nothing else changes its mode."""

import os

from support import ProjectTest, wait_until


class Private(ProjectTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.umask, os.umask(0o022))
        self.project(1)

    def modes(self, *names):
        return [(self.home / name).stat().st_mode & 0o7777 for name in names]

    def test_new_and_existing_records_are_private_and_results_are_not(self):
        folders, files = ("work", ".local/state/armbuild"), ("work/build.log", "work/output", "kept/saved")
        self.hook("part1.c", f"umask >{self.home}/umask")
        self.build("--checkpoint", "kept/saved", "--detach")
        wait_until(lambda: self.json("status", "--workdir", "work")["state"] == "finished", "the build has finished")
        self.armbuild("stop", "--workdir", "work")
        self.assertEqual(self.modes(*folders, *files), [0o700] * 2 + [0o600] * 3)
        self.assertEqual(self.modes("out", "out/bin", "out/bin/demo", "kept", ".local/state"), [0o755] * 5)
        self.assertEqual((self.home / "umask").read_text(), "0022\n")

        for name in folders + files:
            (self.home / name).chmod(0o755 if name in folders else 0o644)
        self.build("--checkpoint", "kept/saved")
        self.assertEqual(self.modes(*folders, *files), [0o700] * 2 + [0o600] * 3)

    def test_a_directory_that_is_not_armbuilds_keeps_its_mode(self):
        mine = self.write("work/mine", "")
        self.build(status=2)
        self.assertEqual(self.modes("work"), [0o755])
        mine.unlink()
        (self.home / "work/lost+found").mkdir()
        self.build("--until", "prepare")
        self.assertEqual(self.modes("work", "work/build.log"), [0o755, 0o600])
