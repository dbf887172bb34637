"""Seeded histories of a small project: edits, kills and changed options. The result has to be a clean plain build's."""

import os
import random
import shutil
import signal
import subprocess
import time

from support import PATIENCE, ProjectTest, kill_tree

# Each is a way for a number to reach the program, which prints them all.
PIECES = {
    "header": "",
    "hidden": "include_directories(first second)",
    "link": "",
    "outside": "include_directories(${FAR})",
    "read": "include(${FAR}/read.cmake)\nconfigure_file(read.h.in read.h)",
    "option": 'set(OPTION 0 CACHE STRING "")\nconfigure_file(option.h.in option.h)',
    "generated": "generate(generated.txt ${CMAKE_BINARY_DIR}/generated.h GENERATED)",
    "committed": "generate(committed.txt ${CMAKE_SOURCE_DIR}/committed.h COMMITTED)",
    "glob": "file(GLOB found counted/*)\nlist(LENGTH found GLOB)\nconfigure_file(glob.h.in glob.h)",
}
TOP = """cmake_minimum_required(VERSION 3.18)
set(CMAKE_C_COMPILER_FORCED TRUE)  # the trial compiles would take most of the time
project(demo C)
set(FAR {far})
include_directories(. ${{CMAKE_BINARY_DIR}})
function(generate input output name)
  add_custom_command(OUTPUT ${{output}} DEPENDS ${{input}} VERBATIM
                     COMMAND sed "s/^/#define ${{name}} /" ${{CMAKE_SOURCE_DIR}}/${{input}} > ${{output}})
  set(MADE ${{MADE}} ${{output}} PARENT_SCOPE)
endfunction()
{pieces}
add_library(parts STATIC part.c ${{MADE}})
add_executable(demo main.c)
target_link_libraries(demo parts)
install(TARGETS demo)
install(DIRECTORY data/ DESTINATION share USE_SOURCE_PERMISSIONS)
"""


def stop(driver, way):
    if way == "everything":
        kill_tree(driver.pid)
    else:
        driver.send_signal(signal.SIGKILL if way == "armbuild" else signal.SIGTERM)
    driver.communicate(timeout=PATIENCE)


class History(ProjectTest):
    def make_project(self):
        self.pieces = self.random.sample(sorted(PIECES), self.random.randint(2, 5))
        self.options = []
        self.write("project/main.c", "void part(void);\nint main(void) { part(); }\n")
        self.write("project/data/first", "data")
        for name in ("read", "option", "glob"):
            self.write(f"project/{name}.h.in", f"#define {name.upper()} @{name.upper()}@\n")
        self.write("project/second/hidden.h", "#define HIDDEN 0\n")
        self.write("project/committed.h", "#define COMMITTED 0\n")
        os.utime(self.home / "project/committed.h", (1, 1))
        for number in range(3):
            self.write(f"project/targets/{number}.h", f"#define LINK {number}\n")
        for piece in PIECES:
            self.change(piece)
        self.write_top()

    def write_top(self):
        self.write("project/CMakeLists.txt",
                   TOP.format(far=self.home / "far", pieces="\n".join(PIECES[piece] for piece in self.pieces)))
        includes = "".join(f"#include <{piece}.h>\n" for piece in self.pieces)
        calls = "".join(f'printf("{piece} %d\\n", {piece.upper()});\n' for piece in self.pieces)
        self.write("project/part.c", f"{includes}int printf(const char *, ...);\nvoid part(void) {{\n{calls}}}\n")

    def change(self, piece):
        value = self.random.randrange(1, 10**6)
        define = f"#define {piece.upper()} {value}\n"
        if piece == "header":
            path = self.write("project/header.h", define)
            if self.random.random() < 0.5:
                os.utime(path, (value, value))  # as from a backup or an archive
        elif piece == "hidden":
            shutil.rmtree(self.home / "project/first", ignore_errors=True)
            self.write(f"project/{self.random.choice(['first', 'second'])}/hidden.h", define)
        elif piece == "link":
            (self.home / "project/link.h").unlink(missing_ok=True)
            (self.home / "project/link.h").symlink_to(f"targets/{value % 3}.h")
        elif piece == "outside":
            self.write("far/outside.h", define)
        elif piece == "read":
            self.write("far/read.cmake", f"set(READ {value})\n")
        elif piece == "option":
            self.options = [f"OPTION={value}"] if value % 3 else []
        elif piece == "glob":
            self.write(f"project/counted/{value}", "")
        else:
            self.write(f"project/{piece}.txt", f"{value}\n")

    def edit(self):
        kind = self.random.choice(["piece"] * 6 + ["shape", "data", "mode", "out", "script", "clean"])
        data = sorted((self.home / "project/data").iterdir())
        if kind == "piece":
            kind = self.random.choice(self.pieces)
            self.change(kind)
        elif kind == "shape":
            self.pieces = self.random.sample(sorted(PIECES), self.random.randint(2, 5))
            self.write_top()
        elif kind == "data":
            data[0].unlink()
            if self.was_cut:  # an install that was cut off has not said what it put there
                (self.home / "out/share" / data[0].name).unlink(missing_ok=True)
            self.write(f"project/data/{self.random.randrange(100)}", str(self.random.random()))
        elif kind == "mode":
            data[0].chmod(self.random.choice([0o600, 0o444, 0o755]))
        elif kind == "out" and (self.home / "out/bin/demo").exists():
            (self.home / "out/bin/demo").write_text("damaged")
        elif kind == "script" and (self.home / "work/build/cmake_install.cmake").exists():
            os.truncate(self.home / "work/build/cmake_install.cmake", self.random.choice([0, 700]))
        elif kind == "clean":
            self.armbuild("clean", "--workdir", "work")
            # With the work directory goes the knowledge of which files there are armbuild's to remove.
            shutil.rmtree(self.home / "out", ignore_errors=True)
        self.told.append(kind)

    def arguments(self):
        return [word for option in self.options for word in ("--set", option)]

    def interrupt(self):
        """At some moment of the build; if it is over by then, so much the better."""
        way, stage = self.random.choice(["everything", "armbuild", "politely"]), self.random.choice(
            ["prepare", "configure", "compile", "package"])
        pause = self.random.random() ** 2 * 0.1
        driver = self.start(self.command(*self.arguments()))
        for line in driver.stderr:
            if line.startswith(stage):
                break
        time.sleep(pause)
        stop(driver, way)
        self.was_cut = True
        self.told.append(f"kill {way} in {stage}")

    def contents(self, top):
        files = {str(path.relative_to(top)): (oct(path.stat().st_mode), path.read_bytes())
                 for path in top.rglob("*") if path.is_file()}
        files["bin/demo"] = (files["bin/demo"][0], subprocess.check_output(top / "bin/demo"))
        return files

    def plain_result(self):
        """From a copy, since the build writes into its source."""
        shutil.copytree(self.home / "project", self.home / "copy", symlinks=True)
        for command in (["cmake", "-GNinja", "-Scopy", "-Bplain", "-DCMAKE_BUILD_TYPE=Release",
                         f"-DCMAKE_INSTALL_PREFIX={self.home}/plain/out", *(f"-D{each}" for each in self.options)],
                        ["ninja", "-Cplain", "install"]):
            self.finish(self.start(command))
        return self.contents(self.home / "plain/out")

    def live(self, seed):
        self.random, self.told, self.was_cut = random.Random(seed), [], False
        if seed % 2 and shutil.which("ccache"):
            del self.environment["CCACHE_DISABLE"]
        self.make_project()
        self.build(*self.arguments())
        for rounds_left in reversed(range(self.random.randint(1, 2))):
            for _ in range(self.random.randint(1, 3)):
                self.edit()
            if self.random.random() < 0.5:
                self.interrupt()
                if self.random.random() < 0.5:
                    self.edit()
            if not rounds_left or self.random.random() < 0.7:
                self.build(*self.arguments())
                self.was_cut = False
                self.told.append("build")
        self.assertEqual(self.contents(self.home / "out"), self.plain_result(), ", ".join(self.told))


def with_seeds(seeds):
    """A test for each."""
    def add_tests(case):
        for seed in seeds:
            setattr(case, f"test_seed_{seed:04}", lambda self, seed=seed: self.live(seed))
        return case
    return add_tests
