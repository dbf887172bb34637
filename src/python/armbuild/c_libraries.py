"""The C libraries that a project is known to need, before its build has missed one."""

import re
from pathlib import Path
from typing import Any, Dict, List

from .wheels import plain

# Those that go on without a library, do not say which file they miss, or are needed all the time. By Debian's names.
WELL_KNOWN = {
    "cffi": "libffi-dev",
    "lxml": "libxml2-dev libxslt1-dev zlib1g-dev",
    "pillow": "libfreetype-dev libjpeg-dev liblcms2-dev libopenjp2-7-dev libtiff-dev libwebp-dev zlib1g-dev",
    "pycurl": "libcurl4-openssl-dev libssl-dev",
    "pynacl": "libsodium-dev",
    "pyyaml": "libyaml-dev",
    "pyzmq": "libzmq3-dev",
    "python-prctl": "libcap-dev",
}
# In a cross build. Its own copy of the library would run its tests on this machine.
TAKES_THE_SYSTEMS = {"pynacl": {"SODIUM_INSTALL": "system"}}


def project_name(pyproject: Dict[str, Any]) -> str:
    """Empty where only its setup.py knows."""
    name = pyproject.get("project", {}).get("name")
    if not name and Path("PKG-INFO").is_file():
        name = next(iter(re.findall(r"^Name: (\S+)", Path("PKG-INFO").read_text(errors="replace"), re.M)), "")
    return plain(name or "")


def well_known_packages(pyproject: Dict[str, Any]) -> List[str]:
    return WELL_KNOWN.get(project_name(pyproject), "").split()


def well_known_switches(pyproject: Dict[str, Any]) -> Dict[str, str]:
    return TAKES_THE_SYSTEMS.get(project_name(pyproject), {})


def external_libraries(pyproject: Dict[str, Any]) -> List[str]:
    """Those of PEP 725's table, as in "dep:generic/libffi@>=3", each without its "lib"."""
    lines = pyproject.get("external", {}).get("host-requires", [])
    return [name for line in lines for name in re.findall(r"^(?:dep|pkg):generic/(?:lib)?(\w[\w.+-]*)", str(line))]
