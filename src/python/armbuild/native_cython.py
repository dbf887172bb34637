"""Has this machine's Python do the work of a `cythonize` in an emulated setup.py, which is ten times faster."""

import pickle
import platform
import subprocess
import sys
import types
from importlib import import_module, util
from typing import Any

# Cython's output suits every machine, unless a source asks for the machine's name.
IN_THE_OTHER = """import pickle, platform, sys
sys.path[:0], uname, settings, call = pickle.load(sys.stdin.buffer)
platform.uname = lambda: uname
from Cython.Compiler import Main, Options
vars(Options).update(settings)
words, named = pickle.loads(call)
sys.exit(bool(Main.compile_single(*words, **named).num_errors))"""


def take_over(native_python: str) -> None:
    if not util.find_spec("Cython"):
        return
    main, options = import_module("Cython.Compiler.Main"), import_module("Cython.Compiler.Options")
    emulated = main.compile_single

    def compile_single(*words: Any, **named: Any) -> Any:
        settings = {name: value for name, value in vars(options).items()
                    if name == "_directive_defaults" or isinstance(value, (bool, int, str)) and name[0] != "_"}
        own_path = [folder for folder in sys.path if "/lib/python3" not in folder]
        try:
            work = pickle.dumps((own_path, tuple(platform.uname()), settings, pickle.dumps((words, named))))
        except (pickle.PicklingError, AttributeError, TypeError):
            work = b""
        # A fault of the source's shows again here, as the exception that the project expects.
        if not work or subprocess.run([native_python, "-c", IN_THE_OTHER], input=work).returncode:
            return emulated(*words, **named)
        return types.SimpleNamespace(num_errors=0, get_generated_source_files=list)

    setattr(main, "compile_single", compile_single)
