"""Runs the unit and system tests, each in one of several processes, and counts them. scripts/test builds them first.

A NAME picks the system tests whose full name holds it, as test_cli, test_cli.Probe or checkpoint would. `unit` is the
unit tests of the C, and unit.CASE one case of them; test_package_ is those of the Python. Without a name, all run but
the slow ones.

A test that needs root is skipped for an ordinary user. --save-skipped notes those, and --only-saved runs them as root.
"""

import argparse
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[1]
SYSTEM_TESTS, PYTHON_TESTS = str(CHECKOUT / "tests/system"), str(CHECKOUT / "tests/python")
STATES = ("passed", "failed", "skipped")
TASKS = []  # the workers inherit it, and are sent only a number


class Outcome(NamedTuple):
    name: str
    state: str
    detail: str = ""


class SystemTest:
    def __init__(self, test):
        self.test = test
        self.name = test.id()
        self.runs_alone = getattr(test, "runs_alone", False)
        self.is_marked_slow = hasattr(getattr(test, self.name.rpartition(".")[2], None), "is_slow")

    def run(self):
        result = unittest.TestResult()
        unittest.TestSuite([self.test]).run(result)
        if not result.wasSuccessful():
            problems = [f"{test}\n{trace}" for test, trace in result.failures + result.errors]
            return [Outcome(self.name, "failed", "\n".join(problems))]
        if result.skipped:
            return [Outcome(self.name, "skipped", "; ".join(sorted({reason for _, reason in result.skipped})))]
        return [Outcome(self.name, "passed")]


class UnitTests:
    runs_alone = False

    def __init__(self, name):
        self.name = name

    def run(self):
        case = self.name.partition(".")[2]
        with tempfile.NamedTemporaryFile("r") as log:
            environment = {**os.environ, "CK_TAP_LOG_FILE_NAME": log.name, **({"CK_RUN_CASE": case} if case else {})}
            ended = subprocess.run([CHECKOUT / "build/unit-tests"], env=environment, stdout=subprocess.PIPE,
                                   stderr=subprocess.STDOUT, text=True, errors="replace")
            lines = re.findall(r"^(ok|not ok) \d+ - [^:]*:([^:]*):([^:]*): (.*)", log.read(), re.M)
        outcomes = [Outcome(f"unit.{case}.{name}", "passed" if verdict == "ok" else "failed", message)
                    for verdict, case, name, message in lines]
        failures = [outcome for outcome in outcomes if outcome.state == "failed"]
        if failures:
            # A sanitizer's report is only in the output.
            outcomes[outcomes.index(failures[-1])] = failures[-1]._replace(detail=ended.stdout)
        elif ended.returncode or not outcomes:
            outcomes.append(Outcome(self.name, "failed", f"ran {len(outcomes)} tests, and ended with status "
                                                         f"{ended.returncode}\n{ended.stdout}"))
        return outcomes


def flatten(suite):
    for member in suite:
        yield from flatten(member) if isinstance(member, unittest.TestSuite) else [member]


def system_tests(pattern):
    """With the unit tests of src/python, which are unittest's too."""
    loader = unittest.TestLoader()
    suites = [loader.discover(folder, pattern, folder) for folder in (SYSTEM_TESTS, PYTHON_TESTS)]
    tests = [SystemTest(test) for test in flatten(suites)]
    if loader.errors:
        sys.exit("\n".join(loader.errors))
    return tests


def tests_of_tier(is_slow):
    marked = [test for test in system_tests("test_*.py") if test.is_marked_slow == is_slow]
    return system_tests("slow_*.py") + marked if is_slow else marked


def choose(names, is_slow):
    tests = tests_of_tier(is_slow)
    if not names:
        return tests if is_slow else [UnitTests("unit"), *tests]
    chosen = []
    for name in names:
        is_unit = name.partition(".")[0] == "unit"
        found = [UnitTests(name)] if is_unit else [test for test in tests if name in test.name]
        if not found:
            sys.exit(f"no test's name holds '{name}'" + ("" if is_slow else "; a slow one needs --slow"))
        chosen += [task for task in found if task not in chosen]
    return chosen


def choose_saved(path, is_slow):
    names = set(path.read_text().split())
    tests = [test for test in tests_of_tier(is_slow) if test.name in names]
    if lost := names - {test.name for test in tests}:
        sys.exit(f"{path} names tests that there are not: {', '.join(sorted(lost))}")
    return tests


def run_task(number):
    started = time.monotonic()
    return TASKS[number].run(), time.monotonic() - started


def run_together(tasks, jobs):
    outcomes = []
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"))
    try:
        names = {pool.submit(run_task, TASKS.index(task)): task.name for task in tasks}
        for future in as_completed(names):
            if future.exception():
                own, seconds = [Outcome(names[future], "failed", repr(future.exception()))], 0
            else:
                own, seconds = future.result()
            state = "failed" if any(outcome.state == "failed" for outcome in own) else own[0].state
            print(f"{state:7} {seconds:5.1f}s  {names[future]}", flush=True)
            outcomes += own
    finally:
        pool.shutdown(cancel_futures=True)
    return outcomes


def sum_up(outcomes, summary_path):
    """Returns the exit status."""
    by_state = {state: sorted(outcome for outcome in outcomes if outcome.state == state) for state in STATES}
    for outcome in by_state["failed"]:
        print(f"\n---- {outcome.name}\n{outcome.detail}")
    lines = [f"failed: {outcome.name}" for outcome in by_state["failed"]]
    lines += [f"skipped: {outcome.name}: {outcome.detail}" for outcome in by_state["skipped"]]
    count = ", ".join(f"{len(by_state[state])} {state}" for state in STATES)
    print("\n== summary", *lines, count, sep="\n")
    if summary_path:
        with open(summary_path, "a") as summary:
            # Indented, so that Markdown leaves the names and reasons as they are.
            print("", *(f"    {line}" for line in lines), "", count, sep="\n", file=summary)
    return 1 if by_state["failed"] else 0


def main():
    parser = argparse.ArgumentParser(prog="scripts/test", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--slow", action="store_true", help="the slow tests instead, one at a time")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="default: the cores")
    parser.add_argument("--save-skipped", type=Path, metavar="FILE", help="write the skipped tests' names there")
    parser.add_argument("--only-saved", type=Path, metavar="FILE", help="run just the tests that are named there")
    options = parser.parse_intermixed_args()
    if options.jobs < 1:
        parser.error("--jobs has to be at least 1")
    # armbuild writes there too.
    summary_path = os.environ.pop("GITHUB_STEP_SUMMARY", None)
    os.environ.setdefault("ARMBUILD_PLAIN", os.environ.get("ARMBUILD", str(CHECKOUT / "build/armbuild")))
    os.environ.setdefault("ARMBUILD", str(CHECKOUT / "build/checked/armbuild"))
    if options.slow:
        os.environ.setdefault("ARMBUILD_TEST_PATIENCE", "1800")
    TASKS.extend(choose_saved(options.only_saved, options.slow) if options.only_saved else
                 choose(options.names, options.slow))
    outcomes = run_together([task for task in TASKS if not task.runs_alone], 1 if options.slow else options.jobs)
    outcomes += run_together([task for task in TASKS if task.runs_alone], 1)
    if options.save_skipped:
        options.save_skipped.write_text("".join(f"{each.name}\n" for each in outcomes if each.state == "skipped"))
    return sum_up(outcomes, summary_path)


if __name__ == "__main__":
    sys.exit(main())
