"""Takes the patterns that match no file out of `license-files`, since a back end has to refuse those.

usage: drop_absent_licences.py PYPROJECT

They are for submodules that were not fetched, and so have no code in the wheel.
"""

import ast
import json
import re
import sys
from pathlib import Path


def main(project: Path) -> None:
    text = project.read_text(encoding="utf-8")
    if not re.search(r"^\s*license-files\b", text, re.MULTILINE):
        return
    # Python 3.10 has no reader for TOML, and a list of its strings is one of Python's too.
    found = re.search(r"""^license-files *= *(\[(?:[\s,]|"[^"\n]*"|'[^'\n]*'|#.*\n)*\])""", text, re.MULTILINE)
    if not found:
        sys.exit(f"error: {project} lists its licences in a way that the recipe does not know")
    patterns = ast.literal_eval(found[1])
    kept = [pattern for pattern in patterns if any(path.is_file() for path in project.parent.glob(pattern))]
    if kept != patterns:
        print("no file matches", *(pattern for pattern in patterns if pattern not in kept))
        project.write_text(text[:found.start(1)] + json.dumps(kept, indent=4) + text[found.end(1):], encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
