"""The student's files, in the folder where code runs. The other end is app/src/model/files/mirror.ts."""

import base64
import contextlib
import io
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from posteriori.kernel.host import bridge, packs

HOME = Path.home()
LARGEST_KEPT, MOST_KEPT = 50 * 2**20, 200  # As in app/src/model/files/folder.ts.
FOLDER = "."

used: dict[str, object] = {}  # The files that the program has opened, each with its version as the last run ended.
_own: dict[str, object] = {}  # The student's files, each with the version that the page has.
_opened: set[str] = set()  # Since then.
_changes_from_outside = 0


def put(name: str, data: bytes) -> None:
    """A name that cannot be a file's, as when a folder has it, is passed over."""
    packs.set_replaced(name, True)
    with contextlib.suppress(OSError):
        (HOME / name).parent.mkdir(parents=True, exist_ok=True)
        with io.FileIO(HOME / name, "w") as file:  # Not `open`, which would send it back to the page.
            file.write(data)
        _own[name] = _version(name)
    _changed_from_outside()


def remove(name: str) -> None:
    with contextlib.suppress(OSError):
        (HOME / name).unlink()
    _disown(name)
    _changed_from_outside()


def claim(name: str) -> None:
    """Code is writing to it, so it is the student's even where the course has a file of that name."""
    _own.setdefault(name, None)


def save(names: Iterable[str] | None = None) -> None:
    """Tell the page of those that have changed or gone: by default, of all."""
    for name in sorted({*_own, *written()})[: 2 * MOST_KEPT] if names is None else names:
        version = _version(name)
        if version is None:
            _disown(name)
            bridge.tell("files.removed", name=name)
        elif version != _own.get(name):
            _own[name], size = version, (HOME / name).stat().st_size
            content = base64.b64encode((HOME / name).read_bytes()).decode() if size <= LARGEST_KEPT else ""
            bridge.tell("files.written", name=name, size=size, base64=content)


def written() -> list[str]:
    """Every file that is not the course's."""
    names = []
    for folder, subfolders, files in os.walk(HOME):
        subfolders[:] = filter(_is_kept, subfolders)
        names += [f"{folder}/{file}".removeprefix(f"{HOME}/") for file in files]
    return [name for name in names if name in _own or not _is_the_courses(name)]


def name_of(path: Path) -> str | None:
    """None for a file that is outside the folder, or in a part of it that is not saved."""
    parts = path.relative_to(HOME).parts if path.is_relative_to(HOME) else ()
    return "/".join(parts) if parts and all(map(_is_kept, parts[:-1])) else None


def note_use(name: str) -> None:
    _opened.add(name)


def note_versions() -> None:
    used.update({name: _version(name) for name in [FOLDER, *used, *_opened]})
    _opened.clear()


def are_as(versions: Mapping[str, object]) -> bool:
    return all(_version(name) == version for name, version in versions.items())


def hiding_the_courses() -> list[str]:
    """The student's files that the program has opened in place of the course's."""
    return sorted(used.keys() & _own.keys() & packs.data_sizes.keys())


def _version(name: str) -> object:
    if name == FOLDER:
        return _changes_from_outside  # Code may have listed the folder, or looked for a file that is now there.
    with contextlib.suppress(OSError):
        status = (HOME / name).stat()
        return (status.st_ino, status.st_size, status.st_mtime_ns) if (HOME / name).is_file() else None
    return None


def _changed_from_outside() -> None:
    global _changes_from_outside
    _changes_from_outside += 1
    sys.path_importer_cache.clear()


def _disown(name: str) -> None:
    """The course's file of that name, if there is one, comes back."""
    _own.pop(name, None)
    if name in packs.data_sizes:
        with contextlib.suppress(OSError):
            (HOME / name).touch()
        packs.set_replaced(name, False)


def _is_kept(folder: str) -> bool:
    return folder != "__pycache__" and not folder.startswith(".")


def _is_the_courses(name: str) -> bool:
    return name in packs.data_sizes and (HOME / name).stat().st_size in (0, packs.data_sizes[name])
