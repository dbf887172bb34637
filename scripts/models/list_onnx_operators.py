"""Prints recipes/onnxruntime/models/operators.tsv. It needs the recipe's ONNX Runtime for a PC, and its onnx module.

usage: list_onnx_operators.py >operators.tsv
"""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any, Dict, Iterable, Set

import onnx
from onnxruntime.capi import _pybind_state as runtime


def name_of(domain: str, name: str) -> str:
    return f"{domain}.{name}" if domain else name


def operators_in(nodes: Iterable[Any]) -> Set[str]:
    found = set()
    for node in nodes:
        found.add(name_of(node.domain, node.op_type))
        for attribute in node.attribute:
            found |= operators_in(attribute.g.node)
    return found - {"Constant"}


def bodies() -> Dict[str, Set[str]]:
    """Of every version together. A body that depends on the node is taken from the standard's own examples."""
    found: Dict[str, Set[str]] = defaultdict(set)
    for schema in onnx.defs.get_all_schemas_with_history():
        for version in schema.function_opset_versions:
            body = onnx.FunctionProto.FromString(schema.get_function_with_opset_version(version))
            found[name_of(schema.domain, schema.name)] |= operators_in(body.node)
    for expanded in Path(onnx.__file__).parent.glob("backend/test/data/node/*_expanded*"):
        plain = expanded.with_name(expanded.name.partition("_expanded")[0])
        node = onnx.load(plain / "model.onnx").graph.node[0]
        inner = operators_in(onnx.load(expanded / "model.onnx").graph.node)
        found[name_of(node.domain, node.op_type)] |= inner - operators_in([node])
    return found


def elements(types: Iterable[str]) -> Set[str]:
    return {match[1] if (match := re.fullmatch(r"tensor\((\w+)\)", each)) else "other" for each in types}


def main() -> None:
    kernels = defaultdict(list)
    for kernel in runtime.get_all_opkernel_def():
        if kernel.provider == "CPUExecutionProvider":
            kernels[name_of(kernel.domain, kernel.op_name)].append(kernel)
    body_of = bodies()
    functions = {(name_of(each.domain, each.name), each.since_version) for each in
                 onnx.defs.get_all_schemas_with_history() if each.has_function or each.has_context_dependent_function}
    print("# operator, first opset, the first input's types that have a kernel, those that have none, its stand-ins")
    schemas = runtime.get_all_operator_schema()
    for schema in sorted(schemas, key=lambda each: (each.domain, each.name, each.since_version)):
        name, since = name_of(schema.domain, schema.name), schema.since_version
        if schema.domain not in ("", "ai.onnx.ml", "com.microsoft", "com.microsoft.nchwc"):
            continue
        data = schema.inputs[name == "Where":]  # which starts with a condition
        first, allowed = (data[0].typeStr, elements(data[0].types)) if data else ("", {"other"})
        taken: Set[str] = set()
        for kernel in kernels[name]:
            start, end = kernel.version_range
            # A kernel without a last version is only for its first.
            if start == since or start < since <= end < 2**31 - 1:
                taken |= elements(kernel.type_constraints.get(first, [])) or allowed
        lists = (taken, allowed - taken if taken else (), body_of[name] if (name, since) in functions else ())
        print(name, since, *(" ".join(sorted(each)) or "-" for each in lists), sep="\t")


if __name__ == "__main__":
    main()
