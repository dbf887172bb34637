"""Prints recipes/onnxruntime/models/kernels.tsv, from the objects of a build of the whole ONNX Runtime.

usage: list_onnx_kernels.py WORKDIR >kernels.tsv
"""

import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Dict, Set

KERNEL = re.compile(r"BuildKernelCreateInfo.*kCpuExecutionProvider_(\w+?)_k([A-Za-z]+)Domain_ver")
DOMAINS = {"Onnx": "", "ML": "ai.onnx.ml.", "MS": "com.microsoft.", "MSNchwc": "com.microsoft.nchwc."}
KERNELS_FILE = re.compile(r"onnxruntime_providers[.]dir/.*/onnxruntime/((core/providers|contrib_ops)/cpu/.*)[.]o")
LISTS = ("core/providers/cpu/cpu_execution_provider.cc", "contrib_ops/cpu/cpu_contrib_kernels.cc")
REPLACED = "core/providers/cpu/cpu_provider_shared.cc"
REST = "-"


def main(workdir: str) -> None:
    defined_in: Dict[str, str] = {}
    wanted: Dict[str, Set[str]] = defaultdict(set)
    files_of: Dict[str, Set[str]] = defaultdict(set)
    for path in sorted(Path(workdir, "build/CMakeFiles").glob("onnxruntime*.dir/**/*.o")):
        match = KERNELS_FILE.search(str(path))
        file = match[1] if match and match[1] not in LISTS else REST
        if file == REPLACED:
            continue
        for line in subprocess.check_output(["nm", "-gP", path], text=True).splitlines():
            symbol, kind = line.split()[:2]
            kernel = KERNEL.search(symbol)
            if kernel and kind == "T":
                files_of[DOMAINS[kernel[2]] + kernel[1]].add(file)
            elif not kernel and kind == "U":
                wanted[file].add(symbol)
            elif not kernel and (symbol not in defined_in or file == REST):
                defined_in[symbol] = file

    def with_needs(files: Set[str]) -> Set[str]:
        more = {defined_in.get(symbol, REST) for file in files for symbol in wanted[file]} - files - {REST}
        return with_needs(files | more) if more else files

    always = with_needs({REST})
    print(f"# operator, and the files that its kernels need; {REST} is the rest of the runtime")
    print(REST, " ".join(sorted(always - {REST})), sep="\t")
    for operator, files in sorted(files_of.items()):
        print(operator, " ".join(sorted(with_needs(files) - {REST})), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
