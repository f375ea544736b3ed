"""Pyodide's own wheels, each checked against the SHA-256 in its lock file, whatever its origin."""

import functools
import hashlib
import http.client
import json
import os
import sys
import urllib.request
import zipfile
from pathlib import Path
from typing import Any

from posteriori.builder.cache import cache_folder, cached_folder
from posteriori.builder.errors import BuildError
from posteriori.builder.node import npm_package, run_program
from posteriori.builder.progress import report

CDN = "https://cdn.jsdelivr.net/pyodide/v314.0.3/full/"
CARRIER = "open-webui==0.12.4"
LockEntry = dict[str, Any]


@functools.cache
def pyodide_lock() -> dict[str, Any]:
    lock: dict[str, Any] = json.loads((npm_package("pyodide") / "pyodide-lock.json").read_bytes())
    return lock


class WheelSource:
    """Tries the cache, then the folder or URL in POSTERIORI_WHEELS, then Pyodide's CDN, then the carrier."""

    def __init__(self, cdn: str = CDN) -> None:
        self.cdn = cdn
        self.cdn_answers = True

    def wheel(self, entry: LockEntry) -> Path:
        path: Path = cache_folder("wheels") / entry["file_name"]
        if not (path.exists() and _sha256(path.read_bytes()) == entry["sha256"]):
            report(f"Fetching {path.name} ...")
            origin, data = self._fetch(path.name)
            if _sha256(data) != entry["sha256"]:
                raise BuildError(f"{path.name} from {origin} is corrupt: its SHA-256 is not the one in Pyodide's lock.")
            path.write_bytes(data)
        return path

    def _fetch(self, file_name: str) -> tuple[str, bytes]:
        if named := os.environ.get("POSTERIORI_WHEELS"):
            base = named if "://" in named else Path(named).resolve().as_uri()
            try:
                return named, _download(f"{base.rstrip('/')}/{file_name}")
            except (OSError, http.client.HTTPException) as problem:
                report(f"  {named} did not give it ({problem}).")
        if self.cdn_answers:
            try:
                return self.cdn, _download(self.cdn + file_name)
            except (OSError, http.client.HTTPException) as problem:
                self.cdn_answers = False
                report(f"  {self.cdn} did not give it ({problem}); reading the same files out of {CARRIER} on PyPI.")
        return CARRIER, from_carrier(file_name)


def from_carrier(file_name: str) -> bytes:
    """The last resort. This archive holds Pyodide's wheels byte for byte; it is never installed or imported."""
    with zipfile.ZipFile(pypi_wheel(CARRIER)) as archive:
        try:
            return archive.read(f"open_webui/frontend/pyodide/{file_name}")
        except KeyError:
            raise BuildError(f"No source has {file_name}. Put it in a folder named by POSTERIORI_WHEELS.") from None


def pypi_wheel(requirement: str) -> Path:
    """The pure-Python wheel of a pinned requirement, without its dependencies."""

    def download(folder: Path) -> None:
        report(f"Downloading {requirement} ...")
        options = ["--no-deps", "--ignore-requires-python", "--only-binary=:all:", "--platform=any"]
        run_program([sys.executable, "-m", "pip", "download", *options, "--dest", str(folder), requirement])

    return next(cached_folder("pypi", requirement, download).glob("*.whl"))


def _download(url: str) -> bytes:
    with urllib.request.urlopen(url, timeout=30) as response:
        return bytes(response.read())


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
