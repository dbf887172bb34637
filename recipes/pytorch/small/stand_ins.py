"""Links a library, with a stand-in for each symbol that it uses and whose own file was left out.

usage: stand_ins.py NM LINK_COMMAND...

A function says that it was left out. One in do-nothing.txt would only have bound a part to Python, and returns.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Dict, List, Set

SOURCE = Path(__file__).resolve().parents[1]
PYTORCHS_OWN = re.compile(r"_Z(T[VI])?(NK?(5torch|2at|3c10|6caffe2)|\d+THP)")
OPERATOR = re.compile(r"at::(?:_ops|cpu|meta|composite\w+)::(\w+)")
HEAD = """\
#include <c10/util/LeftOut.h>
extern void* const plain_class_info[] __asm__("_ZTVN10__cxxabiv117__class_type_infoE");
static void virtual_function() { c10::left_out("A class"); }
#define EIGHT(each) each, each, each, each, each, each, each, each
#pragma GCC visibility push(hidden)
"""


def symbols(nm: str, kinds: str, *arguments: str) -> List[str]:
    said = subprocess.run([nm, "--no-sort", *arguments], check=True, stdout=subprocess.PIPE, universal_newlines=True)
    return re.findall(rf"^[0-9a-f ]+ {kinds} (.+)", said.stdout, re.M)


def undefined(nm: str, objects: List[str], libraries: List[str]) -> Dict[str, str]:
    """Each with its readable name."""
    wanted = zip(symbols(nm, "U", "-u", *objects), symbols(nm, "U", "-u", "--demangle", *objects))
    defined = {*symbols(nm, "[A-Zu]", "--defined-only", *objects),
               *(symbol for each in libraries for symbol in symbols(nm, "[A-Zu]", "--defined-only", "--dynamic", each))}
    return {symbol: name for symbol, name in wanted if symbol not in defined and PYTORCHS_OWN.match(symbol)}


def stand_in(own_name: str, symbol: str, name: str, does_nothing: str, operators: Set[str]) -> str:
    label, short = f'__asm__("{symbol}")', name.partition("(")[0]
    if symbol.startswith("_ZTV"):
        return f"void (*{own_name}[])() {label} = {{EIGHT(EIGHT(virtual_function))}};"
    if symbol.startswith("_ZTI"):
        return f'const void* {own_name}[] {label} = {{plain_class_info + 2, "{symbol[len("_ZTI"):]}"}};'
    if "(" not in name:
        return f"#error {name} is no function, and its file was left out; give --disable small"
    found = OPERATOR.match(name)
    operator = found[1] if found else ""
    while operator and operator not in operators:
        operator = operator[:operator.rfind("_")] if "_" in operator else ""  # an overload's name follows it
    body = ("" if re.fullmatch(does_nothing, short.rpartition("::")[2]) else
            f'c10::left_out_operator("{operator}");' if operator else f'c10::left_out("{short}");')
    return f"void {own_name}() {label}; void {own_name}() {{ {body} }}"


def main(nm: str, command: List[str]) -> None:
    words = [word for each in command
             for word in (shlex.split(Path(each[1:]).read_text()) if each[:1] == "@" else [each])]
    output = words.pop(words.index("-o") + 1)
    objects = [word for word in words if word.endswith(".o")]
    libraries = [word for word in words if re.fullmatch(r"lib/lib(c10|torch_cpu)\.so", word)]
    does_nothing = "|".join((SOURCE / "cmake/do-nothing.txt").read_text().split())
    functions = (SOURCE / "aten/src/ATen/native/native_functions.yaml").read_text(encoding="utf-8")
    operators = set(re.findall(r"^- func: (\w+)", functions, re.M))
    lines = [stand_in(f"left_out_{number}", symbol, name, does_nothing, operators)
             for number, (symbol, name) in enumerate(sorted(undefined(nm, objects, libraries).items()))]
    written = Path(f"{Path(output).stem}-stand-ins.cpp")
    written.write_text(HEAD + "\n".join(lines) + "\n")
    os.execvp(command[0], [*command, "-std=c++17", "-Os", f"-I{SOURCE}", "-I.", str(written)])


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
