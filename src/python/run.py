"""Runs one of armbuild's commands: the `main` of the module of that name, which is given the arguments.

usage: run.py COMMAND ARGUMENT...
"""

import importlib
import os
import sys

if __name__ == "__main__":
    # Without a place of its own, the bytecode would go into armbuild's installation.
    if not getattr(sys, "pycache_prefix", None):
        sys.dont_write_bytecode = True
    here = os.path.dirname(os.path.realpath(__file__))
    others = [folder for folder in sys.path if folder != here]
    sys.path[:] = [here, *others]
    command = importlib.import_module("armbuild." + sys.argv[1])
    sys.path[:] = others  # a project's build runs in this process too
    command.main(*sys.argv[2:])
