"""Times ResNet-18 with and without each run-time setting that applies here, and writes those that help.

usage: tune.py ENVIRONMENT_FILE table|json

PyTorch reads the settings once, so each trial is a process of its own. The trials take turns, so that heat and other
programs weigh on all alike.
"""

import importlib.util
import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Dict, List, NamedTuple, Optional

ROUNDS, SECONDS_EACH, LEAST_GAIN = 3, 2.0, 0.03
NO_TORCH = 3
TUNED = ("DNNL_DEFAULT_FPMATH_MODE", "LRU_CACHE_CAPACITY", "THP_MEM_ALLOC_ENABLE", "OMP_NUM_THREADS")


class Setting(NamedTuple):
    name: str
    value: str
    price: str
    obstacle: Optional[str]


def trial() -> None:
    import torch
    from resnet import resnet18

    model, image = resnet18().eval(), torch.rand(1, 3, 224, 224)
    times: List[float] = []
    with torch.no_grad():
        while len(times) < 2 or sum(times[1:]) < SECONDS_EACH:
            began = time.perf_counter()
            model(image)
            times.append(time.perf_counter() - began)
    print(json.dumps({"ms": min(times[1:]) * 1000, "onednn": torch.backends.mkldnn.is_available(),
                      "threads": torch.get_num_threads()}))


def measure(setting: Optional[Setting]) -> Any:
    environment = {name: value for name, value in os.environ.items() if name not in TUNED}
    if setting:
        environment[setting.name] = setting.value
    return json.loads(subprocess.check_output([sys.executable, "-B", __file__], env=environment).splitlines()[-1])


def text_of(path: str) -> str:
    return Path(path).read_text() if os.path.exists(path) else ""


def settings(has_onednn: bool, threads: int) -> List[Setting]:
    no_onednn = None if has_onednn else "this PyTorch has no oneDNN"
    has_bf16 = {"bf16", "amx_bf16"} & set(text_of("/proc/cpuinfo").split())
    huge_pages = text_of("/sys/kernel/mm/transparent_hugepage/enabled")
    counts = sorted({1, max(1, threads // 2), len(os.sched_getaffinity(0))} - {threads})
    return [
        Setting(TUNED[0], "BF16", "a little accuracy", no_onednn or (None if has_bf16 else "the CPU has no bf16")),
        Setting(TUNED[1], "1024", "memory", no_onednn),
        Setting(TUNED[2], "1", "memory", None if huge_pages and "[never]" not in huge_pages else "huge pages are off"),
        *(Setting(TUNED[3], str(count), "", None) for count in counts),
    ]


def helpful(times: Dict[Optional[Setting], List[float]]) -> Dict[str, Setting]:
    """Faster in every round, by more than the noise. Of several values for one name, the fastest."""
    best: Dict[str, Setting] = {}
    for setting in sorted(filter(None, times), key=lambda each: -min(times[each])):
        if all(ms < plain * (1 - LEAST_GAIN) for ms, plain in zip(times[setting], times[None])):
            best[setting.name] = setting
    return best


def main(path: Path, style: str) -> None:
    if not importlib.util.find_spec("torch"):
        sys.exit(NO_TORCH)
    if not os.access(str(path.parent), os.W_OK):
        sys.exit(f"error: {path} cannot be written; give another --save")
    first = measure(None)
    known = settings(first["onednn"], first["threads"])
    times: Dict[Optional[Setting], List[float]] = {None: [], **{each: [] for each in known if not each.obstacle}}
    for number in range(1, ROUNDS + 1):
        print(f"round {number} of {ROUNDS}", file=sys.stderr)
        for setting in times:
            times[setting].append(measure(setting)["ms"])
    kept = helpful(times).values()
    path.write_text("# From `armbuild tune`. Load it with `.` before starting Python.\n" + "".join(
        f"export {each.name}={each.value}{'  # costs ' + each.price if each.price else ''}\n" for each in kept))
    rows = [{"name": each.name, "value": each.value, "ms": None if each.obstacle else min(times[each]),
             "kept": each in kept, "skipped": each.obstacle} for each in known]
    if style == "json":
        print(json.dumps({"plain_ms": min(times[None]), "settings": rows, "file": str(path)}))
        return
    print(f"{'ResNet-18, one image':34} {min(times[None]):8.1f} ms")
    for each in known:
        result = each.obstacle or f"{min(times[each]):8.1f} ms  {'kept' if each in kept else 'no clear gain'}"
        print(f"{each.name + '=' + each.value:34} {result}")
    print(f"To use what was kept: . {shlex.quote(str(path))}" if kept else "None of them helps here.")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        trial()
    else:
        main(Path(sys.argv[1]), sys.argv[2])
