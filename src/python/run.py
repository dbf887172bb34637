"""usage: run.py COMMAND ARGUMENT..."""

import os
import runpy
import sys

sys.path[0] = os.path.join(os.path.dirname(os.path.abspath(__file__)), "armbuild")
del sys.argv[0]
runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
