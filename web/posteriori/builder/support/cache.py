"""Downloads and slow results, kept in the user's cache under the hash of all that went into them."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs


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
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: found[name] for name in sorted(found) if "__pycache__" not in name}


def cached_folder(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes. It appears whole or not at all, so builds may overlap or be interrupted."""
    folder = cache_folder(kind) / key
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix="unfinished-") as scratch:
            draft = Path(scratch, key)
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    return folder


def cached_file(kind: str, key: str, make: Callable[[], bytes]) -> Path:
    return cached_folder(kind, key, lambda folder: (folder / "data").write_bytes(make())) / "data"
