"""The board's programs and folders, as a setup.py meets them in a cross build."""

import os
import subprocess
from unittest import mock

from scratch import ScratchTest

from armbuild import board_paths


class ConfigPrograms(ScratchTest):
    def test_one_names_the_boards_folders_and_keeps_its_words_when_it_fails(self):
        script = "#!/bin/sh\necho -I/usr/include/x /usr/lib /opt/usr/lib\nexit $1\n"
        self.write("root/usr/bin/x-config", script).chmod(0o755)
        with mock.patch.dict(os.environ):
            board_paths.offer_config_programs(self.home / "bin", str(self.home / "root"))
        for status in (0, 3):
            ended = subprocess.run([self.home / "bin/x-config", str(status)], capture_output=True, text=True)
            self.assertEqual((ended.stdout.replace(str(self.home), ""), ended.returncode),
                             ("-I/root/usr/include/x /root/usr/lib /opt/usr/lib\n", status))
