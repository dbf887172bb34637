"""armbuild has to give what the plain build gives, whatever has changed and wherever it lies."""

import os
import shutil
import signal
import subprocess

from support import ProjectTest, events, is_alive, process_tree, wait_until


class Printing(ProjectTest):
    """The project's program prints VALUE."""

    def value_project(self, cmake="", includes=""):
        self.project(1, extra=cmake)
        self.write("project/part1.c", f"{includes}\nint part1(void) {{ return VALUE; }}\n")

    def assert_builds(self, value, *options):
        said = self.build(*options)
        self.assert_prints(value)
        return said


class Outside(Printing):
    def test_a_header_a_library_and_an_installed_file(self):
        def library(value):
            self.write("far/far.c", f"int far(void) {{ return {value}; }}\n")
            subprocess.check_call("cc -c far.c && ar r libfar.a far.o 2>/dev/null", shell=True, cwd=self.home / "far")

        far = self.home / "far"
        self.write("far/far.h", "int far(void);\n#define VALUE 1 + far()\n")
        self.write("far/note", "old")
        library(10)
        self.value_project(f"include_directories({far})\ntarget_link_libraries(parts {far}/libfar.a)\n"
                           f"install(FILES {far}/note DESTINATION .)", "#include <far.h>")
        self.assert_builds(11)
        self.write("far/far.h", "int far(void);\n#define VALUE 2 + far()\n")
        self.assert_builds(12)
        library(20)
        self.assert_builds(22)
        self.write("far/note", "new")
        self.assertIn(f"package: starting (changed: {self.home}/out/./note)", self.build().stderr)
        self.assertEqual((self.home / "out/note").read_text(), "new")

    def test_a_header_that_an_older_one_replaces(self):
        header = self.write("far/far.h", "#define VALUE 1\n")
        self.value_project(f"include_directories({header.parent})", "#include <far.h>")
        self.assert_builds(1)
        header.write_text("#define VALUE 2\n")
        os.utime(header, (1e9, 1e9))
        self.assert_builds(2)
        self.compiled()
        self.assert_builds(2)
        self.assertEqual(self.compiled(), [])

    def test_a_new_header_that_hides_another(self):
        self.write("far/lib/far.h", "#define VALUE 1\n")
        self.write("farthest/lib/far.h", "#define VALUE 3\n")
        self.write("quite near/lib/other.h", "")
        folders = " ".join(f'"{self.home}/{name}"' for name in ("quite near", "far", "farthest"))
        self.value_project(f"include_directories({folders})", "#include <lib/far.h>")
        self.assert_builds(1)
        self.write("quite near/lib/unrelated.h", "")
        self.compiled()
        self.assert_builds(1)
        self.assertEqual(self.compiled(), [])
        os.utime(self.write("quite near/lib/far.h", "#define VALUE 2\n"), (1e9, 1e9))
        self.assert_builds(2)
        self.compiled()
        self.assert_builds(2)
        self.assertEqual(self.compiled(), [])

    def test_a_toolchain_file_and_a_folder_that_configure_lists(self):
        toolchain = self.write("toolchain.cmake", "set(CMAKE_C_FLAGS_INIT -DSTART=10)")
        self.write("far/a.txt", "")
        self.value_project(f"file(GLOB found CONFIGURE_DEPENDS {self.home}/far/*)\nlist(LENGTH found count)\n"
                           "add_compile_definitions(VALUE=START+${count})")
        self.environment["CMAKE_TOOLCHAIN_FILE"] = str(toolchain)
        self.assert_builds(11)
        toolchain.write_text("set(CMAKE_C_FLAGS_INIT -DSTART=20)")
        os.utime(toolchain, (1, 1))
        self.assert_builds(21)
        self.write("far/b.txt", "")
        self.assert_builds(22)

    def test_a_project_that_reaches_out_of_its_folder(self):
        self.value_project("add_subdirectory(../../common common)\ntarget_link_libraries(parts common)",
                           '#include "../source/near.h"')
        (self.home / "top/apps").mkdir(parents=True)
        shutil.copytree(self.home / "project", self.home / "top/apps/demo")
        self.write("top/common/CMakeLists.txt", "add_library(common common.c)")
        self.write("top/common/common.c", "int common(void) { return 5; }\n")
        near = self.write("top/apps/source/near.h", "int common(void);\n#define VALUE 10 + common()\n")
        self.assert_builds(15, "--source", "top/apps/demo")
        near.write_text("#define VALUE 7\n")
        self.assert_builds(7, "--source", "top/apps/demo")
        self.armbuild("clean", "--workdir", "work")
        self.assertFalse((self.home / "work").exists())
        self.assertTrue(near.exists())


class TheCopy(Printing):
    def test_a_committed_file_that_the_build_makes_again(self):
        self.value_project("add_custom_command(OUTPUT ${CMAKE_SOURCE_DIR}/a.h DEPENDS z.txt VERBATIM\n"
                           '  COMMAND sed "s/^/#define VALUE /" ${CMAKE_SOURCE_DIR}/z.txt > ${CMAKE_SOURCE_DIR}/a.h)\n'
                           "target_sources(parts PRIVATE a.h)", '#include "a.h"')
        self.write("project/z.txt", "1\n")
        self.write("project/a.h", "#define VALUE 1\n")
        self.assert_builds(1)
        self.write("project/z.txt", "2\n")
        self.assert_builds(2)
        self.write("project/README", "")
        self.assert_builds(2)
        os.utime(self.write("project/a.h", "#define VALUE 9\n"), (1, 1))
        self.write("project/z.txt", "3\n")
        self.assert_builds(3)

    def test_a_link_with_a_new_target_and_a_header_that_hides_another(self):
        self.value_project("include_directories(first second)", "#include <value.h>")
        for value in (1, 2):
            self.write(f"project/kept/{value}.h", f"#define VALUE {value}\n")
        os.utime(self.write("far.h", "#define VALUE 3\n"), (1, 1))
        link = self.home / "project/second/value.h"
        link.parent.mkdir()
        for value, target in ((1, "../kept/1.h"), (2, "../kept/2.h"), (3, self.home / "far.h")):
            link.unlink(missing_ok=True)
            link.symlink_to(target)
            self.assert_builds(value)
        link.unlink()
        link.write_text("#define VALUE 4\n")
        self.assert_builds(4)
        self.write("project/first/value.h", "#define VALUE 5\n")
        self.assert_builds(5)

    def test_permissions_are_kept_and_an_edit_copies_nothing_else(self):
        self.project(1, extra="install(DIRECTORY data DESTINATION . USE_SOURCE_PERMISSIONS)")
        key = self.write("project/data/private/key", "k")
        key.parent.chmod(0o700)
        self.build()
        untouched = (self.home / "work/source/main.c").stat()
        key.chmod(0o400)
        self.write("project/part1.c", "int part1(void) { return 2; }\n")
        self.build("--until", "prepare")
        self.assertFalse((self.home / "work/tmp/staging").exists())
        self.assertEqual((self.home / "work/source/main.c").stat().st_ctime_ns, untouched.st_ctime_ns)
        self.build()
        modes = [(self.home / "out/data" / name).stat().st_mode & 0o777 for name in ("private", "private/key")]
        self.assertEqual(modes, [0o700, 0o400])

    def test_git_describes_the_source_and_never_what_the_work_lies_in(self):
        def git(directory, *arguments):
            subprocess.run(["git", "-C", self.home / directory, "-c", "user.name=a", "-c", "user.email=a@example.org",
                            *arguments], check=True, capture_output=True)

        def described():
            self.build("--workdir", "other/work", "--until", "configure")
            return (self.home / "other/work/build/version").read_text().strip()

        self.need("git")
        self.project(1, extra="execute_process(COMMAND git describe --tags --dirty\n"
                              "  OUTPUT_FILE ${CMAKE_BINARY_DIR}/version WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})")
        self.write("other/file", "")
        for name, tag in (("other", "wrong"), ("project", "v1")):
            git(name, "init")
            git(name, "add", ".")
            git(name, "commit", "-m", "first")
            git(name, "tag", tag)
            self.assertEqual(described(), "v1" if name == "project" else "")
        git("project", "commit", "--allow-empty", "-m", "second")
        git("project", "tag", "v2")
        self.assertEqual(described(), "v2")
        self.write("project/part1.c", "")
        self.assertEqual(described(), "v2-dirty")


class Caching(Printing):
    def test_ccache_misses_nothing_that_a_compile_would_see(self):
        self.need("ccache")
        self.value_project("include_directories(first second)\n"
                           "set_source_files_properties(main.c PROPERTIES OBJECT_DEPENDS ${CMAKE_SOURCE_DIR}/specs\n"
                           "  COMPILE_OPTIONS -Wa,--defsym,unused=1)", "#include <value.h>")
        self.write("project/second/value.h", "#define VALUE (__DATE__[10] - '0')\n")
        self.write("project/specs", "")
        self.write(".config/ccache/ccache.conf", "sloppiness = time_macros\ndepend_mode = true\n")
        del self.environment["CMAKE_C_COMPILER_LAUNCHER"], self.environment["CCACHE_DISABLE"]

        def compiled_afresh(value, year):
            self.environment["SOURCE_DATE_EPOCH"] = str((year - 1970) * 366 * 86400)
            shutil.rmtree(self.home / "work", ignore_errors=True)
            self.assert_builds(value)
            return [job["name"].split("/")[-1] for job in self.json("costs", "--workdir", "work")["jobs"]
                    if job["name"].endswith(".o")]

        compiled_afresh(1, 2001)
        self.assertEqual(compiled_afresh(1, 2001), ["main.c.o"], "the one with a declared input is never a hit")
        compiled_afresh(2, 2002)
        self.write("project/first/value.h", "#define VALUE 7\n")
        compiled_afresh(7, 2002)


class Installing(Printing):
    def test_a_damaged_result_or_install_script_is_made_again(self):
        self.project(1, extra="install(FILES part1.c DESTINATION share/old)")
        self.build()
        self.compiled()
        (self.home / "out/bin/demo").write_text("damaged")
        self.assert_builds(1)
        script = self.home / "work/build/cmake_install.cmake"
        for kept in (0, len(script.read_text()) // 2):
            script.write_text(script.read_text()[:kept])
            shutil.rmtree(self.home / "out")
            self.assert_builds(1)
        self.assertEqual(self.compiled(), [])
        self.write("out/share/mine", "")
        self.project(1)
        self.build()
        self.assertEqual(os.listdir(self.home / "out/share"), ["mine"])

    def test_a_prefix_is_staged_under_out_and_never_written(self):
        self.project(1, extra='file(WRITE ${CMAKE_BINARY_DIR}/demo.pc "prefix=${CMAKE_INSTALL_PREFIX}")\n'
                              "install(FILES ${CMAKE_BINARY_DIR}/demo.pc DESTINATION lib)")
        first, second = self.home / "first", self.home / "second"
        for prefix, option in ((first, f"--prefix={first}"), (second, f"--set=CMAKE_INSTALL_PREFIX={second}")):
            self.build(option)
            self.assert_prints(1, out=f"out{prefix}")
            self.assertEqual((self.home / f"out{prefix}/lib/demo.pc").read_text(), f"prefix={prefix}")
            self.assertFalse(prefix.exists())
        self.assertIn("such as /usr/local", self.build("--prefix", "usr", status=2).stderr)

    def test_only_what_the_install_needs_is_compiled(self):
        self.write("project/test.c", "#error a test that does not compile\n")
        self.write("project/tool.c", '#include <stdio.h>\nint main(void) { puts("made"); }\n')
        tests = ("add_executable(test test.c)\nadd_executable(tool tool.c)\nadd_custom_target(doc ALL tool >doc.txt)\n"
                 "install(FILES ${CMAKE_BINARY_DIR}/doc.txt DESTINATION .)\n")
        self.project(1, extra=tests)
        self.assert_builds(1)
        self.assertEqual((self.home / "out/doc.txt").read_text(), "made\n")
        self.assertIn("test.c failed", self.build("--disable", "only-installed", status=1).stderr)
        self.project(1, extra=tests + 'install(CODE "execute_process(COMMAND ./test)")')
        self.assertIn("test.c failed", self.build(status=1).stderr)

    def test_a_copy_after_a_link_counts_only_if_it_may_be_installed(self):
        self.write("project/test.c", "#error a test that does not compile\n")
        copy = ("add_executable(test test.c)\nadd_custom_command(TARGET test POST_BUILD COMMAND ${CMAKE_COMMAND} -E "
                "copy_if_different $<TARGET_FILE:parts> ${CMAKE_BINARY_DIR}/beside)\n")
        self.project(1, extra=copy)
        self.assert_builds(1)
        self.project(1, extra=copy + "install(FILES ${CMAKE_BINARY_DIR}/beside/libparts.a DESTINATION lib)")
        self.assertIn("test.c failed", self.build(status=1).stderr)

    def test_installing_nothing_is_no_success(self):
        self.write("project/CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(p NONE)\n"
                                             'option(WITH_BONUS "" OFF)\n')
        said = self.build("--set", "WITH_BONSU=ON", status=2).stderr
        self.assertIn("installs no file", said)
        self.assertIn("warning: --set WITH_BONSU has no effect: the project does not use that variable; "
                      "did you mean 'WITH_BONUS'?", said)
        self.assertNotIn("no effect", self.build("--set", "WITH_BONUS=ON", "--until", "compile").stderr)

    def test_a_command_that_always_runs_has_nothing_packaged_again(self):
        self.project(1, extra="add_custom_target(stamp ALL COMMAND echo same >stamp.txt BYPRODUCTS stamp.txt)")
        self.build()
        started = [event["stage"] for event in events(self.build("--json").stdout, "stage-started")]
        self.assertEqual(started, ["compile"])


class OrdinaryProjects(ProjectTest):
    def test_fortran_modules(self):
        self.need("gfortran")
        self.write("project/CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(p Fortran)\n"
                                             "add_executable(demo main.f90 values.f90)\ninstall(TARGETS demo)\n")
        self.write("project/main.f90", "program p\nuse values\nwrite(*, '(i0)', advance='no') value\nend\n")
        for value in (1, 2):
            self.write("project/values.f90", f"module values\ninteger, parameter :: value = {value}\nend module\n")
            self.build()
            self.assertEqual(subprocess.check_output(self.home / "out/bin/demo", text=True).strip(), str(value))
        self.assertNotIn("starting", self.build().stderr)

    def test_commands_that_want_the_terminal_run_one_at_a_time(self):
        self.write("project/CMakeLists.txt",
                   "cmake_minimum_required(VERSION 3.18)\nproject(p NONE)\nforeach(n 1 2 3)\n"
                   f"add_custom_target(t${{n}} ALL {self.turnstile()} ${{n}} USES_TERMINAL)\nendforeach()\n")
        build = self.start(self.command("--until", "compile"))
        self.assert_pass_turnstile(build, jobs=3, at_once=1)
        self.finish(build)


class Orphans(ProjectTest):
    def start_held_in_configure(self):
        self.project(1, extra=f'execute_process(COMMAND sh -c "rm {self.home}/hold || exit 0; '
                              f'echo $$ >{self.home}/new; mv {self.home}/new {self.home}/held; exec sleep 9999")')
        self.write("hold", "")
        driver = self.start(self.command())
        wait_until((self.home / "held").exists, "configure is under way")
        return driver, int((self.home / "held").read_text())

    def test_configure_ends_when_armbuild_alone_is_killed(self):
        driver, held = self.start_held_in_configure()
        driver.kill()
        wait_until(lambda: not is_alive(held), "the job has gone")

    def test_a_job_that_has_lost_its_launcher_too_is_ended_by_the_next_run(self):
        driver, held = self.start_held_in_configure()
        both = process_tree(driver.pid)[:2]
        for number in (signal.SIGSTOP, signal.SIGKILL):
            for pid in reversed(both):
                os.kill(pid, number)
        driver.wait()
        self.assertTrue(is_alive(held))
        self.build("--until", "system")
        self.assertFalse(is_alive(held))
