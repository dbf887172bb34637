"""Writes what a wheel depends on, on this machine and with no extra, and the Debian packages that have it.

`base` is left out: it is what the wheel was compiled against, and no other copy will do.
"""

from pathlib import Path

from .needs import Needs, applicable
from .wheels import plain, requirements_of


def main(wheel: str, report: str, base: str = "") -> None:
    needs = Needs()
    for requirement in applicable(requirements_of(Path(wheel))):
        needs.requirements[plain(requirement.name)] = str(requirement)
    needs.requirements.pop(plain(base), None)
    needs.write(Path(report))
