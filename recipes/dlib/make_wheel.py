"""Packs the module that CMake built. dlib's setup.py would compile it all again. Runs in the source directory.

usage: make_wheel.py MODULE_DIRECTORY OUTPUT_DIRECTORY
"""

import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path


def source_version() -> str:
    text = Path("dlib/CMakeLists.txt").read_text()
    return ".".join(re.findall(r'set\(CPACK_PACKAGE_VERSION_(?:MAJOR|MINOR|PATCH) "(\d+)"', text))


def wheel_tag() -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    platform = sysconfig.get_platform().replace("-", "_")
    # The platform is the kernel's, which on a Pi is often 64-bit under a 32-bit Python.
    if sys.maxsize < 2**32:
        platform = {"linux_aarch64": "linux_armv7l", "linux_x86_64": "linux_i686"}.get(platform, platform)
    return f"{python}-{python}-{platform}"


def main(module: Path, output: Path) -> None:
    version = source_version()
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(shutil.copytree(module, Path(scratch, "wheel")))
        info = tree / f"dlib-{version}.dist-info"
        info.mkdir()
        shutil.copy("LICENSE.txt", info)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: dlib\nVersion: {version}\nLicense: BSL-1.0\n")
        (info / "WHEEL").write_text(
            f"Wheel-Version: 1.0\nGenerator: armbuild\nRoot-Is-Purelib: false\nTag: {wheel_tag()}\n")
        subprocess.run([sys.executable, "-m", "wheel", "pack", tree, "--dest-dir", output], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
