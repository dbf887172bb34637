#!/usr/bin/python3
"""Serves a folder of wheels and sdists on loopback, as a package index does (PEP 503, 658, 691, 700 and 714)."""

import argparse
import base64
import contextlib
import functools
import hashlib
import html
import json
import re
import tarfile
import threading
import zipfile
from collections.abc import Iterator
from email.parser import BytesHeaderParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

JSON = "application/vnd.pypi.simple.v1+json"
# Among equals the first wins, so a client that takes anything gets HTML.
FORMS = ("text/html", "application/vnd.pypi.simple.v1+html", JSON)
API_VERSION = "1.1"
WHEEL = re.compile(r"([^-]+)-([^-]+)-.+\.whl")
SDIST = re.compile(r"(.+)-(\d[^-]*)\.(?:tar\.gz|zip)")


class Request(NamedTuple):
    method: str
    path: str
    status: int
    headers: dict[str, str]


class Answer(NamedTuple):
    status: int
    body: bytes = b""
    headers: dict[str, str] = {}


def normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def metadata_of(path: Path) -> bytes:
    """Empty if there is none. A test may well serve a broken file."""
    inner = re.compile(r"[^/]+\.dist-info/METADATA" if path.suffix == ".whl" else r"[^/]+/PKG-INFO")
    with contextlib.suppress(tarfile.TarError, zipfile.BadZipFile, EOFError):
        if path.suffix != ".gz":
            with zipfile.ZipFile(path) as archive:
                return next((archive.read(name) for name in archive.namelist() if inner.fullmatch(name)), b"")
        with tarfile.open(path) as tar:
            for member in tar:
                if inner.fullmatch(member.name) and (file := tar.extractfile(member)):
                    return file.read()
    return b""


@functools.cache
def describe(path: Path, size: int, _changed: int) -> dict[str, Any]:
    """A file's entry in JSON. The size and the time are there so that a file that was replaced is read again."""
    entry = {"filename": path.name, "url": f"../../files/{quote(path.name)}", "size": size, "yanked": False,
             "hashes": {"sha256": hashlib.sha256(path.read_bytes()).hexdigest()}}
    metadata = metadata_of(path)
    if python := BytesHeaderParser().parsebytes(metadata)["Requires-Python"]:
        entry["requires-python"] = python.strip()
    if metadata and path.suffix == ".whl":
        entry["core-metadata"] = {"sha256": hashlib.sha256(metadata).hexdigest()}
    return entry


def link(entry: dict[str, Any]) -> str:
    attributes = {"href": f"{entry['url']}#sha256={entry['hashes']['sha256']}"}
    if "requires-python" in entry:
        attributes["data-requires-python"] = entry["requires-python"]
    if "core-metadata" in entry:
        for name in ("data-core-metadata", "data-dist-info-metadata"):
            attributes[name] = f"sha256={entry['core-metadata']['sha256']}"
    words = " ".join(f'{name}="{html.escape(value)}"' for name, value in attributes.items())
    return f"<a {words}>{html.escape(entry['filename'])}</a>"


def negotiate(accept: str, forms: tuple[str, ...]) -> str | None:
    weights = {}
    for part in accept.replace(".latest+", ".v1+").split(","):
        weight = re.search(r";\s*q=(\d(?:\.\d*)?)", part)
        weights[part.split(";")[0].strip()] = float(weight[1]) if weight else 1.0

    def weight_of(form: str) -> float:
        return next((weights[kind] for kind in (form, form.split("/")[0] + "/*", "*/*") if kind in weights), 0)

    best = max(forms, key=weight_of)
    return best if weight_of(best) else None


def page(form: str | None, content: dict[str, Any], links: list[str]) -> Answer:
    if form is None:
        return Answer(406)
    if form == JSON:
        text = json.dumps({"meta": {"api-version": API_VERSION}, **content})
    else:
        text = (f'<!DOCTYPE html>\n<html><head><meta name="pypi:repository-version" content="{API_VERSION}">'
                "<title>Links</title></head><body>\n" + "<br>\n".join(links) + "\n</body></html>\n")
    return Answer(200, text.encode(), {"Content-Type": form, "Vary": "Accept"})


def answer(folder: Path, path: str, form: str | None) -> Answer:
    files = {file.name: match for file in sorted(folder.iterdir())
             if (match := WHEEL.fullmatch(file.name) or SDIST.fullmatch(file.name))}
    if path.startswith("/files/"):
        name = path.removeprefix("/files/")
        if name in files:
            return Answer(200, (folder / name).read_bytes(), {"Content-Type": "application/octet-stream"})
        wheel = name.removesuffix(".metadata")
        if wheel in files and wheel.endswith(".whl"):
            return Answer(200, metadata_of(folder / wheel), {"Content-Type": "application/octet-stream"})
    if not (asked := re.fullmatch(r"/simple(?:/([\w.-]+))?/?", path, re.ASCII)):
        return Answer(404)
    project = normal(asked[1] or "")
    proper = f"/simple/{project}/" if project else "/simple/"
    if path != proper:
        return Answer(301, headers={"Location": proper})
    if not project:
        names = sorted({normal(match[1]) for match in files.values()})
        return page(form, {"projects": [{"name": name} for name in names]},
                    [f'<a href="{name}/">{name}</a>' for name in names])
    versions = {folder / name: match[2] for name, match in files.items() if normal(match[1]) == project}
    if not versions:
        return Answer(404)
    entries = [describe(file, file.stat().st_size, file.stat().st_mtime_ns) for file in versions]
    return page(form, {"name": project, "versions": sorted(set(versions.values())), "files": entries},
                [link(entry) for entry in entries])


@contextlib.contextmanager
def serve(folder: Path, login: str = "", requests: list[Request] | None = None, port: int = 0,
          forms: tuple[str, ...] = FORMS) -> Iterator[str]:
    """Yields the URL for --index-url, without the login (USER:PASSWORD). Files may come and go meanwhile."""
    wanted = "Basic " + base64.b64encode(login.encode()).decode()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            if login and self.headers["Authorization"] != wanted:
                reply = Answer(401, headers={"WWW-Authenticate": 'Basic realm="index"'})
            else:
                form = negotiate(self.headers["Accept"] or "*/*", forms)
                reply = answer(folder, unquote(urlsplit(self.path).path), form)
            if requests is not None:
                requests.append(Request(self.command, self.path, reply.status, dict(self.headers)))
            self.send_response(reply.status)
            for name, value in {**reply.headers, "Content-Length": str(len(reply.body))}.items():
                self.send_header(name, value)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(reply.body)

        do_HEAD = do_GET

        def handle(self) -> None:
            with contextlib.suppress(ConnectionError):  # A client may be killed.
                super().handle()

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/simple/"
        finally:
            server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--login", default="", metavar="USER:PASSWORD")
    options = parser.parse_args()
    requests: list[Request] = []
    with serve(options.folder, options.login, requests, options.port) as url, contextlib.suppress(KeyboardInterrupt):
        print(url, flush=True)
        while not threading.Event().wait(0.2):
            while requests:
                print(*requests.pop(0)[:3], flush=True)


if __name__ == "__main__":
    main()
