"""The student's files, in the folder where code runs. The other end is app/src/features/files/mirror.ts."""

import base64
import builtins
import contextlib
import functools
import importlib
import io
import json
import os
import sys
import time
import weakref
from pathlib import Path
from typing import Any

import posteriori_host

from posteriori.kernel import say
from posteriori.kernel.host import packs

HOME = Path.home()
PREVIEW_ROWS = 8
LARGEST_KEPT, MOST_KEPT = 50 * 2**20, 200  # As in app/src/model/files/folder.ts.
# Sending a file each time that a loop appends to it would take quadratic time, so repeats are rationed.
FREE_SENDS, FREE_BYTES = 20, 5 * 2**20
SECONDS_BETWEEN_SENDS = 0.5
WORK_PER_SEND = 10

_claimed: set[str] = set()  # Names that the student has written to, which may be the course's too.
_plain_open = io.open
_open_files: weakref.WeakSet[Any] = weakref.WeakSet()
_unsent: set[str] = set()  # The page knows these names, and tells the student if Stop comes first.
_sends: dict[str, int] = {}
_due = 0.0


def start() -> None:
    """Have each file sent to the page as it is closed, so that Stop does not take it away."""

    @functools.wraps(_plain_open)
    def watched_open(*arguments: Any, **options: Any) -> Any:
        file = _plain_open(*arguments, **options)
        if file.writable() and not isinstance(file.name, int):
            _watch(file, Path(os.fsdecode(file.name)).resolve())
        return file

    builtins.open = io.open = watched_open


def put(name: str, data: bytes) -> dict[str, object] | None:
    """None where the name cannot be a file's, as when a folder has it."""
    path = HOME / name
    replaced = path.exists()
    packs.set_replaced(name, True)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _plain_open(path, "wb") as file:
            file.write(data)
    except OSError:
        return None
    _claimed.add(name)
    _forget_module(path)
    return {"version": _describe(name)["version"], "replaced": replaced}


def remove(name: str) -> None:
    """The course's file of that name, if there is one, comes back."""
    path = HOME / name
    with contextlib.suppress(OSError):
        path.unlink()
    if name in packs.data_sizes:
        path.touch()
        packs.set_replaced(name, False)
    _claimed.discard(name)
    _forget_module(path)


def listing() -> list[dict[str, object]]:
    """Every file of the student's, as a run ends."""
    for file in list(_open_files):
        with contextlib.suppress(OSError, ValueError):
            file.flush()  # As Python would on leaving, for code that forgot to close it.
    _sends.clear()
    _unsent.clear()
    names = []
    for folder, subfolders, files in os.walk(HOME):
        subfolders[:] = filter(_is_kept, subfolders)
        names += [Path(folder, file).relative_to(HOME).as_posix() for file in files if Path(folder, file).is_file()]
    return [_describe(name) for name in names if not _is_the_courses(name)]


def read(name: str) -> bytes | None:
    with contextlib.suppress(OSError):
        return (HOME / name).read_bytes()
    return None


async def preview(name: str) -> dict[str, object]:
    code = say("files.code", name=json.dumps(name, ensure_ascii=False))
    await packs.prepare(code)
    from pycore.tables.reading.reader import read_table

    try:
        table = read_table(HOME / name)
    except (ValueError, OSError, MemoryError) as problem:
        return {"problem": str(problem) or type(problem).__name__}
    first_rows = table.head(PREVIEW_ROWS)
    first_rows.notes = table.notes
    summary = say("files.summary", name=name, rows=len(table), columns=len(table.columns))
    return {"table": first_rows._outputs_()[0], "summary": summary, "code": code}


def _is_kept(folder: str) -> bool:
    return folder != "__pycache__" and not folder.startswith(".")


def _is_the_courses(name: str) -> bool:
    return name in packs.data_sizes and name not in _claimed and _describe(name)["size"] in (0, packs.data_sizes[name])


def _describe(name: str) -> dict[str, Any]:
    status = (HOME / name).stat()
    return {"name": name, "size": status.st_size, "version": f"{status.st_ino} {status.st_size} {status.st_mtime_ns}"}


def _forget_module(path: Path) -> None:
    """So that importing a module again reads the new file."""
    if path.suffix == ".py":
        name = ".".join(path.relative_to(HOME).with_suffix("").parts)
        if Path(getattr(sys.modules.get(name), "__file__", None) or "").resolve() == path:
            del sys.modules[name]
        importlib.invalidate_caches()


def _watch(file: Any, path: Path) -> None:
    if not path.is_relative_to(HOME) or not all(map(_is_kept, path.relative_to(HOME).parts[:-1])):
        return
    name = path.relative_to(HOME).as_posix()
    _claimed.add(name)
    _forget_module(path)
    _open_files.add(file)
    # The layers above write through this one and close it last, even when the file is merely dropped.
    raw = getattr(getattr(file, "buffer", file), "raw", file)
    opened_at = time.monotonic()

    def write(content: Any) -> Any:
        count = type(raw).write(raw, content)
        _mark_unsent(name)
        # Not at once: half a file should not replace a whole one that is about to follow.
        if time.monotonic() > max(_due, opened_at + SECONDS_BETWEEN_SENDS):
            _send(name, is_open=True)
        return count

    def close() -> None:
        del raw.close, raw.write
        raw.close()
        with contextlib.suppress(OSError):
            sends = _sends.get(name, 0)
            is_cheap = sends == 0 or (sends < FREE_SENDS and path.stat().st_size <= FREE_BYTES)
            if time.monotonic() > _due or (is_cheap and len(_sends) <= MOST_KEPT):
                _send(name, is_open=False)

    raw.write, raw.close = write, close
    _mark_unsent(name)


def _tell(service: str, details: dict[str, Any]) -> None:
    """Not through bridge.ask: this must leave at once, and nothing waits for the answer."""
    posteriori_host.ask(service, json.dumps(details))


def _mark_unsent(name: str) -> None:
    if name not in _unsent and len(_unsent) <= MOST_KEPT:
        _unsent.add(name)
        _tell("files.changing", {"name": name})


def _send(name: str, is_open: bool) -> None:
    global _due
    began = time.monotonic()
    with contextlib.suppress(OSError):
        if (seen := _describe(name))["size"] <= LARGEST_KEPT:
            _tell("files.written", seen | {"base64": base64.b64encode((HOME / name).read_bytes()).decode()})
            _unsent.discard(name)
            if is_open:
                _mark_unsent(name)
            else:
                _sends[name] = _sends.get(name, 0) + 1
    _due = time.monotonic() + max(SECONDS_BETWEEN_SENDS, WORK_PER_SEND * (time.monotonic() - began))
