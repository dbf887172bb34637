"""The host's end of the serial line to files/agent.sh."""

import re
import socket
import time
from collections.abc import Callable
from dataclasses import dataclass, field

# The agent's terminal is raw, so only the kernel's lines end in CR LF. They can land inside another line.
KERNEL_LINE = re.compile(rb"\[ *\d+\.\d{6}\] [^\n]*\r\n$")
JOB_LINE = re.compile(r"@(\d+) (.*)", re.DOTALL)


class GuestError(Exception):
    """The guest died, or did not do what was awaited."""


class GuestTimeout(GuestError):
    """The guest is still running, but the time is up."""


@dataclass
class Job:
    """A command in the guest. Its output and status advance whenever the guest is waited on."""

    command: str
    lines: list[str] = field(default_factory=list)
    status: int | None = None

    @property
    def output(self) -> str:
        return "\n".join(self.lines)


class Console:
    def __init__(self, line: socket.socket) -> None:
        self.log: list[str] = []
        self._line = line
        self._jobs: list[Job] = []
        self._unread = b""
        self._interrupted = b""

    def send(self, request: str) -> None:
        self._line.settimeout(60)
        self._line.sendall(request.encode() + b"\n")

    def start(self, command: str, user: str) -> Job:
        escaped = re.sub(rb"[^ -\[\]-~]", lambda match: b"\\0%03o" % match[0][0], command.encode())
        self._jobs.append(Job(command))
        self.send(f"{len(self._jobs) - 1} {user} {escaped.decode()}")
        return self._jobs[-1]

    def read_until(self, done: Callable[[], bool], timeout: float, awaited: str) -> None:
        deadline = time.monotonic() + timeout
        while not done():
            left = deadline - time.monotonic()
            if left <= 0:
                raise GuestTimeout(f"waited {timeout:g} s for {awaited}\n{self.tail()}")
            self._line.settimeout(left)
            try:
                data = self._line.recv(65536)
            except TimeoutError:
                continue
            except ConnectionError:
                data = b""
            if not data:
                raise GuestError(f"QEMU ended before {awaited}\n{self.tail()}")
            *lines, self._unread = (self._unread + data).split(b"\n")
            for line in lines:
                self._take(line + b"\n")

    def tail(self) -> str:
        return "\n".join(self.log[-40:])

    def _take(self, line: bytes) -> None:
        line, self._interrupted = self._interrupted + line, b""
        if kernel := KERNEL_LINE.search(line):
            self.log.append(kernel[0].decode(errors="replace").rstrip())
            self._interrupted = line[:kernel.start()]
            if b"Kernel panic" in kernel[0]:
                raise GuestError(f"the guest's kernel panicked\n{self.tail()}")
            return
        text = line[:-1].decode(errors="replace")
        self.log.append(text)
        if tagged := JOB_LINE.fullmatch(text):
            job = self._jobs[int(tagged[1])]
            if ending := re.fullmatch(rf"@exit {tagged[1]} (\d+)", tagged[2]):
                job.status = int(ending[1])
            else:
                job.lines.append(tagged[2])
