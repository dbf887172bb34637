"""armbuild's recipes, and what is installed already, as files that pip can choose among the others.

A recipe is offered as an sdist, so that --only-binary and --no-binary mean for it what they mean for one.
"""

import tarfile
from pathlib import Path
from typing import Any, Dict, Iterable, List, Optional

from . import any_pip, project_metadata
from .project_metadata import Metadata
from .wheels import plain, write_wheel


class Offers:
    def __init__(self, folder: Path, recipes: List[Metadata], installed: List[Metadata]) -> None:
        self.of_recipes, self.of_installed = folder / "recipes", folder / "installed"
        self.of_recipes.mkdir()
        self.of_installed.mkdir()
        self.by_file: Dict[str, Metadata] = {}
        for recipe in recipes:
            self.add({**recipe, "way": "recipe"})
            for name in recipe["stands_for"]:
                self.add({"name": name, "version": recipe["version"], "is_proven": recipe["is_proven"], "way": "alias",
                          "requires": [f"{recipe['name']}=={recipe['version']}"], "build": [],
                          "origin": f"armbuild's {plain(recipe['name'])}"})
        for each in installed:
            self.empty_wheel(each, self.of_installed)

    def add(self, offer: Metadata) -> None:
        stem = f"{plain(offer['name']).replace('-', '_')}-{offer['version']}"
        self.by_file.setdefault(f"{stem}.tar.gz", offer)
        with tarfile.open(str(self.of_recipes / f"{stem}.tar.gz"), "w:gz") as archive:
            archive.addfile(tarfile.TarInfo(f"{stem}/setup.py"))

    def empty_wheel(self, metadata: Metadata, folder: Path) -> Path:
        return write_wheel(folder, metadata["name"], metadata["version"].replace("-", "_"), {},
                           {"METADATA": project_metadata.as_headers(metadata)})

    def behind(self, link: Any) -> Optional[Metadata]:
        return self.by_file[link.filename] if link.is_file and Path(link.file_path).parent == self.of_recipes else None

    def is_installed(self, link: Any) -> bool:
        return bool(link.is_file) and Path(link.file_path).parent == self.of_installed

    def named(self, name: str) -> List[Metadata]:
        return [offer for offer in self.by_file.values() if plain(offer["name"]) == plain(name)]

    def nearest_proven(self, name: str, version: str) -> Optional[str]:
        """The oldest that is no older, or else the newest."""
        parse = any_pip.part("_vendor.packaging.version").parse
        proven = sorted((offer["version"] for offer in self.named(name) if offer["is_proven"]), key=parse)
        return next((each for each in proven if parse(each) >= parse(version)), proven[-1] if proven else None)

    def hints(self, names: Iterable[str]) -> List[str]:
        proven = {name: [each["version"] for each in self.named(name) if each["is_proven"]] for name in names}
        return [f"armbuild's recipe for {name} is proven for {' and '.join(versions)}"
                for name, versions in sorted(proven.items()) if versions]
