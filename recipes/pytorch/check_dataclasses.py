"""Says how to get the module dataclasses, if this Python lacks it."""

import importlib.util
import sys

if not importlib.util.find_spec("dataclasses"):
    print(f"this Python has no dataclasses; get it with `{sys.executable} -m pip install dataclasses`")
    sys.exit(1)
