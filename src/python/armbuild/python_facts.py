"""Prints NAME=VALUE lines about this interpreter, and the version of each named module that it has.

It imports none of the modules: NumPy alone would take a Pi Zero seconds.
"""

import glob
import importlib.util
import os
import re
import sys
import sysconfig


def version_of(module: str, origin: str) -> str:
    directory = os.path.dirname(origin)
    if origin.endswith("__init__.py"):
        directory = os.path.dirname(directory)
    for record in glob.glob(os.path.join(glob.escape(directory), module + "-*-info")):
        found = re.search(r"-([0-9.]*[0-9])", os.path.basename(record))
        if found:
            return found.group(1)
    return ""


def is_the_systems() -> bool:
    return sys.prefix == sys.base_prefix and sys.executable.startswith(("/usr/bin/", "/bin/"))


def main(*modules: str) -> None:
    print("python={}.{}.{}".format(*sys.version_info))
    print("python-bits={}".format(64 if sys.maxsize > 2**32 else 32))
    if not is_the_systems():
        print("python-uses-pip=")
    if os.path.exists(os.path.join(sysconfig.get_path("include"), "Python.h")):
        print("python-headers=")
    for module in modules:
        spec = importlib.util.find_spec(module)
        if spec and spec.origin:
            print("{}={}".format(module, version_of(module, spec.origin)))
            print("{}-directory={}".format(module, os.path.dirname(spec.origin)))
