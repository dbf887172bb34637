"""Installs wheels into the venv of the emulated Python that runs this, with nothing from the network.

usage: install_emulated.py WHEEL...
"""

import glob
import os
import runpy
import sys
import sysconfig


def main(*wheels: str) -> None:
    # A sysroot has pip only as the wheel that ensurepip would install. That wheel can be run as it is.
    sys.path += glob.glob(os.path.join(sys.base_prefix, "share/python-wheels/pip-*.whl"))
    sys.path += glob.glob(os.path.join(sysconfig.get_path("stdlib"), "ensurepip/_bundled/pip-*.whl"))
    sys.argv = ["pip", "--disable-pip-version-check", "install", "--no-cache-dir", "--no-compile", "--no-index",
                "--ignore-installed", "--no-deps", *wheels]
    runpy.run_module("pip", run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
