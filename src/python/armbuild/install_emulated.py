"""Installs wheels into the venv of the emulated Python that runs this.

usage: install_emulated WHEEL... [-- FOLDER REQUIREMENT...]

Only a requirement that the system does not meet is looked for, in FOLDER and on the network.
"""

import os
import runpy
import sys

from .wheels import system_wheels


def pip_install(*arguments: str) -> bool:
    """In a process of its own, because pip can run only once in each."""
    child = os.fork()
    if not child:
        sys.argv = ["pip", "--disable-pip-version-check", "install", "--no-cache-dir", "--no-compile", *arguments]
        runpy.run_module("pip", run_name="__main__")
        sys.exit()
    return os.waitpid(child, 0)[1] == 0


def main(*words: str) -> None:
    sys.path += [str(wheel) for name, wheel in system_wheels().items() if name == "pip"]  # it can be run as it is
    end = words.index("--") if "--" in words else len(words)
    wheels, requirements = words[:end], words[end + 2:]
    if not pip_install("--no-index", "--ignore-installed", "--no-deps", *wheels):
        sys.exit(1)
    if requirements and not pip_install("--only-binary", ":all:", "--find-links", words[end + 1], "--", *requirements):
        sys.exit("error: the wheel cannot be checked without what it depends on; let pip reach an index that has "
                 "that. For a build, --until package gives the wheel unchecked")
