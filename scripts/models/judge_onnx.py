"""Holds the recipe's reader against a real ONNX Runtime of its version, on a PC. It needs the onnx module too.

usage: judge_onnx.py DIRECTORY...

For each .onnx file below them, `plan` must not refuse what the runtime loads, and a reduced build has to keep every
operator and type of the graph that the runtime makes of it. A model that is accepted and does not load is only listed.
"""

import platform
import sys
import tempfile
from collections import Counter
from pathlib import Path

import onnxruntime

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "recipes/onnxruntime/models"))
from contents import contents_of  # noqa: E402
from read import faults_of  # noqa: E402
from selection import selection_for  # noqa: E402


def outcome(path: Path, optimized: Path) -> str:
    model = contents_of(path)
    faults = faults_of(model)
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath, options.intra_op_num_threads = str(optimized), 1
    try:
        onnxruntime.InferenceSession(str(path), options)
    except Exception as fault:
        return "rightly refused" if faults else f"accepted, but does not load: {str(fault)[-150:]}"
    if faults:
        return f"WRONG: it loads, though {faults[0]}"
    kept, made = selection_for([model], platform.machine()), contents_of(optimized)
    missing = ({use.operator for use in made.uses} - set(kept.operators)) | (made.types - kept.types)
    return f"WRONG: a reduced build would lack {sorted(missing)}" if missing else "rightly accepted"


def main(*directories: str) -> None:
    onnxruntime.set_default_logger_severity(4)
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for path in sorted(path for directory in directories for path in Path(directory).rglob("*.onnx")):
            said = outcome(path, Path(scratch, "optimized.onnx"))
            counts[said.partition(":")[0]] += 1
            if not said.startswith("rightly"):
                print(f"{path}: {said}")
    print(dict(counts))
    sys.exit(not counts or "WRONG" in counts)


if __name__ == "__main__":
    main(*sys.argv[1:])
