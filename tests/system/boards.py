"""A real sshd on loopback, as a board with a home directory of its own."""

import getpass
import os
import shutil
import socket
import subprocess

from support import kill_tree, wait_until


class LoopbackBoard:
    """`ssh board` reaches it, through a stand-in that only names the configuration."""

    def __init__(self, test, start="", wrap=lambda argv: argv, shell=None):
        test.need("ssh", "ssh-keygen")
        self.test, self.wrap = test, wrap
        self.sshd = shutil.which("sshd", path="/usr/sbin:/usr/bin") or test.skipTest("needs sshd")
        if os.geteuid() == 0:
            os.makedirs("/run/sshd", exist_ok=True)
        top = test.home / "board"
        self.home, self.logins = top / "home", test.write("board/logins", "")
        self.home.mkdir()
        for key in ("host", "user"):
            subprocess.check_call(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", top / key])
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        # What a test writes into `start` runs before each command, as a login's files do.
        self.start = test.write("board/start", start)
        # sshd gives a command to the login shell in just this way.
        login = f"export SHELL={shutil.which(shell)}; exec $SHELL -c" if shell else "eval"
        self.settings = test.write(
            "board/sshd_config",
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {top}/host\nPidFile none\nStrictModes no\n"
            f"AuthorizedKeysFile {top}/user.pub\nAuthenticationMethods publickey\nSetEnv HOME={self.home}\n"
            f'ForceCommand . {self.start}; {login} "$SSH_ORIGINAL_COMMAND"\n')
        self.known = test.write("board/known", f"[127.0.0.1]:{self.port} {(top / 'host.pub').read_text()}")
        test.write("board/ssh_config", f"Host board\nHostName 127.0.0.1\nPort {self.port}\nUser {getpass.getuser()}\n"
                                       f"IdentityFile {top}/user\nUserKnownHostsFile {self.known}\nBatchMode yes\n")
        test.write("board/bin/ssh", f'#!/bin/sh\nexec {shutil.which("ssh")} -F {top}/ssh_config "$@"\n').chmod(0o755)
        test.environment["PATH"] = f"{top}/bin:{test.environment['PATH']}"
        self.switch_on()

    def switch_on(self):
        self.logins.write_text("")
        self.server = self.test.start(self.wrap([self.sshd, "-D", "-f", self.settings, "-E", self.logins]),
                                      stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_until(lambda: "listening" in self.logins.read_text(), "sshd listens")

    def switch_off(self):
        kill_tree(self.server.pid)
        self.server.wait()

    def run(self, command):
        return self.test.finish(self.test.start(["ssh", "board", command])).stdout
