"""From requirements to packages, each with what its build needs. Those come before it in the list."""

import re
from pathlib import Path
from typing import Any, Dict, List, Optional, Set, Tuple

from . import any_pip, pip_run
from .any_pip import UNABLE, USAGE, Board, Refused
from .finds import Find, Finds, digest_of
from .needs import NATIVE_TOOLS, PROGRAMS
from .pip_run import Answer, Run
from .wheel_fit import misfit
from .wheels import plain

Pins = Dict[str, List[str]]  # versions by name

# Compiling its own compiler takes longer than it saves.
FOR_A_BUILD_ONLY = {"cython": {"NO_CYTHON_COMPILE": "true"}}
LINES_SHOWN = 25


def identity(find: Find) -> str:
    return digest_of(plain(find["name"]), find["version"], find["way"], find.get("path"), find.get("subdirectory"))


def complaint_of(answer: Answer) -> str:
    lines = [line for line in answer.complaint.splitlines()
             if line.strip() and not re.match(r"\s*(Looking in|Collecting|Downloading|Using cached|Processing|"
                                              r"Obtaining|Ignoring|File was|INFO:|WARNING: Retrying)", line)]
    return "\n".join("    " + line[:400] for line in lines[-LINES_SHOWN:])


class Resolver:
    def __init__(self, finds: Finds, builder: Board, earlier: Pins, at_hand: Set[str]) -> None:
        """`at_hand` names the modules that a recipe's build has without being given them."""
        self.finds, self.offers, self.builder = finds, finds.offers, builder
        self.earlier, self.at_hand = earlier, at_hand
        self.passed_over: Dict[str, str] = {}  # names by file
        self.warnings: List[str] = []
        self.settings: List[str] = []
        self.wanted: Dict[str, Find] = {}  # by name
        self.ids: Dict[str, str] = {}  # by identity
        self.packages: Dict[str, Find] = {}  # by id
        self.answers: Dict[str, Optional[List[Find]]] = {}

    def rank(self, candidate: Any, pins: Pins) -> Tuple[bool, ...]:
        """Where there is no recipe, pip's own order holds."""
        name, link, version = plain(candidate.name), candidate.link, str(candidate.version)
        offer = self.offers.behind(link) or {}
        spares_a_recipe = link.is_wheel and bool(self.offers.named(name)) and name not in self.passed_over.values()
        return (offer.get("is_asked_for", False) and offer["is_proven"], self.offers.is_installed(link),
                version == self.wanted.get(name, {}).get("version"), version in pins.get(name, []),
                spares_a_recipe, offer.get("is_proven", False), offer.get("is_default", False))

    def ask(self, board: Board, words: List[str], pins: Pins) -> Answer:
        """Until every ready wheel fits."""
        while True:
            run = Run(self.finds, lambda candidate: self.rank(candidate, pins), set(self.passed_over))
            answer = pip_run.resolve(run, board, [f"--find-links={self.offers.of_recipes}", *words])
            faults = [(find, misfit(Path(find["path"]), board)) for find in answer.finds if find["way"] == "ready"]
            if not any(fault for _, fault in faults):
                return answer
            for find, fault in ((find, fault) for find, fault in faults if fault):
                file = Path(find["path"]).name
                if file in self.passed_over:
                    raise Refused(USAGE, f"{file} does not fit the board: {fault}. Ask for its source instead")
                self.passed_over[file] = plain(find["name"])
                self.warnings.append(f"{file} is passed over: {fault}")

    def refusal(self, answer: Answer) -> Refused:
        if answer.is_unreachable:
            return Refused(UNABLE, f"an index does not answer, or wants a password:\n{complaint_of(answer)}\n"
                                   "Mend that, or give other --index-url, or --no-index with --find-links")
        complaint = complaint_of(answer)
        hints = self.offers.hints({plain(word) for word in re.findall(r"[A-Za-z][\w-]*", complaint)})
        if hints and "HASHES" in complaint.upper():
            hints.append("a recipe builds from another source than the index's, so no hash can match it. Give the "
                         "requirements without hashes, and use the lock file that armbuild writes from then on")
        board = self.finds.board
        return Refused(USAGE, "\n".join([*hints, *self.warnings, f"pip cannot meet the requirements for Python "
                                         f"{board.python} on {board.machine}:\n{complaint}"]))

    def for_a_build(self, board: Board, requirements: List[str], *options: str) -> Optional[List[Find]]:
        key = digest_of(board, sorted(requirements), options)
        if requirements and key not in self.answers:
            answer = self.ask(board, [*self.settings, *options, "--", *requirements], self.earlier)
            if answer.complaint and answer.is_unreachable:
                raise self.refusal(answer)
            self.answers[key] = None if answer.complaint else answer.finds
        return self.answers.get(key, [])

    def modules_for(self, requirements: List[str], chain: Set[str]) -> Optional[List[Find]]:
        """None if pip finds none, or if one of them could be built only after what needs it."""
        finds = self.for_a_build(self.finds.board, requirements)
        return None if finds is None or chain & set(map(identity, finds)) else finds

    def build_of(self, find: Find, chain: Set[str]) -> Find:
        requirements = any_pip.applicable(re.sub("^oldest-supported-numpy.*", "numpy", line) for line in find["build"])
        if find["way"] == "recipe":
            requirements = [each for each in requirements
                            if plain(each.name) not in self.at_hand or str(each) in find.get("asked", [])]
        finds: List[Find] = []
        modules: List[str] = []
        left: List[str] = []  # to the system
        for requirement in requirements:
            name, line = plain(requirement.name), str(requirement)
            is_tool = name in NATIVE_TOOLS
            tool = self.for_a_build(self.builder, [line], "--only-binary=:all:", "--no-deps") if is_tool else None
            finds += tool or []
            if not tool:
                (left if is_tool and name not in FOR_A_BUILD_ONLY else modules).append(line)
        together = self.modules_for(modules, chain)
        if together is None:
            found = [line for line in modules if self.modules_for([line], chain) is not None]
            together = self.modules_for(found, chain)
            left += [line for line in modules if together is None or line not in found]
        names_left = [plain(each.name) for each in any_pip.parse(left)]
        missed = [line for line, name in zip(left, names_left) if name not in NATIVE_TOOLS or name in FOR_A_BUILD_ONLY]
        if missed:
            self.warnings.append(any_pip.without_secrets(
                f"pip finds no {' with '.join(missed)} for the build of {find['name']}, so the system's is tried"))
        by_name = {plain(each["name"]): each for each in [*(together or []), *finds]}
        return {"built_with": sorted(self.add(each, chain) for each in by_name.values()),
                "looked_for": sorted({plain(each.name) for each in requirements}),
                "is_isolated": find["way"] != "recipe" and not set(names_left) - (set(PROGRAMS) & NATIVE_TOOLS)}

    def id_of(self, find: Find) -> str:
        """It names a work directory, so it stays when a build shows the real name and version."""
        key = identity(find)
        if key not in self.ids:
            usual = f"{plain(find['name'])}-{find['version']}"
            if find["way"] in ("archive", "directory") and not find["is_listed"]:
                usual = f"{Path(find['origin'].split('#')[0]).name[:40]}-{digest_of(find['origin'])[:8]}"
            usual = re.sub(r"^[.-]+|[^A-Za-z0-9._-]", "_", find.get("recipe") or usual)
            self.ids[key] = f"{usual}-{key[:8]}" if usual in self.ids.values() else usual
        return self.ids[key]

    def add(self, find: Find, chain: Set[str]) -> str:
        name, own_id = plain(find["name"]), self.id_of(find)
        is_wanted = name in self.wanted and identity(self.wanted[name]) == identity(find)
        if own_id in self.packages:
            return own_id
        find = self.wanted[name] if is_wanted else find
        base = self.wanted.get(plain(find.get("base") or ""))
        if base:
            self.add(base, chain)
        build = self.build_of(find, chain | {identity(find)}) if find["way"] not in ("ready", "installed") else {}
        names = {plain(each.name) for each in any_pip.applicable(find["requires"] or [])} - {name}
        self.packages[own_id] = {
            **find, **build, "id": own_id, "name": name, "is_wanted": is_wanted, "build": None,
            "needs": sorted(self.id_of(self.wanted[each]) for each in names & set(self.wanted)),
            "environment": {} if is_wanted else FOR_A_BUILD_ONLY.get(name, {})}
        return own_id

    def warn_of_versions(self) -> None:
        for name, find in sorted(self.wanted.items()):
            nearest = self.offers.nearest_proven(name, find["version"])
            if find["way"] == "ready" and find.get("is_proven"):
                self.warnings.append(f"{name} is an empty wheel that stands for {find['origin']}, and lacks what that "
                                     f"lacks; a pin to another version of {name} builds its own source")
            elif nearest and find["way"] in ("archive", "recipe") and not find.get("is_proven"):
                way = "by the recipe all the same" if find["way"] == "recipe" else "from its own source"
                self.warnings.insert(0, f"the requirements lead to {name} {find['version']}, which is built {way}. "
                                        f"The nearest that armbuild's recipe is proven for is {nearest}: for that, ask "
                                        f"for {name}=={nearest}, with no hash")

    def resolve(self, words: List[str], pins: Pins) -> Answer:
        answer = self.ask(self.finds.board, [f"--find-links={self.offers.of_installed}", *words], pins)
        if answer.complaint and not answer.unknown:
            raise self.refusal(answer)
        own = {f"--find-links={folder}" for folder in (self.offers.of_recipes, self.offers.of_installed)}
        self.settings = [word for word in answer.settings if word not in own]
        self.wanted = {plain(find["name"]): find for find in answer.unknown or answer.finds}
        # The longest builds start first.
        order = sorted(self.wanted.values(), key=lambda find: (find["way"] != "recipe", -find.get("guess_ms", 0)))
        for find in order:
            self.id_of(find)
        for find in order:
            self.add(find, set())
        self.warn_of_versions()
        return answer
