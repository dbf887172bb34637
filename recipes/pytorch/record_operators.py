"""Runs a script with any whole PyTorch 2.6, and prints the operators that it used, for a selective build.

usage: record_operators.py SCRIPT [ARGUMENT...]

Operators call each other, so those count too. What the script prints goes to standard error.
"""

import os
import runpy
import sys
from typing import List, Set

import torch


def is_selectable(event: str) -> bool:
    return event.startswith("aten::") and hasattr(torch.ops.aten, event[6:])


def record(command: List[str]) -> Set[str]:
    sys.argv, sys.path[0] = command, os.path.dirname(os.path.abspath(command[0]))
    # The board's build has neither, and would take other paths.
    torch.backends.mkldnn.enabled = False
    with torch.backends.nnpack.flags(enabled=False), torch.autograd.profiler.profile() as profile:
        try:
            runpy.run_path(command[0], run_name="__main__")
        except SystemExit as ending:
            if ending.code:
                raise
    return {name[6:] for name in {event.name for event in profile.function_events} if is_selectable(name)}


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with os.fdopen(os.dup(1), "w") as result:
        os.dup2(2, 1)
        print(",".join(sorted(record(sys.argv[1:]))), file=result)


if __name__ == "__main__":
    main()
