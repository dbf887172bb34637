"""Finds the compiled parts that a project tried to build, and then made its wheel without.

Many projects fall back on pure Python, and say so only in the middle of a log. Others compile small trials that are
meant to fail. A part is what setuptools was given as an extension, or one of the project's own files that is no trial.
"""

import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any, Dict, List, Set

from .archives import programs

DEFINES_A_MODULE = rb"PyInit_|PYBIND11_MODULE|NB_MODULE|BOOST_PYTHON_MODULE"
DEFINES_MAIN = rb"\bmain\s*\("
NAMED_AS_A_TRIAL = r"(?i)(^|[\W_])((conf)?test|check|probe|try|trial|detect|feature|flagcheck|has|have|config)s?[\W_\d]"
SOURCE_NAME = r"\.(c|cc|cpp|cxx|c\+\+|C|cu|[sS]|[fF](90)?)$"


def failed_jobs(log: bytes) -> Set[str]:
    """The sources, or for a link the outputs, whose last attempt failed."""
    last = {name: ending for ending, name in re.findall(rb"^(done|failed): (.+)$", log, re.M)}
    return {os.fsdecode(name) for name, ending in last.items() if ending == b"failed"}


def module_name(path: str) -> str:
    return os.path.basename(path).split(".")[0]


class Watch:
    """From before the build, in the project's directory."""

    def __init__(self, log: Path) -> None:
        self.log, self.log_start = log, log.stat().st_size
        self.top = Path.cwd()
        self.own_files = {os.path.relpath(os.path.join(folder, name))
                          for folder, _, names in os.walk(".") for name in names if re.search(SOURCE_NAME, name)}
        self.extensions: Dict[str, Any] = {}
        self.raised: Set[str] = set()

    def follow_setuptools(self) -> None:
        """If the back end has loaded it. A project's own build_ext may replace any method, so this is on the object."""
        if "setuptools" not in sys.modules:
            return
        distribution = sys.modules["setuptools"].Distribution
        run_command = distribution.run_command

        def run_followed(dist: Any, name: str) -> Any:
            if name == "build_ext":
                self.follow(dist.get_command_obj(name))
            return run_command(dist, name)
        distribution.run_command = run_followed

    def follow(self, command: Any) -> None:
        build_extension = getattr(command, "build_extension", None)

        def build_followed(extension: Any, *more: Any, **named: Any) -> Any:
            if extension in (command.distribution.ext_modules or []):
                self.extensions[extension.name] = extension
            try:
                return build_extension and build_extension(extension, *more, **named)
            except BaseException:
                self.raised.add(extension.name)
                raise
        if build_extension:
            command.build_extension = build_followed

    def is_lasting(self, source: str) -> bool:
        path = self.top / source
        return path.exists() and Path(tempfile.gettempdir()) not in path.parents

    def lost_extensions(self, modules: Set[str], failed: Set[str]) -> Dict[str, List[str]]:
        """With their sources. A build_ext that catches its error shows by the failed job, or by nothing compiled."""
        lost, failed_names = {}, {module_name(job) for job in failed}
        for name, extension in self.extensions.items():
            sources, short = [str(source) for source in extension.sources], name.replace("/", ".").split(".")[-1]
            has_failed = name in self.raised or bool(failed_names & {short, *map(module_name, sources)})
            is_made_for_a_trial = has_failed and not any(map(self.is_lasting, sources))
            if sources and short not in modules and (has_failed or not modules) and not is_made_for_a_trial:
                lost[name] = sources
        return lost

    def is_lost(self, job: str, modules: Set[str]) -> bool:
        """For any other way to run a compiler."""
        path = self.top / job
        if job.endswith(".so"):
            return ".cpython-" in job and module_name(job) not in modules and not re.search(NAMED_AS_A_TRIAL, path.name)
        text = path.read_bytes() if path.is_file() else b""
        if re.search(DEFINES_MAIN, text):
            return False
        if re.search(DEFINES_A_MODULE, text):
            return module_name(job) not in modules
        return job in self.own_files and not re.search(NAMED_AS_A_TRIAL, job)

    def report(self, wheel: Path) -> Dict[str, Any]:
        """With the place in the log from which the first error is that of such a part."""
        with self.log.open("rb") as file:
            file.seek(self.log_start)
            log = file.read()
        failed = failed_jobs(log)
        modules = {module_name(name) for name, _ in programs(wheel)}
        parts = self.lost_extensions(modules, failed) or {
            job: [job] for job in sorted(failed) if self.is_lost(job, modules)}
        places = [log.find(os.fsencode(os.path.basename(source))) for sources in parts.values() for source in sources]
        first = min((place for place in places if place >= 0), default=0)
        line_start = log.rfind(b"\n", 0, first) + 1
        return {"left_out": list(parts), "log_offset": self.log_start + line_start}
