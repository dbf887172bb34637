"""Cross-compile the checkout for a guest, with the guest's own root as the sysroot."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import images
from host import require
from machines import Machine

CHECKOUT = Path(__file__).resolve().parents[2]


def make_variables(machine: Machine) -> list[str]:
    root = shlex.quote(str(machine.sysroot))
    search = f"{root}/usr/lib/{machine.triplet}/pkgconfig:{root}/usr/share/pkgconfig"
    return [
        # Without the second option, clang prefers a cross GCC's libraries on the host.
        f"CC=clang {machine.clang_flags} --sysroot={root} --gcc-toolchain={root}/usr",
        f"PKG_CONFIG=env PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR={search} PKG_CONFIG_SYSROOT_DIR={root} pkgconf",
        "LDFLAGS=-fuse-ld=lld",
        "SANITIZE=",
    ]


def cross_compile(name: str, build: Path, unit_tests: bool = False, cppflags: str = "") -> Path:
    """Build in `build`, and return an installed tree to put at the guest's /.

    With `unit_tests`, the tree also holds /usr/local/bin/unit-tests.
    """
    require("clang", "ld.lld", "make", "pkgconf")
    build = build.resolve()
    stage = build / "stage"
    if stage.exists():
        shutil.rmtree(stage)
    targets = ["install", "unit-programs"] if unit_tests else ["install"]
    subprocess.run(["make", "-s", f"-j{os.cpu_count() or 1}", f"BUILD={build}", "PREFIX=/usr/local",
                    f"DESTDIR={stage}", f"CPPFLAGS={cppflags}", *make_variables(images.ensure(name)),
                    *targets],
                   cwd=CHECKOUT, check=True)
    if unit_tests:
        shutil.copy(build / "unit-tests", stage / "usr/local/bin")
    return stage
