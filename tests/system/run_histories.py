"""Seeded histories under `armbuild run`: edits, kills and changed variables, over each kind of build.

What ends up installed has to be what the plain command installs from the same sources, in the same place.
"""

import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

from histories import stop
from support import ARMBUILD, PATIENCE, ArmbuildTest, process_tree

# A torn table.h still compiles, so only a comparison shows it.
GENERATE = """echo '#define TABLE 0'; sleep 0.03; echo '#undef TABLE'; echo "#define TABLE $(cat "$1")"\n"""
MAIN = 'int printf(const char *, ...), part(void), blob(void);\nint main(void) { printf("%d %d", part(), blob()); }\n'
PART = """#include <hidden.h>
#include "table.h"
#include "flavour.h"
#include "edited.h"
int part(void) { return HIDDEN + TABLE + FLAVOUR + EDITED; }
"""
BLOB = r"""__asm__(".data\n.local value\nvalue:\n.include \"blob.inc\"\n.text");
extern int value __attribute__((visibility("hidden")));
int blob(void) { return value; }
"""
# Each command starts with these. The second shows what the command itself sees.
FLAVOUR = 'echo "#define FLAVOUR ${FLAVOUR-0}" >flavour.new; cmp -s flavour.new flavour.h || mv flavour.new flavour.h'
LOOK_AROUND = "rm -rf ../out; mkdir ../out; { env | sort; command -v cc make; } >../out/seen"

RULES = """table.h: table.txt
\tsh $(srcdir)/generate.sh $< >$@
notes: table.txt edited.h
\tcat $(srcdir)/table.txt >$@
\tsleep 0.02
\tcat $(srcdir)/edited.h >>$@
"""
# `make all install` is right only in that order, as in many a real Makefile.
MAKEFILE = f"""srcdir = .
CPPFLAGS = -Ifirst -Isecond
CFLAGS = -O2 -g -fPIC
all: demo notes
demo: main.o part.o blob.o
\t$(CC) -o $@ $^
part.o: table.h flavour.h edited.h hidden.stamp
blob.o: blob.inc
main.o: CFLAGS += -fstack-usage
{RULES}
install:
\tcp demo notes main.su ../out
\techo "$(CC) $(shell command -v $(CC)) $(MAKEFILE_LIST) $(filter-out -j% --job%,$(MAKEFLAGS))" >../out/config
clean:
\trm -f demo notes *.o *.su table.h
"""
AUTOMAKE = f"""bin_PROGRAMS = demo
demo_SOURCES = main.c part.c blob.c
AM_CPPFLAGS = -Ifirst -Isecond
bin_SCRIPTS = notes config
part.o: table.h hidden.stamp
blob.o: blob.inc
{RULES}
"""
AUTOCONF = """AC_INIT([demo], [1])
AM_INIT_AUTOMAKE([foreign])
AM_MAINTAINER_MODE
AC_PROG_CC
AC_PATH_PROG([FOUND], [gcc])
AC_CONFIG_FILES([Makefile config])
AC_OUTPUT
"""
CMAKE = """cmake_minimum_required(VERSION 3.18)
set(CMAKE_C_COMPILER_FORCED TRUE)
project(demo C)
add_custom_command(OUTPUT table.h DEPENDS table.txt COMMAND sh generate.sh table.txt >table.h)
add_executable(demo main.c part.c blob.c table.h)
target_include_directories(demo PRIVATE first second)
set_source_files_properties(part.c PROPERTIES OBJECT_DEPENDS "${CMAKE_SOURCE_DIR}/hidden.stamp")
set_source_files_properties(blob.c PROPERTIES OBJECT_DEPENDS "${CMAKE_SOURCE_DIR}/blob.inc")
file(WRITE config "${CMAKE_C_COMPILER} ${CMAKE_C_COMPILER_LAUNCHER} ${CMAKE_AR}")
install(PROGRAMS demo config DESTINATION .)
"""
MESON = """project('demo', 'c')
table = custom_target(input: 'table.txt', output: 'table.h', command: ['sh', files('generate.sh'), '@INPUT@'],
                      capture: true)
executable('demo', 'main.c', 'part.c', 'plain_blob.c', table, include_directories: ['first', 'second'], install: true)
configure_file(output: 'config', configuration: {'CC': ' '.join(meson.get_compiler('c').cmd_array())},
               install_dir: 'bin')
"""
SETUP = """import subprocess
from setuptools import Extension, setup
subprocess.check_call(["make", "clean", "table.h", "notes"])
setup(name="demo", py_modules=[], ext_modules=[
    Extension("demo", ["main.c", "part.c", "blob.c"], include_dirs=["first", "second"], extra_compile_args=["-g0"])])
"""
BUILD_RS = """use std::{env, process::Command};
fn main() {
    let out = env::var("OUT_DIR").unwrap();
    let script = format!("sh generate.sh table.txt >{0}/table.h &&
                          cc -fPIC -I{0} -Ifirst -Isecond -c part.c -o {0}/p.o", out);
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    println!("cargo:rustc-link-arg={}/p.o", out);
    println!("cargo:rustc-env=JOBS={}", env::var("NUM_JOBS").unwrap());
    for file in ["table.txt", "edited.h", "flavour.h", "hidden.stamp"] {
        println!("cargo:rerun-if-changed={}", file);
    }
}
"""
MAIN_RS = """extern "C" { fn part() -> i32; }
fn main() { println!("{} {} {:?} {}", unsafe { part() }, env!("JOBS"), option_env!("odd-name"), cfg!(wrapped)); }
"""


def once(what):
    """As a user does it, who starts again where that was cut off."""
    return f"[ -e configured ] || {{ {what}; touch configured; }}"


class RunHistory(ArmbuildTest):
    def for_make(self):
        self.files["Makefile"] = MAKEFILE
        return self.random.choice(["make all install", "make clean all install", "make -j3 && make install",
                                   "make -j && make install", "make CC=/usr/bin/gcc all install"])

    def for_autotools(self):
        self.need("autoreconf", "automake")
        self.files.update({"configure.ac": AUTOCONF, "Makefile.am": AUTOMAKE, "config.in": "@CC@ @FOUND@\n"})
        self.preparation = ["autoreconf", "--install"]
        return f"{once('./configure -q --bindir=$HOME/out')}; make {self.random.choice(['', '-j2'])} install"

    def for_cmake(self):
        self.files["CMakeLists.txt"] = CMAKE
        configure = "rm -rf CMakeCache.txt CMakeFiles; cmake -DCMAKE_INSTALL_PREFIX=$HOME/out ."
        return f"{once(configure)}; make install"

    def for_meson(self):
        self.need("meson")
        self.files.update({"meson.build": MESON, "plain_blob.c": "int blob(void) { return 0; }\n"})
        self.follows = ["edited.h", "table.txt", "main.c"]
        return f"{once('rm -rf b; meson setup b --prefix=$HOME/out')}; meson install -C b"

    def for_setuptools(self):
        self.files.update({"setup.py": SETUP, "Makefile": MAKEFILE})
        # As pip does, in a folder with a new name each time.
        move = 'there=$(mktemp -d "$TMPDIR/pip-install-XXXXXXXX"); cp -r . "$there"; cd "$there"'
        return (f"{self.random.choice([move, 'true'])}; /usr/bin/python3 setup.py build_ext --force -b $HOME/out; "
                "cp notes $HOME/out")

    def for_cargo(self):
        self.need("cargo")
        self.environment["RUSTUP_HOME"] = os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup"))
        self.write("wrapper", '#!/bin/sh\nexec "$@" --cfg wrapped\n').chmod(0o755)
        settings = self.random.choice(["", "jobs = 1", f'rustc-wrapper = "{self.home}/wrapper"'])
        self.files.update({"Cargo.toml": '[package]\nname = "demo"\nversion = "1.0.0"\nedition = "2021"\n',
                           ".cargo/config.toml": f"[build]\nincremental = false\n{settings}\n",
                           "build.rs": BUILD_RS, "src/main.rs": MAIN_RS})
        return "env odd-name=x cargo run --offline >../out/answer"

    KINDS = [for_make, for_autotools, for_setuptools, for_meson, for_cargo, for_cmake, for_make, for_make,
             for_setuptools, for_make]

    def put(self, name, text):
        self.files[name] = text
        self.write(f"project/{name}", text)

    def change(self, name):
        value = self.random.randrange(1, 10**6)
        if name == "hidden.h":
            self.put("first/hidden.h", f"#define HIDDEN {value}\n")
            self.put("hidden.stamp", str(value))
        elif name == "main.c":
            # Only the columns of the debug information change.
            self.put(name, MAIN.replace("{ ", "{" + " " * (1 + value % 9)))
        else:
            self.put(name, {"edited.h": "#define EDITED {}\n", "table.txt": "{}\n", "blob.inc": ".long {}\n"}[name]
                     .format(value))

    def edit(self):
        name = self.random.choice([*self.follows, "variables"])
        if name == "variables":
            self.environment.update(FLAVOUR=str(self.random.randrange(100)), LANGUAGE=self.random.choice(["", "de"]))
        else:
            time.sleep(0.02)  # files' times are only as fine as the kernel's tick
            self.change(name)
        self.told.append(name)

    def lay_out(self):
        shutil.rmtree(self.home / "project", ignore_errors=True)
        for name, text in self.files.items():
            self.write(f"project/{name}", text)
        if self.preparation:
            made = self.home / "prepared"
            if not made.exists():
                shutil.copytree(self.home / "project", made)
                subprocess.run(self.preparation, cwd=made, check=True, capture_output=True)
            for path in made.iterdir():
                if path.is_file() and path.name not in self.files:
                    shutil.copy2(path, self.home / "project")

    def begin(self, with_armbuild):
        prefix = [ARMBUILD, "run", "--workdir", "work", "--swap", "off", "--jobs", "2", "--"] if with_armbuild else []
        return self.start([*prefix, "sh", "-ec", f"cd project; {FLAVOUR}; {LOOK_AROUND}; {self.script}"],
                          stderr=subprocess.STDOUT)

    def kill_a_compiler(self, driver):
        for pid in process_tree(driver.pid):
            try:
                arguments = Path(f"/proc/{pid}/cmdline").read_text().split("\0")
                if arguments[0].endswith("/cc1") and "part.c" in arguments and "-E" not in arguments:
                    return os.kill(pid, signal.SIGKILL)
            except OSError:
                pass

    def interrupt(self):
        """At some moment of the build; if it is over by then, so much the better."""
        way = self.random.choice(["everything", "everything", "armbuild", "politely", "a compiler"])
        lines, pause = self.random.randint(1, 7), self.random.random() ** 2 * 0.06
        driver = self.begin(True)
        for _ in range(lines):
            driver.stdout.readline()
        time.sleep(pause)
        if way == "a compiler":
            self.kill_a_compiler(driver)
            driver.communicate(timeout=PATIENCE)
        else:
            stop(driver, way)
        self.told.append(f"kill {way} after {lines} lines")

    def installed(self):
        top = self.home / "out"
        return {str(path.relative_to(top)): (oct(path.stat().st_mode), path.read_bytes())
                for path in top.rglob("*") if path.is_file()}

    def live(self, seed):
        self.random, self.told, self.preparation = random.Random(seed), [], None
        self.follows = ["edited.h", "table.txt", "main.c", "hidden.h", "blob.inc"]
        self.files = {"generate.sh": GENERATE, "main.c": MAIN, "part.c": PART, "blob.c": BLOB, "blob.inc": ".long 0\n",
                      "edited.h": "#define EDITED 0\n", "table.txt": "1\n", "hidden.stamp": "", "first/other.h": "",
                      "second/hidden.h": "#define HIDDEN 0\n"}
        self.environment["TMPDIR"] = str(self.write("tmp/keep", "").parent)
        if self.random.random() < 0.7 and shutil.which("ccache"):
            del self.environment["CCACHE_DISABLE"]
        self.script = self.KINDS[seed % len(self.KINDS)](self)
        self.lay_out()
        if self.random.random() < 0.3:
            self.interrupt()
        self.finish(self.begin(True))
        for _ in range(self.random.randint(1, 2)):
            for _ in range(self.random.randint(1, 3)):
                self.edit()
            if self.random.random() < 0.7:
                self.interrupt()
                if self.random.random() < 0.3:
                    self.edit()
            self.finish(self.begin(True))
            self.told.append("build")
        ours = self.installed()
        self.lay_out()
        self.finish(self.begin(False))
        theirs = self.installed()
        self.assertGreater(len(theirs), 1)
        different = [name for name in sorted(ours.keys() | theirs.keys()) if ours.get(name) != theirs.get(name)]
        self.assertEqual(different, [], f"{self.script}: {', '.join(self.told)}")
