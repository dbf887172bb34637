"""Writes the operators that TorchScript models may call, for a selective build. Run it in PyTorch's source.

usage: model_operators.py MODEL... RESULT

A model is only read, as text. With an empty MODEL, the result is empty.
"""

import re
import sys
import zipfile
from pathlib import Path
from typing import Iterable, List, Set

from kernel_graph import KernelGraph

LOADER = Path("torch/csrc/jit/serialization/unpickler.cpp")
PACKED_WEIGHTS = ("fbgemm_utils.cpp", "conv_serialization.h", "QnnpackUtils.h", "qconv_unpack_impl.cpp",
                  "qlinear_unpack.cpp", "qconv_prepack.cpp", "qlinear_prepack.cpp")
# What a script does with a model's input and its answer.
AROUND_A_MODEL = """allclose argmax argmin argsort chunk clamp flip full linspace log_softmax numpy_T randn repeat round
    sigmoid softmax sort split topk upsample_bilinear2d upsample_nearest2d where""".split()
# TorchScript's own operators, and the older ones that it replaces as it loads, with the ordinary ones that they call.
STAND_FOR = {"__interpolate": "upsample_nearest1d upsample_nearest3d upsample_linear1d upsample_bicubic2d "
                              "upsample_trilinear3d adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d",
             "div": "true_divide divide", "div_": "true_divide_ divide_", "_no_grad_embedding_renorm_":
             "embedding_renorm_", "_no_grad_normal_": "normal_", "_no_grad_uniform_": "uniform_"}
MAKES_KIND = {"quantized": r"quantiz", "sparse": r"^(?!is_).*sparse", "nested": r"^(?!is_).*nested"}


def members_of(model: str, pattern: str) -> List[bytes]:
    try:
        with zipfile.ZipFile(model) as archive:
            return [archive.read(name) for name in archive.namelist() if re.search(pattern, name)]
    except zipfile.BadZipFile as fault:
        sys.exit(f"error: the model is damaged ({fault}); copy it again, or save it again")


def code_of(models: Iterable[str]) -> str:
    return "\n".join(code.decode(errors="replace") for model in models for code in members_of(model, r"/code/.*\.py$"))


def operators_named_in(code: str) -> Set[str]:
    named = set(re.findall(r"\b(?:torch|ops\.aten|ops\.prim)\.(\w+)\(", code))
    # TorchScript may put the one that makes a new tensor in the place of the one that changes its own.
    return {*named, *(re.sub(r"(?<!_)_$", "", name) for name in named),
            *(other for name in named for other in STAND_FOR.get(name, "").split())}


def kinds_made_by(operators: Iterable[str]) -> Set[str]:
    return {kind for name in operators for kind, pattern in MAKES_KIND.items() if re.search(pattern, name)}


def graph_of(code: str, further: Iterable[str] = (), kinds: Iterable[str] = ()) -> KernelGraph:
    named = operators_named_in(code)
    made = kinds_made_by(named)
    # These are in no list. Each is registered in the file of its kernel, and called through classes.
    unlisted = set(re.findall(r"\b(?:ops\._?quantized\.|ops\.sparse\.|torch\.(?=quantized_))(\w+)\(", code))
    if unlisted or "quantized" in made:
        unlisted |= {"linear", "conv2d"}  # for the wheel's checks
    graph = KernelGraph({*kinds, *made, *(["quantized"] if unlisted else [])})
    for name in {*named, *further, *AROUND_A_MODEL}:
        graph.keep(name)
    for path, text in graph.texts.items():
        if unlisted & set(re.findall(r'NAME\(\s*"\w+::(\w+)', text)) or (unlisted and path.name in PACKED_WEIGHTS):
            graph.keep_file(path)
    graph.keep_file(LOADER)
    graph.follow_all()
    return graph


def main(models: List[str], result: str) -> None:
    operators = graph_of(code_of(models), kinds=["quantized"]).kept if any(models) else set()
    Path(result).write_text("".join(f"{name}\n" for name in sorted(operators)))


if __name__ == "__main__":
    main(sys.argv[1:-1], sys.argv[-1])
