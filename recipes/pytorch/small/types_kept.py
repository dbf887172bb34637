"""Which types of numbers the kernels are compiled for."""

import re
import sys
from typing import List, Set

from model_operators import members_of, operators_named_in

# As Python names them, with ATen's name and the number that TorchScript's code has for it.
OPTIONAL = {"int8": ("Char", 1), "int16": ("Short", 2), "float16": ("Half", 5), "complex32": ("ComplexHalf", 8),
            "complex64": ("ComplexFloat", 9), "complex128": ("ComplexDouble", 10), "bfloat16": ("BFloat16", 15),
            "float8_e5m2": ("Float8_e5m2", 23), "float8_e4m3fn": ("Float8_e4m3fn", 24),
            "float8_e5m2fnuz": ("Float8_e5m2fnuz", 25), "float8_e4m3fnuz": ("Float8_e4m3fnuz", 26),
            "uint16": ("UInt16", 27), "uint32": ("UInt32", 28), "uint64": ("UInt64", 29)}
ALWAYS = {"bool", "uint8", "int32", "int64", "float32", "float64"}
OTHER_NAMES = {"half": "float16", "short": "int16", "cfloat": "complex64", "cdouble": "complex128", "float": "float32",
               "double": "float64", "int": "int32", "long": "int64"}
MAKES_COMPLEX = re.compile(r"i?stft|fft_\w+|complex|polar|view_as_complex|linalg_eig(vals)?")


def given_in(setting: str) -> Set[str]:
    names = {OTHER_NAMES.get(name, name) for name in re.findall(r"(?:torch\.)?([^\s,;]+)", setting.lower())}
    for name in sorted(names - {*OPTIONAL, *ALWAYS}):
        sys.exit(f"error: DTYPES: there is no type '{name}' to add; these can be: {' '.join(OPTIONAL)}")
    return names


def of(models: List[str], code: str, operators: Set[str], setting: str) -> Set[str]:
    saved = b"".join(each for model in models for each in members_of(model, r"/(data|constants|traced_inputs)\.pkl$"))
    conversions = " ".join(re.findall(r"torch\.to\((.*)", code) + re.findall(r"dtype=(\d+)", code))
    numbers = {int(number) for number in re.findall(r"(?<![\w.])\d+(?![\w.])", conversions)}
    kept = ALWAYS | given_in(setting)
    for name, (in_aten, number) in OPTIONAL.items():
        if number in numbers or re.search(rf"torch\n({in_aten}Storage|{name})\n".encode(), saved):
            kept.add(name)
    if any(map(MAKES_COMPLEX.fullmatch, operators | operators_named_in(code))) or "complex64" in kept:
        kept |= {"complex64", "complex128"}  # a complex number of Python's is the wider
    return kept


def header(kept: Set[str]) -> str:
    """A case is given as kHalf or as at::ScalarType::Half. Pasting a suffix finds its last word either way."""
    marks = "".join(f"#define {prefix}{in_aten}_LEFT_OUT ~, AT_CASE_LEFT_OUT\n"
                    for name, (in_aten, _) in OPTIONAL.items() if name not in kept for prefix in ("", "k"))
    return marks + """\
#define AT_CASE_KEPT(type, ...) AT_PRIVATE_CASE_TYPE_USING_HINT(type, scalar_t, __VA_ARGS__)
#define AT_CASE_LEFT_OUT(type, ...) case type: c10::left_out_type(at_dispatch_name, c10::getDtypeNames(type).first);
#define AT_SECOND_OF(first, second, ...) second
#define AT_CHOOSE_CASE(...) AT_SECOND_OF(__VA_ARGS__)
#undef AT_DISPATCH_CASE
#define AT_DISPATCH_CASE(type, ...) AT_CHOOSE_CASE(type##_LEFT_OUT, AT_CASE_KEPT, ~)(type, __VA_ARGS__)
"""
