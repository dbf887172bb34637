"""The recipes' packer of wheels."""

import os
import resource
import subprocess
import sys
import zipfile

from support import CHECKOUT, ArmbuildTest

NAME = "big-1.0-py3-none-any.whl"


class ZipWheel(ArmbuildTest):
    def test_a_library_larger_than_the_memory_is_packed_and_the_wheel_package_accepts_it(self):
        self.need_modules("wheel")
        for name in ("big-1.0.dist-info/METADATA", "big-1.0.dist-info/RECORD", "big/a, b.py", "zoo/tool"):
            self.write(f"{NAME}.tree/{name}", name)
        os.chmod(self.home / f"{NAME}.tree/zoo/tool", 0o755)
        os.truncate(self.write(f"{NAME}.tree/big/library.so", ""), 48 << 20)
        subprocess.check_call([sys.executable, CHECKOUT / "recipes/_shared/zip_wheel.py", self.home],
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (32 << 20, 32 << 20)))
        self.assertFalse((self.home / f"{NAME}.tree").exists())
        with zipfile.ZipFile(self.home / NAME) as wheel:
            self.assertEqual(wheel.namelist(), ["big/a, b.py", "big/library.so", "zoo/tool",
                                                "big-1.0.dist-info/METADATA", "big-1.0.dist-info/RECORD"])
            self.assertEqual(wheel.getinfo("zoo/tool").external_attr >> 16, 0o100755)
        # That compares each file with its digest.
        self.finish(self.start([sys.executable, "-m", "wheel", "unpack", NAME]))
        self.assertEqual((self.home / "big-1.0/big/library.so").stat().st_size, 48 << 20)
