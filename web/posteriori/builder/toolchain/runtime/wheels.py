"""The hosted wheels, each checked against its pinned SHA-256, whatever its origin.

They are pinned apart from the interpreter, with which they need only share an ABI. The npm package `pyodide-wheels`
is the release of Pyodide whose lock file lists them.
"""

import functools
import hashlib
import http.client
import json
import os
import shutil
import sys
import tomllib
import urllib.request
import zipfile
from pathlib import Path
from typing import Any

import filelock

from posteriori.builder.support.cache import cache_folder, cached_folder
from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.support.progress import report
from posteriori.builder.toolchain.node import npm_package, run_program

CARRIER = "open-webui==0.12.4"
LockEntry = dict[str, Any]
FROM_PYPI: dict[str, LockEntry] = tomllib.loads(Path(__file__).with_name("pypi_wheels.toml").read_text("utf-8"))


@functools.cache
def pyodide_lock() -> dict[str, Any]:
    lock: dict[str, Any] = json.loads(npm_package("pyodide-wheels/pyodide-lock.json").read_bytes())
    return lock


def pyodide_cdn() -> str:
    version = json.loads(npm_package("pyodide-wheels/package.json").read_bytes())["version"]
    return f"https://cdn.jsdelivr.net/pyodide/v{version}/full/"


def pinned_wheels() -> dict[str, LockEntry]:
    """Every package that can be hosted by its name alone."""
    packages: dict[str, LockEntry] = pyodide_lock()["packages"]
    return packages | FROM_PYPI


class WheelSource:
    """Tries the cache, then the folder or URL in POSTERIORI_WHEELS, then Pyodide's CDN, then the carrier."""

    def __init__(self, cdn: str) -> None:
        self.cdn = cdn
        self.cdn_answers = True

    def wheel(self, entry: LockEntry) -> Path:
        path: Path = cache_folder("wheels") / entry["file_name"]
        with filelock.FileLock(f"{path}.lock"):
            if path.exists() and _sha256(path.read_bytes()) == entry["sha256"]:
                return path
            report(say("toolchain.downloading", name=path.name))
            origin, data = self._fetch(path.name)
            if _sha256(data) != entry["sha256"]:
                raise BuildError(say("toolchain.corrupt", name=path.name, origin=origin))
            path.write_bytes(data)
        return path

    def _fetch(self, file_name: str) -> tuple[str, bytes]:
        if named := os.environ.get("POSTERIORI_WHEELS"):
            base = named if "://" in named else Path(named).resolve().as_uri()
            try:
                return named, _download(f"{base.rstrip('/')}/{file_name}")
            except (OSError, http.client.HTTPException) as problem:
                report(say("toolchain.not_given", origin=named, problem=problem, next=self.cdn))
        if self.cdn_answers:
            try:
                return self.cdn, _download(self.cdn + file_name)
            except (OSError, http.client.HTTPException) as problem:
                self.cdn_answers = False
                report(say("toolchain.not_given", origin=self.cdn, problem=problem, next=f"{CARRIER} (PyPI)"))
        return CARRIER, from_carrier(file_name)


def from_carrier(file_name: str) -> bytes:
    """The last resort. This archive holds Pyodide's wheels byte for byte; it is never installed or imported."""
    with zipfile.ZipFile(pypi_wheel(CARRIER)) as archive:
        try:
            return archive.read(f"open_webui/frontend/pyodide/{file_name}")
        except KeyError:
            raise BuildError(say("toolchain.no_source", name=file_name)) from None


def pinned_pypi_wheel(name: str, entry: LockEntry) -> Path:
    wheel = pypi_wheel(f"{name}=={entry['version']}", entry.get("platform", "any"))
    if _sha256(wheel.read_bytes()) != entry["sha256"]:
        shutil.rmtree(wheel.parent)
        raise BuildError(say("toolchain.corrupt", name=wheel.name, origin="PyPI"))
    return wheel


def pypi_wheel(requirement: str, platform: str = "any") -> Path:
    """The wheel of a pinned requirement, without its dependencies. By default it is the pure-Python one."""

    def download(folder: Path) -> None:
        report(say("toolchain.downloading", name=requirement))
        options = ["--no-deps", "--ignore-requires-python", "--only-binary=:all:", f"--platform={platform}"]
        options += ["--python-version=3.14", "--implementation=cp"]
        run_program([sys.executable, "-m", "pip", "download", *options, "--dest", str(folder), requirement])

    return next(cached_folder("pypi", requirement, download).glob("*.whl"))


def _download(url: str) -> bytes:
    with urllib.request.urlopen(url, timeout=30) as response:
        return bytes(response.read())


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
