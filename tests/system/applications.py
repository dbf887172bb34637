"""A package index on loopback, filled with packages whose back end takes no time."""

import contextlib
import json
import os
import subprocess
import sys
import tarfile

from support import CHECKOUT, ArmbuildTest, events, save_wheel

sys.path.insert(0, str(CHECKOUT / "scripts/index"))
from server import serve  # noqa: E402

PYTHON = "/usr/bin/python3"
# What project.json says is known only to a build. `code` runs in it, and may change `module`.
BACK_END = '''import json, zipfile

def get_requires_for_build_wheel(settings):
    return json.load(open("project.json"))["asks"]

def build_wheel(folder, settings):
    project = {**json.load(open("project.json")), "settings": settings}
    exec(project["code"], project)
    stem = "{name}-{version}".format(**project)
    with zipfile.ZipFile(f"{folder}/{stem}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(project["name"] + ".py", project["module"])
        wheel.writestr(f"{stem}.dist-info/METADATA", project["metadata"])
        wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\\nTag: py3-none-any\\n")
        wheel.writestr(f"{stem}.dist-info/RECORD", "")
'''


def needs(requires):
    return "Provides-Extra: more\n" + "".join(f"Requires-Dist: {each}\n" for each in requires)


def metadata(name, version, requires):
    return f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs(requires)}"


class ApplicationTest(ArmbuildTest):
    def setUp(self):
        super().setUp()
        self.files, self.requests = self.home / "index", []
        self.files.mkdir()
        self.environment.update(PATH=os.defpath, ARMBUILD_STORE_SIZE="0")
        self.serving = contextlib.ExitStack()
        self.addCleanup(self.serving.close)
        self.url = self.serving.enter_context(serve(self.files, "me:hunter2", self.requests))
        self.write(".config/pip/pip.conf", f"[global]\nindex-url = {self.url.replace('//', '//me:hunter2@')}\n"
                                           "retries = 0\n")
        self.ready("tiny_end", "1", module=BACK_END)

    def ready(self, name, version, *requires, module="", tag="py3-none-any", files=None):
        return save_wheel(self.files / f"{name}-{version}-{tag}.whl",
                          {f"{name}.py": f"VERSION = '{version}'\n{module}", **(files or {})}, needs(requires))

    def folder(self, name, version, *requires, builds_with=(), asks=(), code="", module="", is_static=False):
        top = f"sources/{name}-{version}"
        self.write(f"{top}/project.json", json.dumps({
            "name": name, "version": version, "asks": asks, "code": code, "module": f"VERSION = '{version}'\n{module}",
            "metadata": metadata(name, version, requires)}))
        self.write(f"{top}/pyproject.toml", '[build-system]\nbuild-backend = "tiny_end"\n'
                                            f'requires = {json.dumps(["tiny-end", *builds_with])}\n')
        if is_static:
            self.write(f"{top}/PKG-INFO", metadata(name, version, requires))
        return self.home / top

    def sdist(self, name, version, *requires, is_static=True, **details):
        top = self.folder(name, version, *requires, is_static=is_static, **details)
        with tarfile.open(self.files / f"{top.name}.tar.gz", "w:gz") as archive:
            archive.add(top, top.name)

    def planned(self, *words):
        """The version and the way of each package that is wanted."""
        return {each["name"]: (each["version"], each["way"]) for each in self.json("plan", "wheel", *words)["packages"]
                if not each["only_for_builds"]}

    def outcomes(self, *words, status=0):
        self.result = self.armbuild(*words, "--swap", "off", "--json", status=status)
        self.rows = {row["name"]: row for row in events(self.result.stdout, "package")}
        return {name: row["outcome"] for name, row in self.rows.items()}

    def venv(self, name="venv"):
        subprocess.check_call([PYTHON, "-m", "venv", "--without-pip", self.home / name])
        return self.home / name / "bin/python"

    def says(self, python, code):
        return self.finish(self.start([python, "-c", code])).stdout.strip()
