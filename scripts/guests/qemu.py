"""One QEMU process, with its serial line and its monitor."""

import json
import socket
import subprocess
from pathlib import Path

from console import GuestError
from host import call, require
from machines import Machine

KERNEL_ARGUMENTS = "console=ttyAMA0 quiet printk.time=1 cryptomgr.notests"


def _drive(machine: Machine, overlay: Path, disk: str) -> str:
    path = overlay / f"{disk}.qcow2"
    if not path.exists():
        call("qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", machine.image(disk), path)
    # An SD card is sent no flushes, so with write-back a kill would lose the qcow2 tables of data that the
    # guest had synced. The host's page cache outlives QEMU, so the host's disk need not be flushed.
    return (f"file={str(path).replace(',', ',,')},format=qcow2,id={disk},if={machine.disk_interface},"
            "cache=writethrough,cache.no-flush=on")


class Qemu:
    def __init__(self, machine: Machine, overlay: Path, memory_mib: int, kernel_arguments: str,
                 ssh_port: int | None) -> None:
        require(machine.qemu[0], "qemu-img")
        append = (f"{KERNEL_ARGUMENTS} root_device={machine.partition_prefix}1 "
                  f"{machine.kernel_arguments} {kernel_arguments}")
        command = [*machine.qemu, "-m", str(memory_mib), "-display", "none", "-nic", "none", "-no-reboot",
                   "-kernel", "kernel", "-initrd", "initrd", "-append", append]
        if machine.device_tree:
            command += ["-dtb", machine.device_tree]
        if ssh_port:
            # That one port on loopback leads in, and nothing leads out.
            command += ["-netdev", f"user,id=net,restrict=on,hostfwd=tcp:127.0.0.1:{ssh_port}-:22",
                        "-device", f"{machine.network_device},netdev=net"]
        for disk in machine.disks:
            command += ["-drive", _drive(machine, overlay, disk)]
        self.serial, serial = socket.socketpair()
        self._monitor, monitor = socket.socketpair()
        self._monitor.settimeout(120)
        self._replies = self._monitor.makefile("rb")
        with serial, monitor:
            command += ["-chardev", f"socket,id=serial,fd={serial.fileno()}", "-serial", "chardev:serial",
                        "-chardev", f"socket,id=qmp,fd={monitor.fileno()}", "-mon", "qmp,mode=control"]
            self._process = subprocess.Popen(command, cwd=machine.directory, stdin=subprocess.DEVNULL,
                                             stdout=subprocess.DEVNULL,
                                             pass_fds=(serial.fileno(), monitor.fileno()))
        self._negotiated = False

    def write_disk(self, source: Path, offset: int) -> None:
        """Copy a file onto the root disk, under the running guest."""
        if not self._negotiated:
            self._request("qmp_capabilities", {})
            self._negotiated = True
        line = f'qemu-io root "write -s {source} {offset} {source.stat().st_size}"'
        if complaint := self._request("human-monitor-command", {"command-line": line}):
            raise GuestError(f"QEMU could not write {source}: {complaint}")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        self._monitor.close()
        self.serial.close()

    def _request(self, name: str, arguments: dict[str, str]) -> object:
        self._monitor.sendall(json.dumps({"execute": name, "arguments": arguments}).encode())
        for line in self._replies:
            reply = json.loads(line)
            if "return" in reply:
                return reply["return"]
            if "error" in reply:
                raise GuestError(f"QEMU refused {name}: {reply['error']}")
        raise GuestError(f"QEMU ended during {name}")
