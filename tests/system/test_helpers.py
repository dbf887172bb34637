"""--helpers, with a real distccd on loopback."""

import shutil
import socket
import subprocess

from support import ProjectTest, kill_tree, wait_until


class Helpers(ProjectTest):
    def setUp(self):
        super().setUp()
        self.need("distcc", "distccd")
        self.home.chmod(0o755)  # distccd gives up root

    def helper(self, script=""):
        """Its compiler notes each file, and runs the script first."""
        name = subprocess.check_output(["cc", "-dumpmachine"], text=True).strip() + "-gcc"
        self.write("helper/seen", "").chmod(0o666)
        self.write(f"helper/{name}",
                   '#!/bin/sh\nfor word; do case $word in *.i) input=$word ;; esac; done\n'
                   f'grep -o "^int part[0-9]*(void) {{" "$input" | cut -c 5-9 >>{self.home}/helper/seen\n'
                   f'{script}\nexec {shutil.which("cc")} "$@"\n').chmod(0o755)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        daemon = self.start(["env", f"DISTCCD_PATH={self.home}/helper:/usr/bin", "distccd", "--daemon", "--no-detach",
                             "--listen", "127.0.0.1", "--allow", "127.0.0.1", "--port", str(port), "--jobs", "2",
                             "--enable-tcp-insecure", "--log-stderr"], stderr=subprocess.DEVNULL)

        def listens():
            with socket.socket() as caller:
                return caller.connect_ex(("127.0.0.1", port)) == 0
        wait_until(listens, "distccd listens")
        return daemon, f"127.0.0.1:{port}/1"

    def seen(self):
        return (self.home / "helper/seen").read_text().split()

    def heavy_recipe(self):
        self.write("mine/recipe.yaml", "description: d\nproduct: tree\nvariables: {CMAKE_INSTALL_PREFIX: $out}\n"
                                       "package: [[cmake, --install, $build]]\ncosts: {gcc: costs.tsv}\n")
        self.write("mine/costs.tsv", "# armbuild cost table, format 1\n" + "".join(
            f"{mib << 10}\t1\tCMakeFiles/parts.dir/part{number}.c.o\n" for number, mib in enumerate((9, 800, 900), 1)))
        return "./mine"

    def test_what_cannot_fit_is_sent_and_teaches_no_false_peak(self):
        self.project(3)
        # While one heavy file has the helper's only slot, the other must wait for it.
        _, host = self.helper(f'! grep -q "^int part[23](void) {{" "$input" || {self.turnstile()}')
        build = self.start(self.command("--helpers", host, "--memory", "400M", recipe=self.heavy_recipe()))
        self.assert_pass_turnstile(build, jobs=2, at_once=1)
        self.finish(build)
        self.assertLessEqual({"part2", "part3"}, set(self.seen()))
        self.assertNotRegex(self.armbuild("costs", "--workdir", "work").stdout, "part[23]")
        self.assert_prints(6)
        self.compiled()
        self.build("--target", "demo", recipe="./mine")
        self.assertEqual(self.compiled(), [])

    def test_a_file_that_a_helper_can_take_is_not_said_to_be_too_big(self):
        self.project(3)
        plan = ("plan", self.heavy_recipe(), "--source", "project", "--memory", "400M", "--swap", "off")
        for options, is_said in ((), True), (("--helpers", "pc"), False):
            said = self.armbuild(*plan, *options)
            self.assertEqual("part3.c.o is expected to take 900 MiB" in said.stdout + said.stderr, is_said)

    def test_the_build_survives_losing_its_helper(self):
        self.project(3)
        daemon, host = self.helper('! grep -q part3 "$input" || sleep 9999')
        driver = self.start(self.command("--helpers", host, "--memory", "400M", recipe=self.heavy_recipe()))
        wait_until(lambda: "part3" in self.seen(), "the helper has the heaviest file")
        kill_tree(daemon.pid)
        self.assertIn("has gone; its jobs go elsewhere", self.finish(driver).stderr)
        self.assertLess((self.home / "work/build.log").read_text().count("Connection refused"), 10)
        self.assert_prints(6)

    def test_an_error_on_a_helper_is_shown_and_not_tried_again(self):
        self.project(3)
        self.write("project/part3.c", "int part3(void) { return nothing; }")
        _, host = self.helper()
        said = self.build("--helpers", host, "--memory", "400M", recipe=self.heavy_recipe(), status=1).stderr
        self.assertRegex(said, r"part3.c:1:\d+: error: .nothing")
        self.assertEqual((self.compiled().count("part3.c"), self.seen().count("part3")), (1, 1))

    def test_a_helper_with_another_compiler_is_left_out(self):
        self.project(1)
        _, host = self.helper("""echo '__asm__(".ident \\"GCC: (other) 1.2.3\\"");' >>"$input\"""")
        self.assertIn("is left out: its compiler is version 1.2.3", self.build("--helpers", host).stderr)
        self.assertEqual(self.seen(), [])
        self.assertIn("is not another machine", self.build("--helpers", "@-oProxyCommand=x", status=2).stderr)
