"""One resolution by `pip download`, which reads the requirements, asks the indexes and checks the hashes.

pip will not take a source for another machine, would run each one's build to learn what it requires, and knows no
recipes. It has no option for any of that, so each of `hooks` replaces a function of its own. They have been the same
from pip 22 to 26.
"""

import functools
import json
import logging
import os
import tempfile
import traceback
from pathlib import Path
from typing import Any, Callable, Dict, List, NamedTuple, Set

from . import any_pip
from .any_pip import Board
from .board_pip import platforms
from .finds import Find, Finds
from .wheels import plain


class Answer(NamedTuple):
    finds: List[Find]
    complaint: str  # empty if it has worked
    is_unreachable: bool
    settings: List[str]  # of the indexes, as options, with those from the requirements files
    read: List[str]  # the requirements files
    extras: Dict[str, List[str]]  # that the requirements ask for
    unknown: List[Find]  # sources that it has met whose name or version only a build can tell


class Unreachable(logging.Handler):
    """pip says the same of an index that is down, or wants a password, as of one that lacks a package."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: List[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        line = record.getMessage()
        if line.startswith("Could not fetch URL") and not any(sign in line for sign in (" 404 ", "file://")):
            self.lines.append(line.replace(" - skipping", ""))


def index_settings(finder: Any) -> List[str]:
    scope, formats = finder.search_scope, finder.format_control
    urls = [] if getattr(scope, "no_index", False) else scope.index_urls
    return [f"--index-url={urls[0]}" if urls else "--no-index", *(f"--extra-index-url={url}" for url in urls[1:]),
            *(f"--find-links={place}" for place in scope.find_links),
            *(f"--trusted-host={host}" for host in finder.trusted_hosts),
            *sorted([*(f"--no-binary={name}" for name in formats.no_binary),
                     *(f"--only-binary={name}" for name in formats.only_binary)],
                    key=lambda word: not word.endswith(":all:")),
            *["--prefer-binary"] * finder.prefer_binary]


class Run:
    def __init__(self, finds: Finds, rank: Callable[[Any], Any], passed_over: Set[str]) -> None:
        self.finds, self.rank, self.passed_over = finds, rank, passed_over
        self.versions: Dict[str, str] = {}  # by URL
        self.sources: Dict[Any, Find] = {}
        self.taken: List[Find] = []
        self.settings: List[str] = []
        self.read: List[str] = []
        self.extras: Dict[str, List[str]] = {}
        self.unreachable = Unreachable()

    def read_file(self, original: Any, url: str, *more: Any, **named: Any) -> Any:
        self.read.append(url)
        try:
            return original(url, *more, **named)
        except UnicodeDecodeError:  # an accent in a comment, as Notepad once saved it
            return url, Path(url).read_text(encoding="utf-8", errors="replace")

    def note_settings(self, original: Any, command: Any, words: Any, options: Any, finder: Any, *more: Any) -> Any:
        requirements = original(command, words, options, finder, *more)
        self.settings = index_settings(finder)
        for each in requirements:
            self.extras.setdefault(plain(each.name or ""), []).extend(each.extras)
        logger = logging.getLogger("pip._internal.index.collector")
        logger.setLevel(logging.DEBUG)
        logger.addHandler(self.unreachable)
        return requirements

    def list_candidates(self, original: Any, finder: Any, name: str) -> Any:
        candidates = [each for each in original(finder, name) if each.link.filename not in self.passed_over]
        self.versions.update((each.link.url, str(each.version)) for each in candidates)
        return candidates

    def order(self, original: Any, evaluator: Any, candidate: Any) -> Any:
        has_allowed_hash, is_not_yanked, *rest = original(evaluator, candidate)
        return (has_allowed_hash, is_not_yanked, self.rank(candidate), *rest)

    def describe_source(self, _original: Any, distribution: Any, *_more: Any, **_named: Any) -> None:
        requirement = distribution.req
        find = self.sources[requirement] = self.finds.of_source(requirement, self.versions.get(requirement.link.url))
        requirement.metadata_directory = str(self.finds.as_dist_info(find))
        if not requirement.name:
            requirement._set_requirement()

    def take(self, _original: Any, _preparer: Any, requirement: Any) -> None:
        source = self.sources.get(requirement)
        self.taken.append(self.finds.keep_source(source, requirement) if source else self.finds.of_wheel(requirement))

    def hooks(self) -> Dict[str, Callable[..., Any]]:
        return {"cli.cmdoptions:check_dist_restriction": lambda *_, **__: None,
                "req.req_file:get_file_content": self.read_file,
                "cli.req_command:RequirementCommand.get_requirements": self.note_settings,
                "index.package_finder:PackageFinder.find_all_candidates": self.list_candidates,
                "index.package_finder:CandidateEvaluator._sort_key": self.order,
                "distributions.sdist:SourceDistribution.prepare_distribution_metadata": self.describe_source,
                "operations.prepare:RequirementPreparer.save_linked_requirement": self.take}

    def hook_in(self, place: str, hook: Callable[..., Any]) -> None:
        module, _, inner = place.partition(":")
        *classes, name = inner.split(".")
        owner = functools.reduce(getattr, classes, any_pip.part("_internal." + module))
        original = getattr(owner, name)
        setattr(owner, name, lambda *words, **named: hook(original, *words, **named))

    def in_child(self, words: List[str]) -> Answer:
        with tempfile.TemporaryFile() as said:
            os.dup2(said.fileno(), 1)
            os.dup2(said.fileno(), 2)
            for place, hook in self.hooks().items():
                self.hook_in(place, hook)
            try:
                status = any_pip.part("_internal.cli.main").main(words)
            except SystemExit:  # as for a wrong option
                status = 1
            said.seek(0)
            text = said.read().decode(errors="replace").strip() or "pip failed"
            complaint = "\n".join([*self.unreachable.lines[:3], text]) if status else ""
        unknown = [self.finds.keep_source(find, each) for each, find in self.sources.items()
                   if status and find["is_unknown"] and find["way"] == "directory"]
        return Answer(self.taken, any_pip.without_secrets(complaint), bool(self.unreachable.lines), self.settings,
                      self.read, self.extras, unknown)


def resolve(run: Run, board: Board, words: List[str]) -> Answer:
    """In a process of its own, because pip can run only once in each."""
    any_pip.part("_internal.commands.download")
    any_pip.part("_internal.resolution.resolvelib.resolver")
    reading, writing = os.pipe()
    with tempfile.TemporaryDirectory() as scratch:
        child = os.fork()
        if not child:
            try:
                answer = run.in_child([
                    "download", "--disable-pip-version-check", "--no-input", "--no-color", "--progress-bar=off",
                    f"--dest={scratch}", f"--src={scratch}/src", f"--python-version={board.python}",
                    "--implementation=cp", *(f"--platform={each}" for each in platforms(board.machine, board.glibc)),
                    *words])
            except BaseException:  # this process must not return into its parent's code
                answer = Answer([], any_pip.without_secrets(traceback.format_exc()), False, [], [], {}, [])
            try:
                with open(writing, "w") as pipe:
                    json.dump(answer, pipe)
            finally:
                os._exit(0)
        os.close(writing)
        with open(reading) as pipe:
            text = pipe.read()
        os.waitpid(child, 0)
    if not text:
        raise any_pip.Refused(any_pip.UNABLE, "pip was killed, perhaps for lack of memory")
    return Answer(*json.loads(text))
