"""Has this Python see the modules of a build, and if they are whole, no others. Each Python that it starts does too."""

import contextlib
import os
import site
import sys
from typing import Iterator, List

MODULES = "ARMBUILD_MODULES"  # a folder, with `bin` and `site`
ISOLATED = "ARMBUILD_ISOLATED"

hidden: List[str] = []


def forget_hidden() -> None:
    """A .pth file of the system's may have loaded some, and given them a say in every import."""
    tops = tuple(folder + "/" for folder in hidden)
    names = {name for name, module in sys.modules.items() if (getattr(module, "__file__", "") or "").startswith(tops)}
    sys.meta_path[:] = [finder for finder in sys.meta_path if getattr(finder, "__module__", "") not in names]
    for name in names:
        del sys.modules[name]


def enter() -> None:
    own = os.path.join(os.environ[MODULES], "site")
    others = [folder for folder in sys.path if folder != own]
    first = next((place for place, folder in enumerate(others) if folder.endswith("-packages")), len(others))
    if ISOLATED in os.environ:
        hidden.extend(others[first:])
        forget_hidden()
    sys.path[:] = others[:first]
    site.addsitedir(own)
    sys.path += [folder for folder in others[first:] if folder not in hidden]
    os.environ["PYTHONPATH"] = own


@contextlib.contextmanager
def lifted() -> Iterator[None]:
    """For armbuild's own imports."""
    sys.path += hidden
    try:
        yield
    finally:
        sys.path[:] = [folder for folder in sys.path if folder not in hidden]
        forget_hidden()


if __name__ == "sitecustomize" and MODULES in os.environ:  # as the copy among the modules
    enter()
