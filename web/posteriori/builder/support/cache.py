"""Downloads and slow results, kept in the user's cache under the hash of all that went into them.

Beside each entry is its seal, which lists its files. An entry that no longer matches its seal is made again.
"""

import functools
import hashlib
import json
import os
import pickle
import shutil
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import filelock
import platformdirs

Value = TypeVar("Value")


def cache_folder(kind: str) -> Path:
    folder = _root(os.environ.get("POSTERIORI_CACHE")) / kind
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
    return folder


@functools.cache
def _root(named: str | None) -> Path:
    return Path(named or platformdirs.user_cache_dir("posteriori")).resolve()


def digest(*parts: str | bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:16]


def digest_files(paths: Iterable[Path]) -> str:
    return digest(*(part for path in paths for part in (path.name, path.read_bytes())))


def files_under(folder: Path) -> dict[str, Path]:
    """Every file by its relative name, in a fixed order, leaving out what tools drop beside sources."""
    found: dict[str, Path] = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__"]
        inner = Path(parent).relative_to(folder).as_posix()
        found |= {f"{inner}/{name}".removeprefix("./"): Path(parent, name) for name in files}
    return {name: found[name] for name in sorted(found) if found[name].is_file()}


def cached_folder(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes. It appears whole or not at all, and builds that overlap make it only once."""
    folder = cache_folder(kind) / key
    if not is_whole(folder):
        with filelock.FileLock(f"{folder}.lock"):
            if not is_whole(folder):
                _make(folder, fill)
    return folder


def cached_file(kind: str, key: str, make: Callable[[], bytes]) -> Path:
    return cached_folder(kind, key, lambda folder: (folder / "data").write_bytes(make())) / "data"


def cached_value(kind: str, key: str, make: Callable[[], Value]) -> Value:
    """Builds in one process share the value, so it must not be changed."""
    value: Value = _unpickled(cached_file(kind, key, lambda: pickle.dumps(make())))
    return value


@functools.lru_cache(maxsize=256)
def _unpickled(path: Path) -> Any:
    return pickle.loads(path.read_bytes())


def cached_by_inputs(
    kind: str, key: str, make: Callable[[], tuple[Value, Iterable[str]]], version: Callable[[str], str]
) -> Value:
    """For work whose inputs are known only once it is done: `make` returns its value and the names of what it read.

    The value is made again when the `version` of one of those names changes.
    """
    is_new = False

    def record() -> tuple[Value, dict[str, str]]:
        nonlocal is_new
        value, names = make()
        is_new = True
        return value, {name: version(name) for name in sorted(names)}

    while True:
        value, versions = cached_value(kind, key, record)
        now = {name: version(name) for name in versions}
        if is_new or now == versions:
            return value
        key = digest(key, json.dumps(now))


def is_whole(folder: Path) -> bool:
    """A file is read only if its date has changed, as it does when a cache is copied."""
    try:
        for name, (size, changed_at, content) in json.loads(Path(f"{folder}.seal").read_bytes()).items():
            status = os.stat(f"{folder}/{name}")  # noqa: PTH116 (pathlib takes twice as long over npm's files)
            if status.st_size != size:
                return False
            if status.st_mtime_ns != changed_at and digest((folder / name).read_bytes()) != content:
                return False
    except (OSError, ValueError):
        return False
    return folder.is_dir()


def _make(folder: Path, fill: Callable[[Path], object]) -> None:
    unfinished = Path(f"{folder}.unfinished")
    # A name of its own, since a program that a killed build started may still be writing to that build's draft.
    draft = unfinished / uuid.uuid4().hex[:8]
    draft.mkdir(parents=True)
    try:
        fill(draft)
        seal = {
            name: (path.stat().st_size, path.stat().st_mtime_ns, digest(path.read_bytes()))
            for name, path in files_under(draft).items()
        }
        if folder.exists():
            folder.rename(f"{draft}-damaged")
        Path(f"{folder}.seal").write_text(json.dumps(seal))
        draft.rename(folder)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
