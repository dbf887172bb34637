"""Slow tier: --helpers over SSH, to a real sshd on loopback with keys of its own. Needs root."""

import os
import shutil
import socket
import subprocess

from support import ProjectTest, wait_until


class SshHelper(ProjectTest):
    def test_files_are_compiled_on_the_far_side(self):
        self.need("distcc", "ssh", "sshd")
        if os.geteuid():
            self.skipTest("needs root, for sshd")
        os.makedirs("/run/sshd", exist_ok=True)
        for key in ("host", "user"):
            subprocess.check_call(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.home / key])
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        server = self.write("sshd_config", f"ListenAddress 127.0.0.1:{port}\nHostKey {self.home}/host\nPidFile none\n"
                                           f"AuthorizedKeysFile {self.home}/user.pub\nStrictModes no\n"
                                           "AuthenticationMethods publickey\n")
        logins = self.write("logins", "")
        self.start([shutil.which("sshd"), "-D", "-f", server, "-E", self.home / "logins"])
        wait_until(lambda: "listening" in logins.read_text(), "sshd listens")
        self.write("known", f"[127.0.0.1]:{port} {(self.home / 'host.pub').read_text()}")
        self.write("ssh", f"#!/bin/sh\nexec ssh -F none -p {port} -i {self.home}/user -o BatchMode=yes "
                          f'-o UserKnownHostsFile={self.home}/known "$@"\n').chmod(0o755)
        self.environment["DISTCC_SSH"] = str(self.home / "ssh")
        self.project(4)
        said = self.build("--helpers", "root@127.0.0.1/2").stderr
        self.assertNotRegex(said, "left out|has gone|trying again")
        self.assertGreaterEqual(logins.read_text().count("Accepted publickey"), 3)
        self.assertLess(self.armbuild("costs", "--workdir", "work").stdout.count(".c.o"), 4)
        self.assert_prints(10)
