"""A course's files as people save and name them, on any system."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from posteriori.builder.support.errors import BuildError, say
from posteriori.text_files import decoded

LESSON_SUFFIXES = (".md", ".qmd", ".rmd", ".ipynb")
SITE_RECORD = ".posteriori-files.json"  # In a built site, the list of what the build wrote.


def read_text(path: Path) -> str:
    if (text := decoded(path.read_bytes())) is None:
        raise BuildError(say("course.not_text", path=path))
    return text


def find_path(folder: Path, name: str) -> Path | None:
    """Finds `name` as Windows and macOS would, so that a course which works there also builds on Linux."""
    name = name.replace("\\", "/")
    if (folder / name).exists():
        return folder / name
    path = folder
    for part in filter(None, name.split("/")):
        entries = {_folded(entry.name): entry for entry in path.glob("*")} | {".": path, "..": path / ".."}
        if _folded(part) not in entries:
            return None
        path = entries[_folded(part)]
    return path


def course_around(path: Path) -> Path | None:
    """The nearest folder with a course.toml, from `path` upwards."""
    whole = Path(os.path.normpath(path.absolute()))
    return next((each for each in [whole, *whole.parents] if (each / "course.toml").is_file()), None)


def files_in(folder: Path) -> Iterator[Path]:
    """The author's own files, at any depth: no clutter, built site, virtual environment or npm package."""
    for parent, folders, files in os.walk(folder):
        if {SITE_RECORD, "pyvenv.cfg"} & set(files):
            folders[:], files = [], []
        folders[:] = sorted(name for name in folders if not is_clutter(name) and name != "node_modules")
        yield from (Path(parent, name) for name in sorted(files) if not is_clutter(name))


def bibtex_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() == ".bib" and not is_clutter(path.name))


def is_clutter(name: str) -> bool:
    """Whether a system or an editor left this file, or a folder on the way to it."""
    return bool(re.search(r"(?i)(^|/)(\.|~\$|__pycache__|thumbs\.db$|desktop\.ini$)|~$", name))


def slugify(text: str) -> str:
    unaccented = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return re.sub(r"[^a-z0-9]+", "-", unaccented.lower()).strip("-")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
