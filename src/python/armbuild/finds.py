"""What pip has chosen, as files in the cache that never change and whose names hold no password."""

import hashlib
import io
import json
import re
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Any, Dict, Optional

from . import any_pip, project_metadata
from .any_pip import Board
from .offers import Offers
from .wheels import info_file, pieces, plain

# The metadata, and `way`: ready, installed, recipe, archive or directory. src/plan/resolution.h has the rest.
Find = Dict[str, Any]


def digest_of(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def file_digest(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for piece in pieces(file):
            digest.update(piece)
    return digest.hexdigest()


def is_a_version(text: Optional[str]) -> bool:
    return bool(re.fullmatch(r"v?\d[\w.+!-]*", text or ""))


class Finds:
    def __init__(self, cache: Path, board: Board, offers: Offers) -> None:
        self.cache, self.board, self.offers = cache, board, offers

    def keep(self, path: Path, name: str) -> Find:
        sha256 = file_digest(path)
        kept = self.cache / "files" / sha256[:16] / name
        if not kept.is_file() or file_digest(kept) != sha256:
            with path.open("rb") as file:
                any_pip.write_whole(kept, pieces(file))
        return {"path": str(kept), "sha256": sha256}

    def keep_checkout(self, requirement: Any) -> Find:
        """With its history, from which it may take its version. Packed once, since no two clones are alike."""
        link, top = requirement.link, Path(requirement.source_dir)
        commit = any_pip.part("_internal.vcs").vcs.get_backend_for_scheme(link.scheme).get_revision(str(top))
        kept = self.cache / "files" / digest_of(commit, origin_of(link))[:16] / "checkout.tar"
        if not kept.is_file():
            with tempfile.TemporaryFile() as packed:
                with tarfile.open(fileobj=packed, mode="w") as archive:
                    for path in [top, *sorted(top.rglob("*"))]:
                        add_without_secrets(archive, path, Path("checkout", path.relative_to(top)))
                packed.seek(0)
                any_pip.write_whole(kept, pieces(packed))
        return {"path": str(kept), "sha256": file_digest(kept)}

    def of_wheel(self, requirement: Any) -> Find:
        path = Path(requirement.local_file_path)
        with zipfile.ZipFile(str(path)) as wheel:
            metadata = project_metadata.of_headers(info_file(wheel, "METADATA").decode(errors="replace"))
        if self.offers.is_installed(requirement.link):
            return {**metadata, "way": "installed"}
        return {**metadata, "way": "ready", "origin": origin_of(requirement.link),
                **self.keep(path, requirement.link.filename)}

    def of_source(self, requirement: Any, listed_version: Optional[str]) -> Find:
        """With what an earlier build of it has shown, if there was one."""
        link, top = requirement.link, Path(requirement.unpacked_source_directory)
        offer = self.offers.behind(link)
        find = dict(offer) if offer else {**project_metadata.read(top), "origin": origin_of(link),
                                          "way": "directory" if link.is_existing_dir() else "archive"}
        file = Path(requirement.local_file_path or top)
        source = {"origin": file_digest(file)} if file.is_file() and not offer else {}
        notes = self.cache / "learned" / f"{digest_of({**find, **source}, self.board)}.json"
        learned = json.loads(notes.read_text()) if notes.is_file() else {}
        find = {**find, **learned, "notes": str(notes), "is_listed": bool(listed_version),
                "build": find["build"] + learned.get("asked", []), "guess_ms": project_metadata.guess_ms(top)}
        name, version = requirement.name or find.get("name"), listed_version or find.get("version")
        has_name = bool(re.fullmatch(r"[A-Za-z0-9][\w.-]*", name or ""))
        return {**find, "is_unknown": not has_name or not is_a_version(version),
                "name": name if has_name else f"unnamed-{digest_of(find.get('origin'))[:8]}",
                "version": version if is_a_version(version) else "0"}

    def as_dist_info(self, find: Find) -> Path:
        folder = Path(tempfile.mkdtemp(), plain(find["name"]).replace("-", "_") + ".dist-info")
        folder.mkdir()
        (folder / "METADATA").write_text(project_metadata.as_headers(find), encoding="utf-8")
        return folder

    def keep_source(self, find: Find, requirement: Any) -> Find:
        link = requirement.link
        if find["way"] == "recipe":
            return find
        if find["way"] == "alias":
            wheel = self.offers.empty_wheel(find, Path(tempfile.mkdtemp()))
            return {**find, "way": "ready", "notes": None, **self.keep(wheel, wheel.name)}
        place = ({"path": str(Path(link.file_path).resolve())} if find["way"] == "directory"
                 else self.keep_checkout(requirement) if link.is_vcs
                 else self.keep(Path(requirement.local_file_path), link.filename))
        settings = getattr(requirement, "config_settings", None) or {}
        return {**find, **place, "subdirectory": link.subdirectory_fragment,
                "settings": {name: value if isinstance(value, str) else "\n".join(value)
                             for name, value in settings.items()}}


def origin_of(link: Any) -> str:
    inner = link.subdirectory_fragment
    return any_pip.without_secrets(link.url_without_fragment) + (f"#subdirectory={inner}" if inner else "")


def add_without_secrets(archive: tarfile.TarFile, path: Path, name: Path) -> None:
    """A clone keeps the URL that it was made from."""
    entry = archive.gettarinfo(str(path), str(name))
    if not entry.isfile():
        archive.addfile(entry)
    elif {".git", ".hg"} & set(name.parts) and path.name in ("config", "FETCH_HEAD", "HEAD", "hgrc"):
        content = any_pip.without_secrets(path.read_text(errors="replace")).encode()
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    else:
        with path.open("rb") as file:
            archive.addfile(entry, file)
