"""A guest that `ssh board` reaches, with a password."""

import contextlib
import os
import secrets
import shlex
import shutil
import socket
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from guest import Guest
from host import call, require

# QEMU's own network gives the guest this address. Its interface appears some time after the modules are loaded.
START = """set -e
modprobe -a {modules}
until interface=$(ls /sys/class/net | grep -vx lo); do sleep 1; done
busybox ip address add 10.0.2.15/24 dev $interface
busybox ip link set $interface up
mkdir -p /run/sshd
[ -e /etc/ssh/key ] || ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/key
sed -i 's|^pi:[^:]*|pi:{password_hash}|' /etc/passwd
/usr/sbin/sshd -f /dev/null -h /etc/ssh/key -o PidFile=none
"""


@dataclass(frozen=True)
class ReachableBoard:
    guest: Guest
    directory: Path

    @property
    def environment(self) -> dict[str, str]:
        """This process's, in which `ssh board` leads to the guest."""
        return {**os.environ, "PATH": f"{self.directory}/bin:{os.environ['PATH']}",
                "SSH_ASKPASS": str(self.directory / "bin/askpass"), "SSH_ASKPASS_REQUIRE": "force"}

    def run(self, *command: str | Path) -> str:
        """Runs a command on this machine, where `ssh board` leads to the guest. Shows and returns what it prints."""
        lines = []
        with subprocess.Popen(command, env=self.environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True) as process:
            assert process.stdout
            for line in process.stdout:
                print(line, end="", flush=True)
                lines.append(line)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return "".join(lines)

    @property
    def passwords_asked(self) -> int:
        return len((self.directory / "asked").read_text().splitlines())


def write_program(path: Path, line: str) -> None:
    path.write_text(f"#!/bin/sh\n{line}\n")
    path.chmod(0o755)


@contextlib.contextmanager
def reachable(name: str, directory: Path) -> Iterator[ReachableBoard]:
    require("ssh", "openssl")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    password = secrets.token_hex(8)
    (directory / "bin").mkdir(parents=True, exist_ok=True)
    asked, known, settings = (directory / file for file in ("asked", "known", "ssh_config"))
    asked.write_text("")
    settings.write_text(f'Host board\nHostName 127.0.0.1\nPort {port}\nUser pi\nUserKnownHostsFile "{known}"\n'
                        "PreferredAuthentications password\n")
    write_program(directory / "bin/askpass", f"echo >>{shlex.quote(str(asked))}; echo {password}")
    write_program(directory / "bin/ssh", f'exec {shutil.which("ssh")} -F {shlex.quote(str(settings))} "$@"')
    with Guest(name, ssh_port=port) as guest:
        password_hash = call("openssl", "passwd", "-5", password).strip()
        guest.check(START.format(modules=guest.machine.network_modules, password_hash=password_hash), 600)
        known.write_text(f"[127.0.0.1]:{port} {guest.check('cat /etc/ssh/key.pub')}")
        yield ReachableBoard(guest, directory)
