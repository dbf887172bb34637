"""armbuild as a .deb, and as an archive that brings its own libraries."""

import gzip
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
from email.utils import formatdate
from pathlib import Path
from typing import NamedTuple

from cross import CHECKOUT, install_tree
from foreign_root import unpack_root
from host import call
from machines import cache_directory

RUN = CHECKOUT / "src/python/run.py"
LIBRARIES = "gcc,libc6-dev,libyaml-dev,libcjson-dev,nettle-dev,libcurl4-openssl-dev,libgit2-dev,libarchive-dev"


class Port(NamedTuple):
    triplet: str
    machine: str
    loader: str
    float_abi: str = "hard"


PORTS = {
    "amd64": Port("x86_64-linux-gnu", "x86_64", "ld-linux-x86-64.so.2"),
    "arm64": Port("aarch64-linux-gnu", "aarch64", "ld-linux-aarch64.so.1"),
    "armhf": Port("arm-linux-gnueabihf", "armv7l", "ld-linux-armhf.so.3"),
    # ARMv5 and soft-float, so it runs on every 32-bit board.
    "armel": Port("arm-linux-gnueabi", "armv5tel", "ld-linux.so.3", "soft"),
}

CONTROL = """Package: armbuild
Version: {version}
Architecture: {architecture}
Maintainer: {maintainer}
Installed-Size: {size_kib}
Depends: {depends}, cmake, ninja-build, patch, ca-certificates
Recommends: g++, clang, lld, python3-venv, python3-pyelftools, dpkg-dev, mmdebstrap, bubblewrap,
 ccache, openssh-client
Section: devel
Priority: optional
Description: compiles PyTorch for ARM boards with little memory
 It runs a project's own CMake build, starts each file only when there is
 memory for it, and carries on after a kill or a power cut.
"""
OVERRIDES = """# It also runs inside private roots, which have another C library.
armbuild: statically-linked-binary [usr/libexec/armbuild/armbuild-job]
"""
FLOAT_ABI_OFFSET, FLOAT_ABI_BITS = 37, 0x06  # in the e_flags of a 32-bit ARM file
WRAPPER = """#!/bin/sh
ARMBUILD_WRAPPER=$(readlink -f "$0")
export ARMBUILD_WRAPPER
top=${{ARMBUILD_WRAPPER%/*/*}}
exec "$top/lib/{loader}" --library-path "$top/lib" "$top/libexec/armbuild/armbuild" "$@"
"""


def version() -> str:
    return str(re.findall(r'#define ARMBUILD_VERSION "(.*)"', (CHECKOUT / "src/cli/main.c").read_text())[0])


def sysroot(suite: str, architecture: str) -> Path:
    root = cache_directory() / "sysroots" / f"{suite}-{architecture}"
    unpack_root(root, suite, architecture, LIBRARIES)
    return root


def compile_for(suite: str, architecture: str) -> Path:
    triplet = PORTS[architecture].triplet
    flags = f"--target={triplet}" + (" -march=armv5te -mfloat-abi=soft" if architecture == "armel" else "")
    return install_tree(sysroot(suite, architecture), triplet, flags,
                        cache_directory() / "builds" / f"{suite}-{architecture}", "install", "PREFIX=/usr",
                        "CFLAGS=-O2 -fstack-protector-strong -D_FORTIFY_SOURCE=2",
                        "LDFLAGS=-fuse-ld=lld -s -Wl,-z,now -Wl,-z,max-page-size=65536")


def read_elf(option: str, program: Path) -> str:
    return subprocess.check_output(["readelf", option, program], text=True)


def copy_libraries(program: Path, root: Path, port: Port, directory: Path) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    for name in [port.loader, *re.findall(r"\(NEEDED\).*\[(.+)\]", read_elf("--dynamic", program))]:
        if not (directory / name).exists():
            shutil.copy(root / "usr/lib" / port.triplet / name, directory / name)
            copy_libraries(directory / name, root, port, directory)


def dependencies(tree: Path, root: Path, port: Port) -> str:
    """Also checks the programs against the port."""
    program, listing = tree / "usr/bin/armbuild", tree.with_name("listing")
    listing.write_text(f"{program}\n{tree}/usr/libexec/armbuild/armbuild-job\n")
    call(sys.executable, RUN, "elf_check", listing, port.machine, port.float_abi, root, "65536", listing)
    glibc = max(map(int, re.findall(r"GLIBC_2\.(\d+)", read_elf("--version-info", program))))
    return ", ".join(f"libc6 (>= 2.{glibc})" if name == "libc6" else name for name in listing.read_text().split())


def put(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode(), 9, mtime=0) if path.suffix == ".gz" else text.encode())


def make_deb(suite: str, architecture: str, out: Path) -> Path:
    tree = compile_for(suite, architecture)
    maintainer = os.environ.get("DEBEMAIL", "armbuild packaging <packaging@armbuild.invalid>")
    for page in list(tree.glob("usr/share/man/*/*")):
        put(page.with_name(page.name + ".gz"), page.read_text())
        page.unlink()
    put(tree / "usr/share/doc/armbuild/copyright", (CHECKOUT / "LICENSE").read_text())
    put(tree / "usr/share/doc/armbuild/changelog.gz",
        f"armbuild ({version()}) {suite}; urgency=medium\n\n  * Built from the source tree.\n\n"
        f" -- {maintainer}  {formatdate(localtime=True)}\n")
    put(tree / "usr/share/lintian/overrides/armbuild", OVERRIDES)
    files = sorted(path for path in tree.rglob("*") if path.is_file())
    put(tree / "DEBIAN/md5sums",
        "".join(f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(tree)}\n" for path in files))
    put(tree / "DEBIAN/control", CONTROL.format(
        version=version(), architecture=architecture, maintainer=maintainer,
        size_kib=sum(path.stat().st_size // 1024 + 1 for path in files),
        depends=dependencies(tree, sysroot(suite, architecture), PORTS[architecture])))
    deb = out / f"armbuild_{version()}_{architecture}.deb"
    call("dpkg-deb", "--root-owner-group", "--build", tree, deb)
    return deb


def suit_both_float_abis(library: Path) -> None:
    """The hook is loaded by the system's programs, whose loader refuses the other ABI's mark. It passes no float."""
    content = bytearray(library.read_bytes())
    content[FLOAT_ABI_OFFSET] &= ~FLOAT_ABI_BITS
    library.write_bytes(content)


def make_archive(suite: str, architecture: str, out: Path) -> Path:
    top, root, port = compile_for(suite, architecture) / "usr", sysroot(suite, architecture), PORTS[architecture]
    program = (top / "bin/armbuild").rename(top / "libexec/armbuild/armbuild")
    copy_libraries(program, root, port, top / "lib")
    if architecture == "armel":
        suit_both_float_abis(top / "libexec/armbuild/armbuild-hook.so")
    put(top / "bin/armbuild", WRAPPER.format(loader=port.loader))
    (top / "bin/armbuild").chmod(0o755)
    shutil.copy(CHECKOUT / "LICENSE", top)
    bundled = {path.name for path in (top / "lib").iterdir()}
    for listing in root.glob("var/lib/dpkg/info/*.list"):
        notice = root / "usr/share/doc" / listing.stem / "copyright"
        if notice.exists() and bundled & {line.rsplit("/", 1)[-1] for line in listing.read_text().splitlines()}:
            put(top / "share/licences" / listing.stem, notice.read_text())
    name = f"armbuild-{version()}-{'aarch64' if architecture == 'arm64' else 'arm32'}"
    with tarfile.open(out / f"{name}.tar.gz", "w:gz") as archive:
        archive.add(top, name)
    return out / f"{name}.tar.gz"


def make_all(suite: str, out: Path) -> dict[str, Path]:
    os.umask(0o022)
    out.mkdir(parents=True, exist_ok=True)
    return {**{f"{name} deb": make_deb(suite, name, out) for name in ("amd64", "arm64", "armhf")},
            **{f"{name} archive": make_archive(suite, name, out) for name in ("arm64", "armel")}}
