"""Tells `plan` what the files of --model are, and whether the PyTorch that it is about to build can load them.

armbuild-recipe(5) has the arguments and the lines that it prints.
"""

import argparse
import sys
from pathlib import Path
from typing import List, Optional

import faults
from contents import EXPORTED, FLATBUFFER, PICKLED, SAFETENSORS, SCRIPT, TOO_LARGE, WEIGHTS, Contents, contents_of
from release import Release, release_of

NO_CODE = "which does not say what operators the model uses"
WHY_WHOLE = {
    WEIGHTS: NO_CODE,
    SAFETENSORS: NO_CODE,
    PICKLED: "which names their classes and not their operators",
    EXPORTED: "and torch.export.load needs more than the model's own operators",
    FLATBUFFER: "whose operators armbuild does not read",
    TOO_LARGE: "whose operators are therefore not known",
}


def say(*fields: str) -> None:
    """A file's name, or a name in it, may hold anything."""
    line = "\t".join("".join(each if each.isprintable() else "?" for each in field) for field in fields)
    sys.stdout.buffer.write(f"{line}\n".encode())


def size_text(size: int) -> str:
    if size < 2**20:
        return "under 1 MiB"
    return f"{size / 2**20:.0f} MiB" if size < 2**30 else f"{size / 2**30:.1f} GiB"


def warn(name: str, model: Contents, release: Release, options: argparse.Namespace) -> None:
    foreign = faults.foreign_names(model, release)
    if foreign:
        library = ("add --with torchvision, and import torchvision"
                   if {faults.namespace_of(each) for each in foreign} == {"torchvision"} else "load its library")
        say("warning", f"{name} uses {faults.listed(foreign)}, which PyTorch itself does not have; {library} before "
            "you load the model")
    unfitting = faults.unfitting_uses(model, release) if model.kind == EXPORTED else []
    if unfitting:
        say("warning", f"{name} gives {faults.listed(use.operator for use in unfitting)} other arguments than PyTorch "
            f"{options.version} knows, so it may fail or give other answers; export it with that version")
    if model.is_on_a_gpu and "cuda" not in options.features:
        say("warning", f'{name} was saved from a GPU; load it with map_location="cpu"')


def judge(name: str, model: Contents, release: Optional[Release], options: argparse.Namespace) -> str:
    """Says what stands in the way, and returns the verdict."""
    version = options.version
    if model.kind == SAFETENSORS:
        return "it is for the package safetensors to load"
    if model.kind in (FLATBUFFER, TOO_LARGE):
        return "not checked"
    if not release:
        unknown = f"PyTorch {version}" if version else "this source"
        return f"not checked: armbuild does not know the operators of {unknown}"
    found = [*faults.format_faults(model, release, version), *faults.operator_faults(model, release, version),
             *faults.feature_faults(model, options.features)]
    warn(name, model, release, options)
    is_altered = options.own_source or any(variable.startswith("USE_") for variable in options.set)
    for fault in found:
        if is_altered:
            say("warning", f"unless your source or --set changes that, PyTorch {version} cannot load {name}: {fault}")
        else:
            say("obstacle", f"PyTorch {version} cannot load {name}: {fault}")
    if found:
        return f"PyTorch {version} cannot load it"
    if model.kind == PICKLED:
        return f"not checked: it loads only where Python has its classes, such as {model.python_class}"
    if faults.foreign_names(model, release):
        return f"PyTorch {version} can load it only with another library"
    return f"PyTorch {version} can load it"


def weigh(models: List[Contents], memory: int, import_memory: int) -> None:
    weights = sum(model.weight_bytes for model in models)
    beside = f"beside the {size_text(import_memory)} of PyTorch itself" if import_memory else "not counting PyTorch"
    if not memory:
        say("choice", "weights", size_text(weights), "the board's memory is not known")
        return
    fit = "fit" if weights + import_memory <= memory else "do not fit"
    say("choice", "weights", f"{size_text(weights)}, which {fit} the board's {size_text(memory)}",
        f"{beside}; running a model takes more")
    if fit != "fit":
        say("warning", f"the weights ({size_text(weights)}) do not fit the board's memory ({size_text(memory)}), "
            f"{beside}; quantize the model, or take a smaller one")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--version", default="")
    parser.add_argument("--features", type=lambda text: set(text.split(",")), default="")
    parser.add_argument("--set", action="append", default=[])
    parser.add_argument("--own-source", action="store_true")
    parser.add_argument("--memory", type=int, default=0)
    parser.add_argument("--import-memory", type=int, default=0)
    parser.add_argument("files", nargs="+", type=Path)
    options = parser.parse_args()
    release, models = release_of(options.version), []
    for path in options.files:
        try:
            model = contents_of(path)
        except ValueError as fault:
            say("error", f"{path} {fault}")
            return
        models.append(model)
        say("choice", "model", f"{path}, {model.kind}", judge(path.name, model, release, options))
        if model.kind != SCRIPT:
            say("whole", f"{path.name} is {model.kind}, {WHY_WHOLE[model.kind]}")
    weigh(models, options.memory, options.import_memory)


if __name__ == "__main__":
    main()
