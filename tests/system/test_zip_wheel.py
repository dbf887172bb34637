"""The recipes' packers of wheels."""

import os
import resource
import subprocess
import sys
import zipfile

from support import CHECKOUT, ArmbuildTest

NAME = "big-1.0-py3-none-any.whl"
SETUP = """from setuptools import Distribution, setup
Distribution.has_ext_modules = lambda self: True
setup(name="torch", version="1", packages=["torch"], package_data={"torch": ["lib/*.so"]})
"""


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


class Gathering(ArmbuildTest):
    def test_pytorchs_libraries_are_not_written_again_and_its_source_is_not_linked(self):
        self.need_modules("setuptools", "wheel")
        self.write("tools/build_pytorch_libs.py", "build_pytorch = None\n")
        self.write("setup.py", SETUP)
        library, source = self.write("torch/lib/libtorch_cpu.so", "code"), self.write("torch/__init__.py", "")
        self.finish(self.start([sys.executable, CHECKOUT / "recipes/pytorch/make_wheel.py", "out"]))
        (tree,) = self.home.glob("out/*.whl.tree")
        self.assertTrue(library.samefile(tree / "torch/lib/libtorch_cpu.so"))
        self.assertFalse(source.samefile(tree / "torch/__init__.py"))
