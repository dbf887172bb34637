"""Cuts the source in the current directory down to what these models need.

usage: reduce.py ISA MODEL...

Upstream's reduced build drops the other kernels' registration, and would still compile them all for the linker to drop.
So their files are deleted too. A file that stays as it was is not compiled again for the next model.
"""

import logging
import re
import sys
from pathlib import Path
from typing import Dict, List, Set

from contents import TYPES, contents_of, domain_of
from operators import rows
from selection import Selection, selection_for

CODE = Path("onnxruntime")
KERNEL_FOLDERS = ("core/providers/cpu", "contrib_ops/cpu")
LISTS = {"core/providers/cpu/cpu_execution_provider.cc", "contrib_ops/cpu/cpu_contrib_kernels.cc"}
CPP_TYPES = {
    **{name: f"{name}_t" for name in TYPES.values() if re.fullmatch(r"u?int(8|16|32|64)", name)},
    **{name: f"Float8{name[6:].upper()}" for name in TYPES.values() if name.startswith("float8")},
    "float": "float", "double": "double", "bool": "bool", "string": "std::string", "float16": "MLFloat16",
    "bfloat16": "BFloat16", "int4": "Int4x2", "uint4": "UInt4x2",
}
TYPE_OF_WORD = {re.sub(r"^std::|_t$", "", cpp): name for name, cpp in CPP_TYPES.items()}
# Each has dozens of kernels, which no other file uses.
CROWDED = ("math/element_wise_ops.cc", "reduction/reduction_ops.cc", "activation/activations.cc")
BRIDGE = "core/providers/cpu/cpu_provider_shared.cc"
WITHOUT_BRIDGE = """// In place of the file that offers most of the CPU's kernels to other execution providers.
#include "core/common/common.h"
namespace onnxruntime {
struct ProviderHostCPU;
ProviderHostCPU& GetProviderHostCPU() {
  ORT_THROW("This ONNX Runtime has no other execution providers. Build it with armbuild's --disable selective.");
}
}
"""


class TypeFilter:
    """Upstream's own takes a registration for two types, such as int64_t_float, for one of an unwanted type."""

    def __init__(self, types: Set[str]) -> None:
        self.types = types

    def is_typed_registration_needed(self, domain: str, operator: str, registered: str) -> bool:
        return all(TYPE_OF_WORD[word] in self.types for word in re.split(r"_|::", registered) if word in TYPE_OF_WORD)


def cpp_types(selection: Selection) -> List[str]:
    return sorted(CPP_TYPES[name] for name in selection.types if name in CPP_TYPES)


def reduce_registrations(selection: Selection) -> None:
    sys.path.insert(0, "tools/ci_build")
    sys.modules["torch"] = None  # type: ignore[assignment]  # upstream would import it, if it is installed
    import reduce_op_kernels as upstream  # type: ignore[import]
    logging.disable(logging.INFO)
    required: Dict[str, Dict[int, Set[str]]] = {}
    for operator, opsets in selection.operators.items():
        for opset in opsets:
            by_opset = required.setdefault(domain_of(operator) or "ai.onnx", {})
            by_opset.setdefault(opset, set()).add(operator.rpartition(".")[2])
    top = Path.cwd()
    upstream._generate_provider_registrations(top, top, False, required, TypeFilter(selection.types))
    upstream._generate_type_control_overrides(
        top, top, [f"ORT_SPECIFY_OP_KERNEL_GLOBAL_ALLOWED_TYPES({', '.join(cpp_types(selection))});"])


def delete_other_kernels(needed: Set[str]) -> None:
    for folder in KERNEL_FOLDERS:
        for path in (CODE / folder).rglob("*.cc"):
            if str(path.relative_to(CODE)) not in needed | LISTS | {BRIDGE}:
                path.unlink()


def thin_out(path: Path, operators: List[str], selection: Selection) -> None:
    endings = ["", *(f"_{name.replace('std::', '')}" for name in cpp_types(selection))]
    kept = "".join(f"#define ARMBUILD_KEEPS_{name}{ending} ,\n" for name in operators for ending in endings)
    path.write_bytes(Path(__file__).with_name("kept_kernels.h").read_bytes() + kept.encode() + path.read_bytes())


def main(isa: str, *models: str) -> None:
    if not all(models):
        sys.exit("error: the feature selective keeps a model's operators; give --model FILE.onnx")
    selection = selection_for([contents_of(Path(model)) for model in models], isa)
    files_of = {operator: set(files.split()) for operator, files in rows("kernels.tsv")}
    kept = sorted(set(selection.operators) & set(files_of))
    reduce_registrations(selection)
    (CODE / BRIDGE).write_text(WITHOUT_BRIDGE)
    for name in CROWDED:
        file = f"core/providers/cpu/{name}"
        thin_out(CODE / file, [each for each in kept if file in files_of[each] and not domain_of(each)], selection)
    # The table lacks the kernels for float16 that only 64-bit ARM has.
    if not (isa == "aarch64" and "float16" in selection.types):
        delete_other_kernels(files_of["-"].union(*(files_of[each] for each in kept)))
    Path("kept.txt").write_text(f"operators: {' '.join(kept)}\ntypes: {' '.join(sorted(selection.types))}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
