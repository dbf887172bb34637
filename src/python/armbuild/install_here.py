"""Has pip install wheels into the venv that runs this, which need have no pip of its own."""

import runpy
import sys

from .wheels import system_wheels


def main(*wheels: str) -> None:
    sys.path += [str(wheel) for name, wheel in system_wheels().items() if name == "pip"]
    sys.argv = ["pip", "--isolated", "--disable-pip-version-check", "install", "--no-cache-dir", "--no-index",
                "--no-deps", "--force-reinstall", *wheels]
    runpy.run_module("pip", run_name="__main__")
