"""Holds a model against a build of PyTorch: what keeps it from loading, and the way out."""

import re
from typing import Iterable, Iterator, List, Set

from contents import EXPORTED, SCRIPT, Contents
from release import Release
from script_calls import Use

MOST_NAMED = 5
QUANTIZED = re.compile(r"quantized\.(Conv\dd|Linear)PackedParamsBase|rnn\.CellParamsBase")
# The table is of a PyTorch that has them all.
ONLY_WITH = (
    ("xnnpack", r"prepacked::.*|xnnpack\..*", "save it without optimize_for_mobile"),
    ("mkldnn", r"mkldnn\w*(::|\.).*|prim::(\w*MKLDNN|mkldnn|oneDNN).*", "save it without optimize_for_inference"),
    ("distributed", r"_?c10d\w*(::|\.).*|dist_rpc\..*|prim::rpc_.*", "save it without torch.distributed"),
)
# Saving loses its value.
NEVER_LOADS = "prim::ConstantMKLDNNTensor"


def listed(names: Iterable[str]) -> str:
    ordered = sorted({name[:100] for name in names})
    rest = len(ordered) - MOST_NAMED
    return ", ".join(ordered[:MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")


def namespace_of(name: str) -> str:
    return re.split(r"::|\.", name)[0]


def names_in(model: Contents) -> Set[str]:
    return {use.operator for use in model.uses} | model.classes


def foreign_names(model: Contents, release: Release) -> List[str]:
    """They may come from a library that the user's script imports, so they stand in nobody's way."""
    return [name for name in names_in(model) if namespace_of(name) not in release.namespaces]


def unfitting_uses(model: Contents, release: Release) -> List[Use]:
    return [use for use in model.uses if use.operator in release.signatures and not release.takes(use)]


def with_arguments(use: Use) -> str:
    keywords = f" and {'=, '.join(use.keywords)}=" if use.keywords else ""
    count = len(use.positional)
    return f"{use.operator} with {count} argument{'' if count == 1 else 's'}{keywords}"


def format_faults(model: Contents, release: Release, version: str) -> Iterator[str]:
    if model.kind != EXPORTED:
        if model.format > release.newest_format:
            yield (f"its format is {model.format}, and the newest that {version} reads is {release.newest_format}; "
                   f"save it with PyTorch {version}")
    elif (model.export_layout, model.format) != (release.export_layout, release.export_format):
        saver = f"PyTorch {model.saved_by}" if model.saved_by else "another PyTorch"
        yield (f"it is a .pt2 of {saver}, whose format {version} does not read; save it with "
               f"torch.jit.trace(model, example).save(FILE), or export it with PyTorch {version}")
    elif model.has_nested_paths and version.startswith("2.6."):
        yield (f"it is an nn.Sequential with another inside it, whose .pt2 a flaw keeps {version} from reading; save "
               "it with torch.jit.trace(model, example).save(FILE)")


def operator_faults(model: Contents, release: Release, version: str) -> Iterator[str]:
    missing = names_in(model) - set(release.signatures) - release.classes - set(foreign_names(model, release))
    # An exported program's further arguments are passed over when it is loaded.
    unfitting = unfitting_uses(model, release) if model.kind == SCRIPT else []
    faults = [f"it uses {listed(missing)}, which {version} does not have"] if missing else []
    if unfitting:
        faults.append(f"it calls {listed(map(with_arguments, unfitting))}, which fit no signature of {version}")
    if model.kind == EXPORTED:
        way_out = f"if exporting it with PyTorch {version} does not avoid that, the model has to do without"
    elif model.traced_inputs:
        way_out = f"if tracing it with PyTorch {version} does not avoid that, the model has to do without"
    else:
        way_out = ("a script also holds branches and arguments that the model never uses, so save it with "
                   f"torch.jit.trace(model, example).save(FILE), or script it with PyTorch {version}")
    if faults:
        yield f"{', and '.join(faults)}; {way_out}"


def feature_faults(model: Contents, features: Set[str]) -> Iterator[str]:
    names = names_in(model)
    if NEVER_LOADS in names:
        yield f"it uses {NEVER_LOADS}, whose weights are not in the file; save it without optimize_for_inference"
        return
    for feature, pattern, way_out in ONLY_WITH:
        needed = [name for name in names if re.fullmatch(pattern, name)]
        if needed and feature not in features:
            yield f"it uses {listed(needed)}, and this build is without the feature {feature}; {way_out}"
    quantized = [name for name in model.classes if QUANTIZED.fullmatch(name)]
    if model.has_half_weights:
        yield ("its quantized.LinearPackedParamsBase has weights in float16, which need a PC's FBGEMM; quantize it "
               "with dtype=torch.qint8")
    elif quantized and not features & {"qnnpack", "mkldnn"}:
        yield f"it is quantized ({listed(quantized)}), and this build runs no such layers; add --enable qnnpack"
