"""Boot a guest, run commands in it and cut its power."""

import shlex
import tarfile
import tempfile
import time
from pathlib import Path
from typing import Self

import images
from console import Console, GuestError, GuestTimeout, Job
from machines import TRANSFER_OFFSET, TRANSFER_SIZE
from qemu import Qemu

__all__ = ["Guest", "GuestError", "GuestTimeout", "Job"]


class Guest:
    """Boots on entry; on exit, cuts the power if it is still on.

    `overlay` is a directory for the disks' changes, which a later Guest can boot from again.
    Without it they last until exit.
    """

    def __init__(self, name: str, overlay: Path | None = None, memory_mib: int | None = None,
                 kernel_arguments: str = "", ssh_port: int | None = None) -> None:
        self.machine = images.ensure(name)
        self.boot_seconds = 0.0
        self._scratch = tempfile.TemporaryDirectory(prefix="armbuild-guest-")
        self.overlay = (overlay or Path(self._scratch.name)).resolve()
        self._memory_mib = memory_mib or self.machine.memory_mib
        self._kernel_arguments = kernel_arguments
        self._ssh_port = ssh_port
        self._running: tuple[Qemu, Console] | None = None

    def __enter__(self) -> Self:
        self.boot()
        return self

    def __exit__(self, *exception: object) -> None:
        self.cut_power()
        self._scratch.cleanup()

    @property
    def console(self) -> Console:
        return self._powered()[1]

    def boot(self, timeout: float = 300) -> None:
        """Power on, with the disks as they were left."""
        if self._running:
            raise GuestError("the guest is already on")
        began = time.monotonic()
        self.overlay.mkdir(parents=True, exist_ok=True)
        qemu = Qemu(self.machine, self.overlay, self._memory_mib, self._kernel_arguments, self._ssh_port)
        self._running = qemu, Console(qemu.serial)
        try:
            self.console.read_until(lambda: "@ready" in self.console.log, timeout, "the boot")
        except BaseException:
            self.cut_power()
            raise
        self.boot_seconds = time.monotonic() - began

    def start(self, command: str, user: str = "root") -> Job:
        """Start a command in its own sh and session, in the user's home, with no input."""
        return self.console.start(command, user)

    def wait(self, job: Job, timeout: float = 120) -> tuple[int, str]:
        """Return the exit status, and both output streams as one. A job that times out runs on."""
        self.console.read_until(lambda: job.status is not None, timeout, f"the end of `{job.command}`")
        assert job.status is not None
        return job.status, job.output

    def wait_for(self, job: Job, text: str, timeout: float = 120) -> None:
        """Wait until the job's finished lines hold this text; raise if it ends without it."""
        self.console.read_until(lambda: text in job.output or job.status is not None, timeout, repr(text))
        if text not in job.output:
            raise GuestError(f"`{job.command}` exited with {job.status} before {text!r}:\n{job.output}")

    def sleep(self, seconds: float) -> None:
        """Unlike time.sleep, keeps reading, so that a full serial line does not stall the guest."""
        try:
            self.console.read_until(lambda: False, seconds, "the end of a pause")
        except GuestTimeout:
            pass

    def run(self, command: str, timeout: float = 120, user: str = "root") -> tuple[int, str]:
        return self.wait(self.start(command, user), timeout)

    def check(self, command: str, timeout: float = 120, user: str = "root") -> str:
        """Return the output of a command that must succeed."""
        status, output = self.run(command, timeout, user)
        if status:
            raise GuestError(f"`{command}` exited with {status}:\n{output}")
        return output

    def put(self, tree: Path, destination: str, user: str = "root", timeout: float = 300) -> None:
        """Copy a directory's contents into the guest, owned by `user`, and sync.

        The files get the guest's time: the host's may lie in its future, which upsets build tools.
        """
        archive = Path(self._scratch.name) / "transfer.tar"
        with tarfile.open(archive, "w", format=tarfile.GNU_FORMAT) as tar:
            for path in sorted(tree.iterdir()):
                tar.add(path, path.name)
        if archive.stat().st_size > TRANSFER_SIZE:
            raise GuestError(f"{tree} is over the limit of {TRANSFER_SIZE} bytes")
        self._powered()[0].write_disk(archive, TRANSFER_OFFSET)
        target = shlex.quote(destination)
        unpack = (f"mkdir -p {target} && "
                  f"tar -xf - -C {target} --touch --no-same-owner --keep-directory-symlink")
        # The partition's page cache is dropped on close, so nothing of an earlier transfer is read.
        self.check(f"setpriv --reuid {user} --regid {user} --init-groups sh -c {shlex.quote(unpack)} "
                   f"<{self.machine.partition_prefix}2 && sync", timeout)

    def cut_power(self) -> None:
        """Lose whatever the guest has not written to its disks."""
        if self._running:
            self._running[0].kill()
            self._running = None

    def power_off(self, timeout: float = 120) -> None:
        """Kill the guest's processes and leave its file systems clean."""
        self.console.send("halt")
        self.console.read_until(lambda: any(line.endswith("@halted") for line in self.console.log), timeout,
                                "the shutdown")
        self.cut_power()

    def _powered(self) -> tuple[Qemu, Console]:
        if not self._running:
            raise GuestError("the guest is off")
        return self._running
