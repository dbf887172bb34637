"""Gets cargo ready for a project of maturin's or setuptools-rust's. Cargo and rustc are always this machine's."""

import fcntl
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from importlib import import_module, util
from pathlib import Path
from typing import List, Optional

from .back_end import BackEnd, is_cross, put_first, words
from .needs import Needs

# By the machine and the end of GCC's triplet. Each assumes the plainest CPU of its kind, so ARMv7's has no NEON.
TARGETS = {
    "aarch64 gnu": "aarch64-unknown-linux-gnu",
    "armv7l gnueabihf": "armv7-unknown-linux-gnueabihf",
    "armv6l gnueabihf": "arm-unknown-linux-gnueabihf",
    **{f"{machine} gnueabi": "armv5te-unknown-linux-gnueabi" for machine in ("armv5tel", "armv6l", "armv7l")},
    "i686 gnu": "i686-unknown-linux-gnu",
    "x86_64 gnu": "x86_64-unknown-linux-gnu",
}
NOT_IN_DEBIAN = TARGETS["armv6l gnueabihf"]
# These have a far newer Rust beside their own, for their web browsers.
SUITES_WITH_WEB = ("bookworm", "trixie")
# Crates look for each of these with the target's name after it. Without that it would also hold for build scripts.
FOR_THE_TARGET = ("CC", "CXX", "CFLAGS", "CXXFLAGS", "AR", "RANLIB", "PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR",
                  "PKG_CONFIG_SYSROOT_DIR")
NOT_FOR_CARGO = FOR_THE_TARGET + ("CPPFLAGS", "LDFLAGS", "CMAKE_TOOLCHAIN_FILE")
NO_DOWNLOADED_RUST = {"MATURIN_NO_INSTALL_RUST": "1"}
# A project's link-time optimisation needs the bitcode.
STD_FLAGS = "-Cembed-bitcode=yes"
# Cargo names no target for a build script or a macro. "native" would be this machine's CPU.
RUSTC_SCRIPT = """case " $* " in *" --target"[" ="]"{target} "*)
    case "$*" in *target-cpu=native*) set -- "$@" -Ctarget-cpu=generic ;; esac
    set -- "$@" {flags} ;;
esac
exec {compiler} "$@"
"""


def is_used(back_end: BackEnd) -> bool:
    requires = back_end.pyproject.get("build-system", {}).get("requires", [])
    if any(re.match(r"(?i)\s*(maturin|setuptools[-_.]rust)(?![\w.-])", str(line)) for line in requires):
        return True
    setup = Path("setup.py")
    return setup.is_file() and bool(re.search(rb"(?m)^\s*(from|import) setuptools_rust\b", setup.read_bytes()))


def rust_target() -> Optional[str]:
    return TARGETS.get(os.environ["ARMBUILD_MACHINE"] + " " + os.environ["ARMBUILD_TRIPLET"].split("-")[-1])


def is_in_a_root() -> bool:
    return os.environ.get("HOME") == os.environ.get("TMPDIR", "")


def package(back_end: BackEnd, pattern: str) -> str:
    """Debian's name. The native Python lies in the compilers' system, whether or not that is at /."""
    release = Path(back_end.native_python).parent.parent / "lib/os-release"
    suites = re.findall(r"(?m)^VERSION_CODENAME=(\w+)", release.read_text() if release.is_file() else "")
    return pattern.format("-web" if suites and suites[0] in SUITES_WITH_WEB else "")


def rustc(*arguments: str) -> str:
    """Empty if it fails."""
    ended = subprocess.run([os.environ.get("RUSTC", "rustc"), *arguments], stdin=subprocess.DEVNULL,
                           stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    return "" if ended.returncode else os.fsdecode(ended.stdout).strip()


def ready_std(target: str) -> Optional[str]:
    """A sysroot with a std that this very compiler has made: its own, or the board's system."""
    for sysroot in (rustc("--print=sysroot"), os.environ["ARMBUILD_SYSROOT"] + "/usr"):
        # Only a compile shows whose it is. Asked in this way, the compiler writes no file.
        if any(Path(sysroot, "lib/rustlib", target).glob("lib/libstd-*.rlib")) and rustc(
                "-", "--crate-type=lib", "--emit=asm=/dev/stdout", f"--target={target}", f"--sysroot={sysroot}"):
            return sysroot
    return None


def add_needs(back_end: BackEnd, needs: Needs) -> None:
    os.environ.update(NO_DOWNLOADED_RUST)
    target, has_cargo = rust_target() if is_cross() else None, shutil.which("cargo")
    if not has_cargo:
        needs.tools += [package(back_end, "cargo{}"), package(back_end, "rustc{}")]
    if not target:
        return
    if not has_cargo and target != NOT_IN_DEBIAN:
        needs.optional.append(package(back_end, "libstd-rust{}-dev"))
    elif not has_cargo or not ready_std(target):
        needs.tools.append(package(back_end, "rust{}-src"))


def compile_std(library: Path, target: str, scratch: Path) -> List[Path]:
    """From the crates that come with its source, and with none of the user's or the project's settings."""
    scratch.mkdir()
    (scratch / "lib.rs").touch()
    (scratch / "Cargo.toml").write_text('[package]\nname = "nothing"\nversion = "0.0.0"\nedition = "2021"\n'
                                        '[lib]\npath = "lib.rs"\n[workspace]\n')
    (scratch / "config.toml").write_text('[source.crates-io]\nreplace-with = "own"\n'
                                         '[source.own]\ndirectory = "std/vendor"\n')
    (scratch.parent / "std").symlink_to(library)
    environment = {name: value for name, value in os.environ.items() if not re.match("CARGO_|RUSTFLAGS|RUSTC_", name)}
    environment.update(CARGO_HOME=str(scratch), RUSTC_BOOTSTRAP="1", RUSTFLAGS=STD_FLAGS)
    if subprocess.call(["cargo", "build", "--release", "--offline", "-Zbuild-std", f"--target={target}",
                        f"--manifest-path={scratch}/Cargo.toml"], cwd="/", env=environment):
        sys.exit(f"error: Rust's standard library could not be built for {target}")
    return [path for path in (scratch / "target" / target).rglob("lib*-*.r*") if "libnothing" not in path.name]


def built_std(back_end: BackEnd, target: str, kept: Path) -> str:
    library = Path(rustc("--print=sysroot"), "lib/rustlib/src/rust/library")
    if not (library / "vendor").is_dir():
        way = "build for Debian 13 or a system that is based on it, or on the board"
        if not is_in_a_root():
            way = f"run `rustup target add {target}`"
        elif not library.is_dir():
            way = f"give --packages {package(back_end, 'rust{}-src')}"
        sys.exit(f"error: {rustc('--version')} has no standard library for {target}, nor all of its source; {way}")
    # A system's update of the compiler may keep its version, but not its files' times.
    made_of = (rustc("-vV"), (library / "Cargo.toml").stat().st_mtime, STD_FLAGS)
    sysroot = kept / f"{target}-{hashlib.sha256(repr(made_of).encode()).hexdigest()[:12]}"
    with (kept / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not sysroot.exists():
            draft = kept / "draft"
            shutil.rmtree(str(draft), ignore_errors=True)
            inner = draft / "lib/rustlib" / target / "lib"
            inner.mkdir(parents=True)
            for path in compile_std(library, target, back_end.objects / "std-build"):
                with open(shutil.copy(str(path), str(inner)), "rb") as copy:
                    os.fsync(copy.fileno())
            draft.rename(sysroot)
    return str(sysroot)


def script(path: Path, text: str) -> str:
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


def quoted(*arguments: str) -> str:
    return " ".join(map(shlex.quote, arguments))


def wrap_tools(folder: Path, target: str, sysroot: str) -> None:
    """RUSTFLAGS would displace the project's own flags, and its C extensions still need CC as it is."""
    folder.mkdir()
    linker = script(folder / "board-linker", f'exec {quoted(*words("CC"), *words("LDFLAGS"))} "$@"')
    compiler = quoted(os.environ.get("RUSTC", "rustc"))
    os.environ["RUSTC"] = script(folder / "board-rust", RUSTC_SCRIPT.format(
        compiler=compiler, target=target, flags=quoted(f"--sysroot={sysroot}", f"-Clinker={linker}")))
    variables = {name: os.environ[name] for name in FOR_THE_TARGET if name in os.environ}
    variables["BINDGEN_EXTRA_CLANG_ARGS"] = quoted("--sysroot=" + os.environ["ARMBUILD_SYSROOT"])
    for name, value in variables.items():
        os.environ.setdefault(f"{name}_{target.replace('-', '_')}", value)
    cargo = quoted(str(shutil.which("cargo")))
    os.environ["CARGO"] = script(folder / "cargo", f'unset {quoted(*NOT_FOR_CARGO)}\nexec {cargo} "$@"')
    put_first("PATH", str(folder), ":")
    os.environ["CARGO_BUILD_TARGET"] = target


def describe_python(folder: Path) -> None:
    """PyO3 and maturin search a folder for this file, and give up if a system has two."""
    folder.mkdir()
    name = "_sysconfigdata_board"
    (folder / f"{name}.py").write_text(f"build_time_vars = {sysconfig.get_config_vars()!a}\n")
    os.environ.update(PYO3_CROSS_LIB_DIR=str(folder), PYO3_PYTHON=sys.executable)
    for other in ("PYO3_CONFIG_FILE", "PYO3_CROSS_PYTHON_VERSION", "PYO3_NO_PYTHON"):
        os.environ.pop(other, None)


def use_own_home(home: Path) -> None:
    """A root can only read the user's, so it takes the settings from there and downloads elsewhere."""
    home.mkdir()
    users = Path(os.environ.get("CARGO_HOME", os.devnull))
    for name in ("config", "config.toml", "credentials", "credentials.toml"):
        if (users / name).is_file():
            (home / name).symlink_to(users / name)
    os.environ["CARGO_HOME"] = str(home)
    if "SSL_CERT_FILE" in os.environ:
        os.environ.setdefault("CARGO_HTTP_CAINFO", os.environ["SSL_CERT_FILE"])


def keep_downloads(home: Path, kept: Path) -> None:
    """With cargo's locks, since other builds may use them at the same time."""
    for name in ("registry", "git"):
        (kept / name).mkdir(exist_ok=True)
    for name in ("registry", "git", ".package-cache", ".package-cache-mutate"):
        (home / name).symlink_to(kept / name)


def require_every_extension() -> None:
    """setuptools-rust would go on without an optional one that fails, and say so only in the log."""
    if util.find_spec("setuptools_rust"):
        import_module("setuptools_rust").RustExtension.optional = property(lambda _: False, lambda _, __: None)


def set_up(back_end: BackEnd) -> None:
    """After that of the C compilers."""
    os.environ.update(NO_DOWNLOADED_RUST)
    may_be_partial = "ARMBUILD_PARTIAL" in os.environ
    if not may_be_partial and back_end.name != "maturin":
        require_every_extension()
    if not shutil.which("cargo"):
        if may_be_partial:
            return
        way = (f"give --packages {package(back_end, 'cargo{}')}" if is_in_a_root()
               else "install Rust with rustup, or this system's package cargo")
        sys.exit(f"error: cargo not found, and the project has Rust in it; {way}")
    # Cargo goes by times, so it must not find what the user has built in the source.
    os.environ["CARGO_TARGET_DIR"] = str(back_end.objects / "target")
    kept = Path(os.environ.get("ARMBUILD_RUST_CACHE") or back_end.objects.with_name("rust"))
    kept.mkdir(exist_ok=True)
    if is_in_a_root():
        use_own_home(back_end.objects / "cargo")
        keep_downloads(back_end.objects / "cargo", kept)
    if not is_cross():
        return
    target = rust_target()
    if not target:
        sys.exit(f"error: Rust is not set up for {os.environ['ARMBUILD_TRIPLET']}; build on the board")
    if "CC" not in os.environ:
        sys.exit("error: cargo cannot use a CMake toolchain file; give the compiler as --toolchain")
    wrap_tools(back_end.objects / "bin", target, ready_std(target) or built_std(back_end, target, kept))
    describe_python(back_end.objects / "python")
