"""Tells `plan` what the files of --model are, and whether the ONNX Runtime that it is about to build can load them.

The reference of recipes has the arguments and the lines that it prints.
"""

import argparse
import sys
from pathlib import Path
from typing import Iterable, Iterator, List, Optional, Set

from contents import TYPES, Contents, Use, contents_of, domain_of, size_of_part
from operators import NEWEST_IR, NEWEST_OPSETS, VERSION, definition
from selection import QUANTIZING, WITH_RE2

SAFE_OPSET = 20
MIB = 2**20


def say(*fields: object) -> None:
    """Names from the file must not start a line or a field of their own."""
    clean = ("".join(letter if letter.isprintable() else "?" for letter in str(field)) for field in fields)
    sys.stdout.buffer.write("\t".join(clean).encode() + b"\n")


def listed(names: Iterable[str]) -> str:
    ordered = sorted(set(names))
    return ", ".join(ordered[:4]) + (f" and {len(ordered) - 4} more" if ordered[4:] else "")


def format_faults(model: Contents) -> Iterator[str]:
    for domain, newest in NEWEST_OPSETS.items():
        if model.opsets.get(domain, 0) > newest:
            option = (f"target_opset={{'{domain}': {newest}}}" if domain else
                      f"torch.onnx.export(..., opset_version={SAFE_OPSET})")
            yield (f"it has opset {model.opsets[domain]}{domain and ' of '}{domain}, and {newest} is the newest "
                   f"known; export it with {option}")
    unknown = model.types - set(TYPES.values())
    if unknown:
        yield f"it has numbers of a newer kind ({listed(unknown)}); export it with float or 8-bit weights"
    elif model.ir_version > NEWEST_IR:
        yield (f"it has IR version {model.ir_version}, and {NEWEST_IR} is the newest known; on the PC, run "
               f"m = onnx.load(FILE); m.ir_version = {NEWEST_IR}; onnx.save(m, FILE)")


def missing_kernel(use: Use) -> Optional[str]:
    operator = definition(use.operator, use.opset)
    if not operator or not (operator.types or operator.body):
        later = definition(use.operator, SAFE_OPSET)
        if later and (later.types or later.body) and not domain_of(use.operator):
            return f"it has no {use.operator} for opset {use.opset}; export it with opset_version={SAFE_OPSET}"
        return f"it has no operator {use.operator}; replace that step of the model, or do it in your script"
    # The runtime casts float16 to float where it has to.
    is_cast = use.first_type == "float16" and "float" in operator.types
    if use.first_type in operator.other_types and not operator.body and not is_cast:
        return (f"its {use.operator} takes {listed(operator.types)}, and not {use.first_type}; convert that input "
                "before you export, as model.float() does")
    return None


def foreign_uses(model: Contents) -> Set[Use]:
    return {use for use in model.uses if domain_of(use.operator) not in NEWEST_OPSETS}


def faults_of(model: Contents) -> List[str]:
    missing = [*map(missing_kernel, model.uses - foreign_uses(model)),
               *(f"its {name} lacks layout=1; export it with the sequence first" for name in model.batch_first)]
    return list(format_faults(model)) or sorted({fault for fault in missing if fault})


def is_known(version: str) -> bool:
    return f"{version}.".startswith(f"{VERSION}.")


def judge(name: str, model: Contents, options: argparse.Namespace) -> str:
    """Says what stands in the way, and returns the verdict."""
    if not is_known(options.version):
        return f"not checked: armbuild knows only the operators of ONNX Runtime {VERSION}"
    runtime = f"ONNX Runtime {options.version}"
    faults, foreign = faults_of(model), foreign_uses(model)
    for fault in faults[:8]:
        if options.own_source:
            say("warning", f"unless your source changes that, {runtime} cannot load {name}: {fault}")
        else:
            say("obstacle", f"{runtime} cannot load {name}: {fault}")
    if faults:
        return f"{runtime} cannot load it"
    if foreign:
        say("warning", f"{name} uses {listed(use.operator for use in foreign)}, which ONNX Runtime itself "
            "does not have; register its library in the session's options")
        return f"{runtime} can load it only with another library"
    return f"{runtime} can load it"


def described(model: Contents) -> str:
    names = {use.operator for use in model.uses}
    is_quantized = names & QUANTIZING or any(sign in name for name in names for sign in ("QLinear", "Integer", "NBits"))
    return (f"ONNX with IR {model.ir_version}, opset {model.opsets.get('', 'none')} and {len(names)} "
            f"operator{'s' * (len(names) != 1)}{', quantized' if is_quantized else ''}"
            f"{model.parts and ', with ' or ''}{listed(model.parts)}")


def weigh(weights: int, memory: int, runtime: int) -> None:
    size = f"{weights / MIB:.0f} MiB" if weights >= MIB else "under 1 MiB"
    if not memory:
        say("choice", "weights", size, "the board's memory is not known")
        return
    board, fits = f"the board's {memory // MIB} MiB", weights + runtime <= memory
    beside = f"beside the {runtime // MIB} MiB of Python and the runtime" if runtime else "not counting the runtime"
    say("choice", "weights", f"{size}, which {'fit' if fits else 'do not fit'} {board}",
        f"{beside}; running a model takes more")
    if not fits:
        say("warning", f"the weights ({size}) do not fit {board}, {beside}; quantize the model, or take a smaller one")


def report(index: int, path: Path, options: argparse.Namespace) -> int:
    """Returns the size of its weights."""
    model = contents_of(path)
    outside = sum(size_of_part(path, name, least) for name, least in model.parts.items())
    for name in sorted(model.parts):
        say("part", index, name)
    say("choice", "model", f"{path}, {described(model)}", judge(path.name, model, options))
    for name in sorted(WITH_RE2 & {use.operator for use in model.uses}):
        say("whole", f"{path.name} uses {name}, whose library only the whole runtime has")
    if not is_known(options.version):
        say("whole", f"armbuild can cut down only ONNX Runtime {VERSION}")
    return model.weight_bytes + outside


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--version", default="")
    parser.add_argument("--features")
    parser.add_argument("--set", action="append")
    parser.add_argument("--own-source", action="store_true")
    for name in ("--memory", "--import-memory"):
        parser.add_argument(name, type=int, default=0)
    parser.add_argument("files", nargs="+", type=Path)
    options, weights = parser.parse_args(), 0
    for index, path in enumerate(options.files):
        try:
            weights += report(index, path, options)
        except ValueError as fault:
            say("error", f"{path} {fault}")
            return
    weigh(weights, options.memory, options.import_memory)


if __name__ == "__main__":
    main()
