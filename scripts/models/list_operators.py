"""Prints recipes/pytorch/releases/VERSION/operators.tsv, for the PyTorch that runs it.

That PyTorch should have every back end, as Debian's has.
"""

import io
import zipfile
from collections import defaultdict
from typing import Any, DefaultDict, Iterator, List, Set

import torch

HEAD = """\
# What PyTorch {} can load. Made by scripts/models/list_operators.py.
# A row has operators, a tab, and the signatures that they share, with | between. aten:: is left out.
# An argument with = has a default, those after * are given by name, and ... stands for any further ones.
# Of the types, there is only :str, and :str? where None will do too."""


def schemas() -> Iterator[Any]:
    yield from torch._C._jit_get_all_schemas()
    # An older file's calls are held against the signatures of its time.
    for upgraders in torch._C._get_operator_version_map().values():
        yield from (torch._C.parse_schema(upgrader.old_schema) for upgrader in upgraders)


def signature_of(schema: Any) -> str:
    words: List[str] = []
    for argument in schema.arguments:
        if argument.kwarg_only and "*" not in words:
            words.append("*")
        text = {"str": ":str", "Optional[str]": ":str?"}.get(str(argument.type), "")
        words.append((argument.name or "_") + text + ("=" if argument.has_default_value() else ""))
    return " ".join(words + ["..."] * ("...) ->" in str(schema)))


def export_format() -> str:
    saved = io.BytesIO()
    torch.export.save(torch.export.export(torch.nn.ReLU(), (torch.ones(1),)), saved)
    with zipfile.ZipFile(saved) as archive:
        name = next(name for name in archive.namelist() if name == "version" or name.endswith("/.data/version"))
        return f"{'flat' if name == 'version' else 'folders'} {int(archive.read(name).split(b'.')[0])}"


def main() -> None:
    signatures: DefaultDict[str, Set[str]] = defaultdict(set)
    for schema in schemas():
        signatures[schema.name.replace("aten::", "")].add(signature_of(schema))
    rows: DefaultDict[str, List[str]] = defaultdict(list)
    for name in sorted(signatures):
        rows["|".join(sorted(signatures[name]))].append(name)
    classes = {str(method.arguments[0].type).replace("__torch__.torch.classes.", "")
               for method in torch._C._jit_get_custom_class_schemas()}
    print(HEAD.format(torch.__version__.split("+")[0]))
    print("@format", torch._C._get_max_operator_version())
    print("@export", export_format())
    print("@classes", *sorted(classes))
    for shared, names in rows.items():
        print(" ".join(names), shared, sep="\t")


if __name__ == "__main__":
    main()
