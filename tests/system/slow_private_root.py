"""Slow tier: a private Debian. Needs a Debian mirror."""

from pathlib import Path

from support import ProjectTest, is_alive, process_tree, wait_until


class PrivateRoot(ProjectTest):
    def test_a_project_is_built_in_a_root_whose_making_was_killed(self):
        self.project(1, extra="install(FILES /etc/debian_version DESTINATION . RENAME release)")
        del self.environment["CMAKE_C_COMPILER_LAUNCHER"]  # it is outside the root
        command = self.command("--system", "debian:trixie")
        driver = self.start(command)
        wait_until(lambda: any(self.home.glob(".cache/armbuild/packages/draft/new/*")), "it is being unpacked")
        tree = process_tree(driver.pid)
        driver.kill()
        wait_until(lambda: not any(map(is_alive, tree)), "every process has gone")

        self.finish(self.start(command))
        self.assertEqual((self.home / "out/release").read_text().split(".")[0], "13")

    def test_it_has_this_machines_certificates_and_index(self):
        self.project(1, extra='''execute_process(COMMAND sh -c "echo $PIP_INDEX_URL $PIP_USER; cat $PIP_CERT"
                                                 OUTPUT_FILE ${CMAKE_BINARY_DIR}/seen)
                                 install(FILES ${CMAKE_BINARY_DIR}/seen DESTINATION .)''')
        del self.environment["CMAKE_C_COMPILER_LAUNCHER"]
        self.environment.update(PIP_INDEX_URL="http://127.0.0.1:1/simple", PIP_USER="1")
        self.finish(self.start(self.command("--system", "debian:trixie")))
        self.assertEqual((self.home / "out/seen").read_text(),
                         "http://127.0.0.1:1/simple\n" + Path("/etc/ssl/certs/ca-certificates.crt").read_text())
