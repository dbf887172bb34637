"""Writes what a wheel depends on, on this machine and with no extra, and the Debian packages that have it.

What has a wheel in `out` is taken from there, so only what that needs has to come from Debian. `base` is left out: it
is what the wheel was compiled against, and no other copy will do.
"""

import json
from pathlib import Path
from typing import Optional

from .needs import Needs, applicable, own_module
from .wheels import plain, requirements_of


def earlier_result(out: Path, name: str) -> Optional[Path]:
    for wheel in (path for path in sorted(out.glob("*-*-*-*-*.whl")) if plain(path.name.split("-")[0]) == name):
        tags = own_module("packaging.tags")
        if tags.parse_tag("-".join(wheel.stem.split("-")[-3:])) & set(tags.sys_tags()):
            return wheel
    return None


def main(wheel: str, report: str, out: str, base: str = "") -> None:
    needs = Needs()
    for requirement in applicable(requirements_of(Path(wheel))):
        name = plain(requirement.name)
        beside = earlier_result(Path(out), name)
        manifest = Path(f"{beside}.json")
        if name != plain(base):
            needs.requirements[name] = str(requirement)
        if name != plain(base) and beside:
            needs.given[name] = json.loads(manifest.read_text()).get("run_packages", []) if manifest.is_file() else []
    needs.write(Path(report))
