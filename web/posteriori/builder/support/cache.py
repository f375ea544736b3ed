"""Downloads and slow results, kept in the user's cache under the hash of all that went into them.

Beside each entry is its seal, which lists its files. An entry that no longer matches its seal is made again.
"""

import glob
import hashlib
import json
import os
import pickle
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import filelock
import platformdirs

Value = TypeVar("Value")


def cache_folder(kind: str) -> Path:
    folder = Path(os.environ.get("POSTERIORI_CACHE") or platformdirs.user_cache_dir("posteriori")).resolve() / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder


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
    """A new copy of what `make` returns."""
    value: Value = pickle.loads(cached_file(kind, key, lambda: pickle.dumps(make())).read_bytes())
    return value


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
    prefix = f"{folder.name}.unfinished-"
    for left_by_a_killed_build in folder.parent.glob(f"{glob.escape(prefix)}*"):
        shutil.rmtree(left_by_a_killed_build, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=prefix) as scratch:
        draft = Path(scratch, "new")
        draft.mkdir()
        fill(draft)
        seal = {
            name: (path.stat().st_size, path.stat().st_mtime_ns, digest(path.read_bytes()))
            for name, path in files_under(draft).items()
        }
        if folder.exists():
            folder.rename(Path(scratch, "damaged"))
        Path(f"{folder}.seal").write_text(json.dumps(seal))
        draft.rename(folder)
