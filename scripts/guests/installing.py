"""Each package passes lintian or is unpacked somewhere odd, and then runs a build."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import packages
from guest import Guest
from host import call, require
from scenario import HERE, PATIENCE, expect

SUITE = "bookworm"
BUILD = "{} build cmake --source sums --workdir work --out out --swap off && out/bin/sums && rm -rf work out"


def builds_in(guest: Guest, tree: Path, place: str, program: str, what: str) -> None:
    guest.put(tree, place)
    shutil.rmtree(tree)
    status, output = guest.run(BUILD.format(program), PATIENCE, user="pi")
    expect(status == 0 and output.split()[-1] == "11", f"the {what} runs a build on {guest.machine.name}", output)


def try_archive(guest: Guest, archive: Path, tree: Path) -> None:
    """Without the guest's own copies of the libraries that set armbuild apart."""
    shutil.unpack_archive(archive, tree)
    guest.put(HERE / "projects/sums", "/home/pi/sums", user="pi")
    guest.check("mkdir /hidden; mv /usr/lib/*/libgit2.so.* /usr/lib/*/libcjson.so.* /hidden")
    builds_in(guest, tree, "/opt/some where", "/opt/some\\ where/*/bin/armbuild", archive.name)
    guest.check(f"mv /hidden/* /usr/lib/{guest.machine.triplet}")


def try_with_apt(deb: Path, root: Path) -> None:
    """In a fresh Debian that has only what the package depends on, and a compiler."""
    call("mmdebstrap", "--quiet", "--variant=apt", "--include=gcc,libc6-dev", f"--customize-hook=upload {deb} /a.deb",
         "--customize-hook=chroot $1 apt-get install -qq --no-install-recommends /a.deb", SUITE, root)
    shutil.copytree(HERE / "projects/sums", root / "sums")
    script = BUILD.format("armbuild") + " && dpkg --purge armbuild >&2 && find /usr -name 'armbuild*'"
    ran = subprocess.run(["bwrap", "--bind", root, "/", "--proc", "/proc", "--dev", "/dev", "--chdir", "/",
                          "sh", "-c", script], capture_output=True, text=True, env={"PATH": "/usr/bin:/usr/sbin"})
    expect(ran.returncode == 0 and ran.stdout.split() == ["11"],
           "apt installs the amd64 deb, it runs a build, and dpkg removes all of it", ran.stdout + ran.stderr)


def resolve_with_apt(deb: Path, architecture: str) -> None:
    asked = subprocess.run(["mmdebstrap", "--dry-run", "--variant=extract", f"--arch={architecture}",
                            f"--include={deb}", SUITE, "/dev/null"], capture_output=True, text=True)
    expect(asked.returncode == 0, f"apt finds all that the {architecture} deb depends on", asked.stdout + asked.stderr)


def installing() -> None:
    require("lintian")
    with tempfile.TemporaryDirectory() as name:
        scratch, tree = Path(name), Path(name, "tree")
        made = packages.make_all(SUITE, scratch)
        checked = subprocess.run(["lintian", "--allow-root", "--fail-on", "error,warning", *scratch.glob("*.deb")],
                                 capture_output=True, text=True)
        expect(checked.returncode == 0, "lintian has no error or warning", checked.stdout + checked.stderr)

        try_with_apt(made["amd64 deb"], scratch / "root")
        for architecture in ("arm64", "armhf"):
            resolve_with_apt(made[f"{architecture} deb"], architecture)

        with Guest("rpi-zero") as guest:
            try_archive(guest, made["armel archive"], tree)
        with Guest("aarch64") as guest:
            try_archive(guest, made["arm64 archive"], tree)
            for architecture in ("arm64", "armhf"):
                call("dpkg-deb", "--extract", made[f"{architecture} deb"], tree)
                if architecture == "armhf":  # the guest has no dpkg to bring that port's libraries
                    port = packages.PORTS[architecture]
                    packages.copy_libraries(tree / "usr/bin/armbuild", packages.sysroot(SUITE, architecture), port,
                                            tree / "usr/lib" / port.triplet)
                    (tree / "usr/lib" / port.loader).symlink_to(f"{port.triplet}/{port.loader}")
                builds_in(guest, tree, "/", "/usr/bin/armbuild", f"{architecture} deb")
