"""Small real CMake projects, and ways to run armbuild on them."""

import importlib.util
import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
import unittest
import zipfile
from pathlib import Path
from unittest import mock

from cgroups import MemoryCgroup, NoCgroup

CHECKOUT = Path(__file__).resolve().parents[2]
ARMBUILD = os.environ.get("ARMBUILD", str(CHECKOUT / "build/armbuild"))
# scripts/test makes ARMBUILD the build with sanitizers. This one has none, for tests of armbuild's own memory.
PLAIN_ARMBUILD = os.environ.get("ARMBUILD_PLAIN", ARMBUILD)
PATIENCE = int(os.environ.get("ARMBUILD_TEST_PATIENCE", 120))  # seconds; only against a hang
LINGERING = 10  # seconds that what a test has left running gets to end by itself

# Under nohup, whatever the tests start would ignore the hang-ups that they send.
signal.signal(signal.SIGHUP, signal.SIG_DFL)

# A wrapper that armbuild has never seen. It notes each compile, and first runs hooks/FILE if there is one.
WRAPPER = """#!/bin/sh
here=$(dirname "$0")
for word; do
    case $word in */source/*.c | */source/*.cpp | */Unity/*.c) file=${word##*/} ;; esac
done
if [ -n "$file" ]; then
    echo "$file $*" >>"$here/compiles"
    [ ! -e "$here/hooks/$file" ] || . "$here/hooks/$file"
fi
"$@"
"""


def slow(test):
    """Moves one test of a test_ file into the slow tier."""
    test.is_slow = True
    return test


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"never happened: {what}")
        time.sleep(0.02)


def stat_fields(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    except OSError:
        return None


def is_alive(pid):
    fields = stat_fields(pid)
    return bool(fields) and fields[0] != "Z"


def process_tree(top):
    parents = {int(name): stat_fields(name) for name in os.listdir("/proc") if name.isdigit()}
    tree = [top]
    for pid in tree:
        tree += [child for child, fields in parents.items() if fields and int(fields[1]) == pid]
    return tree


def thread_status(thread):
    return dict(line.partition(":\t")[::2] for line in (thread / "status").read_text().splitlines())


def is_at_rest(top):
    """Whether there was an instant when the whole tree slept, and so had started all that it was going to.

    A message or an exit wakes its receiver at once, so only a timer or an outsider can end that. The test's own
    servers would be outsiders, so their threads count too.
    """
    def look():
        threads = [*Path(f"/proc/{top}/task").iterdir(),
                   *(each for each in Path("/proc/self/task").iterdir() if int(each.name) != threading.get_native_id())]
        seen = []
        for thread in threads:
            status = thread_status(thread)
            seen.append((status["State"][0], thread, status["voluntary_ctxt_switches"]))
            if thread.parts[2] != "self":
                for child in (thread / "children").read_text().split():
                    threads += Path(f"/proc/{child}/task").iterdir()
        return seen

    try:
        # One look is not of one instant. A thread that ran in between is awake, or has gone to sleep once more.
        first = look()
        return all(state == "S" for state, _, _ in first) and look() == first
    except (FileNotFoundError, ProcessLookupError):
        return False


def kill_tree(top):
    """Freezes the whole tree first, so that nothing in it gets to tidy up."""
    def send(pids, number):
        for pid in pids:
            try:
                os.kill(pid, number)
            except ProcessLookupError:
                pass

    frozen = set()
    while fresh := set(process_tree(top)) - frozen:
        send(fresh, signal.SIGSTOP)
        frozen |= fresh
    send(frozen, signal.SIGKILL)


def events(output, kind):
    return [event for event in map(json.loads, output.splitlines()) if event["event"] == kind]


def onnx_field(number, value):
    def varint(left):
        return bytes([left]) if left < 128 else bytes([left & 127 | 128]) + varint(left >> 7)

    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    content = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(content)) + content


def save_onnx(path, graph=b"", opset=20, ir_version=10, more=b""):
    path.write_bytes(onnx_field(1, ir_version) + onnx_field(7, graph) + onnx_field(8, onnx_field(2, opset)) + more)
    return path


def save_model(path, code, members=()):
    """As TorchScript. A member that is None is left out."""
    usual = {"code/__torch__.py": code, "data.pkl": "N.", "constants.pkl": ").", "version": "10\n"}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {**usual, **dict(members)}.items():
            if content is not None:
                archive.writestr(f"m/{name}", content)


def save_wheel(path, files=(), metadata="", records=()):
    """Its name, version and tag are those of the path."""
    name, version, tag = path.stem.split("-", 2)
    own = {"METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{metadata}",
           "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n", **dict(records)}
    members = {**dict(files), **{f"{name}-{version}.dist-info/{file}": text for file, text in own.items()}}
    record = f"{name}-{version}.dist-info/RECORD"
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as wheel:
        for member, content in members.items():
            wheel.writestr(member, content)
        wheel.writestr(record, "".join(f"{member},,\n" for member in [*members, record]))
    return path


def processes_with(setting):
    """Those whose environment holds it, whoever their parent is by now."""
    def has_it(pid):
        try:
            return setting.encode() in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0")
        except OSError:
            return False

    return [pid for pid in map(int, filter(str.isdigit, os.listdir("/proc"))) if pid != os.getpid() and has_it(pid)]


class ArmbuildTest(unittest.TestCase):
    runs_alone = False  # for tests that would disturb others

    def setUp(self):
        self.home = Path(tempfile.mkdtemp(prefix="armbuild-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.home)
        inherited = {name: value for name, value in os.environ.items() if name in ("PATH", "LANG")}
        self.environment = {**inherited, "HOME": str(self.home), "CCACHE_DISABLE": "1", **self.watch_sanitizers(),
                            "ARMBUILD_PROGRESS": "stages"}  # most tests go by what each stage did

    def watch_sanitizers(self):
        """Reports go to files, since a process may be detached, or be expected to fail. Returns the variables."""
        reports = Path(tempfile.mkdtemp(prefix="armbuild-reports-"))
        self.addCleanup(shutil.rmtree, reports)
        reports.chmod(0o1777)
        options = f"log_path={reports}/report:print_stacktrace=1:exitcode=99"
        variables = {"ASAN_OPTIONS": f"{options}:handle_abort=1", "UBSAN_OPTIONS": options}
        for_plain_subprocesses = mock.patch.dict(os.environ, variables)
        for_plain_subprocesses.start()
        self.addCleanup(for_plain_subprocesses.stop)
        self.addCleanup(self.check_reports, reports, f"UBSAN_OPTIONS={options}")
        return variables

    def check_reports(self, reports, setting):
        # A detached process may still be on its way out, which is where leaks are found.
        deadline = time.monotonic() + LINGERING
        while (lingering := processes_with(setting)) and time.monotonic() < deadline:
            time.sleep(0.02)
        for pid in lingering:
            kill_tree(pid)
        found = "".join(path.read_text(errors="replace") for path in sorted(reports.iterdir()))
        if found:
            self.fail(f"a sanitizer reported:\n{found}")

    def write(self, name, text):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def start(self, argv, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen(argv, cwd=self.home, env=self.environment, text=True, **options)
        self.addCleanup(self.end, process)
        return process

    def end(self, process):
        if process.poll() is None:
            kill_tree(process.pid)
        process.communicate()

    def finish(self, process, status=0):
        stdout, stderr = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, status, stderr or stdout)
        return subprocess.CompletedProcess(process.args, status, stdout, stderr)

    def turnstile(self):
        """Returns a command that blocks until assert_pass_turnstile lets it go. It does not poll, so it is at rest."""
        if not Path("/proc/thread-self/children").exists():
            self.skipTest("needs a kernel with CONFIG_PROC_CHILDREN")
        waiting = self.home / "at-turnstile"
        waiting.mkdir()
        waiting.chmod(0o777)  # a helper's compiler runs as another user
        script = self.write("turnstile", f"mkfifo {waiting}/$$ && exec cat {waiting}/$$\n")
        return f"sh {script}"

    def assert_pass_turnstile(self, process, jobs, at_once):
        """Lets them go one by one, each only when any job too many has had its chance to arrive."""
        def waiting():
            return list((self.home / "at-turnstile").iterdir())

        for left in range(jobs, 0, -1):
            expected = min(at_once, left)
            wait_until(lambda: process.poll() is not None or len(waiting()) >= expected and is_at_rest(process.pid),
                       f"{expected} of the last {left} jobs run, and all else waits")
            if process.poll() is not None:
                self.fail(f"it ended with {left} of the jobs still to come:\n{process.communicate()[1]}")
            self.assertEqual(len(waiting()), expected, f"jobs at once, with {left} left")
            fifo = waiting()[0]
            with fifo.open("w"):
                fifo.unlink()

    def armbuild(self, *arguments, status=0):
        return self.finish(self.start([ARMBUILD, *map(str, arguments)]), status)

    def json(self, *arguments):
        return json.loads(self.armbuild(*arguments, "--json").stdout)

    def need(self, *programs):
        for program in programs:
            if not shutil.which(program):
                self.skipTest(f"needs {program}")

    def need_modules(self, *modules):
        for module in modules:
            if not importlib.util.find_spec(module):
                self.skipTest(f"needs the Python module {module}")

    def need_checkout(self):
        if not (CHECKOUT / "Makefile").exists():
            self.skipTest("needs armbuild's checkout")

    def cgroup(self, limit_mib):
        try:
            cgroup = MemoryCgroup(limit_mib)
        except NoCgroup as reason:
            self.skipTest(str(reason))
        self.addCleanup(cgroup.__exit__)
        return cgroup

    def without_privileges(self, argv):
        """As an ordinary user, for whom sudo does not work and the kernel refuses namespaces."""
        jail = ["bwrap", "--unshare-user", "--disable-userns", "--uid", "1234", "--gid", "1234", "--cap-drop", "ALL",
                "--dev-bind", "/", "/"]
        if not shutil.which("bwrap") or subprocess.run([*jail, "true"], capture_output=True).returncode:
            self.skipTest("needs bubblewrap 0.8 and namespaces, to forbid them")
        return [*jail, *map(str, argv)]

    def share_cache(self):
        """Private roots are large, so the slow tests use the user's own."""
        self.environment["XDG_CACHE_HOME"] = os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache"))
        self.environment["ARMBUILD_STORE_SIZE"] = "0"  # or an earlier run would have done the test's work

    def with_own_mounts(self, script, argv):
        if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
            self.skipTest("needs root, for a mount namespace")
        return ["unshare", "--mount", "sh", "-ec", script, "sh", *argv]


class ProjectTest(ArmbuildTest):
    """The project's program prints the sum of what its parts return: part N returns N."""

    def project(self, parts, extra="", ending="c", preamble=""):
        self.parts = [f"part{number}.{ending}" for number in range(1, parts + 1)]
        for number, name in enumerate(self.parts, 1):
            self.write(f"project/{name}", f"{preamble}\nint part{number}(void) {{ return {number}; }}\n")
        calls = [f"part{number}()" for number in range(1, parts + 1)]
        self.write(f"project/main.{ending}",
                   "#include <stdio.h>\n#ifndef BONUS\n#define BONUS 0\n#endif\n"
                   f"int {', '.join(calls)};\nint main(void) {{ printf(\"%d\", BONUS + {' + '.join(calls)}); }}\n")
        self.write("project/CMakeLists.txt",
                   f"cmake_minimum_required(VERSION 3.18)\nproject(demo {'C' if ending == 'c' else 'CXX'})\n"
                   f"add_library(parts STATIC {' '.join(self.parts)})\nadd_executable(demo main.{ending})\n"
                   f"target_link_libraries(demo parts)\ninstall(TARGETS demo)\n{extra}\n")
        wrapper = self.write("wrapper", WRAPPER)
        wrapper.chmod(0o755)
        self.environment.update(CMAKE_C_COMPILER_LAUNCHER=str(wrapper), CMAKE_CXX_COMPILER_LAUNCHER=str(wrapper))

    def command(self, *options, recipe="cmake"):
        # Swap is only ever tried in guests.
        return [ARMBUILD, "build", recipe, "--source", "project", "--workdir", "work", "--out", "out",
                "--swap", "off", "--jobs", "2", *options]

    def build(self, *options, status=0, recipe="cmake"):
        return self.finish(self.start(self.command(*options, recipe=recipe)), status)

    def hook(self, file, script):
        return self.write(f"hooks/{file}", script)

    def hold(self, file):
        """Makes that file's compile hang, with a torn object. Returns a function that waits for its pid."""
        pid = self.home / f"{file}.pid"
        self.hook(file, f'rm "$here/hooks/{file}"; echo torn >CMakeFiles/parts.dir/{file}.o\n'
                        f"echo $$ >{pid}.new; mv {pid}.new {pid}; exec sleep 9999")

        def held():
            wait_until(pid.exists, f"{file} is being compiled")
            return int(pid.read_text())
        return held

    def compile_lines(self):
        """Those since the last call."""
        log = self.home / "compiles"
        lines = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return lines

    def compiled(self):
        return sorted(line.split()[0] for line in self.compile_lines())

    def assert_prints(self, number, out="out"):
        self.assertEqual(subprocess.check_output(self.home / out / "bin/demo", text=True), str(number))
