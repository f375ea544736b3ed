"""Watches `open`, to know which files a program uses and to save what it writes before Stop can take it away."""

import builtins
import contextlib
import functools
import io
import os
import sys
import time
import weakref
from collections import Counter
from pathlib import Path
from typing import Any

from posteriori.kernel.host import bridge
from posteriori.kernel.session import files

# Saving a file each time that a loop appends to it would take quadratic time, so repeats are rationed.
FREE_SAVES, FREE_BYTES = 20, 5 * 2**20
SECONDS_BETWEEN_SAVES = 0.5
WORK_PER_SAVE = 10

_open_files: weakref.WeakSet[Any] = weakref.WeakSet()
_unsaved: set[str] = set()  # The page knows these names, and tells the student if Stop comes first.
_saves: Counter[str] = Counter()
_due = 0.0


def install() -> None:
    plain_open = io.open

    @functools.wraps(plain_open)
    def watched_open(*arguments: Any, **options: Any) -> Any:
        file = plain_open(*arguments, **options)
        if not isinstance(file.name, int) and (name := files.name_of(Path(os.fsdecode(file.name)).resolve())):
            files.note_use(name)
            if file.writable():
                _watch(file, name)
        return file

    builtins.open = io.open = watched_open
    sys.dont_write_bytecode = True


def put_the_folder_last() -> None:
    """Pyodide puts it first at every start, where a student's statistics.py would be imported in place of a library."""
    sys.path[:] = [*(each for each in sys.path if each not in ("", str(files.HOME))), str(files.HOME)]


def end_run() -> None:
    for file in list(_open_files):
        with contextlib.suppress(OSError, ValueError):
            file.flush()  # As Python would on leaving, for code that forgot to close it.
    files.save()
    _saves.clear()
    _unsaved.clear()


def _watch(file: Any, name: str) -> None:
    files.claim(name)
    _open_files.add(file)
    _mark_unsaved(name)
    # The layers above write through this one and close it last, even when the file is merely dropped.
    raw = getattr(getattr(file, "buffer", file), "raw", file)
    opened_at = time.monotonic()

    def write(content: Any) -> Any:
        count = type(raw).write(raw, content)
        # Not at once: half a file should not replace a whole one that is about to follow.
        if time.monotonic() > max(_due, opened_at + SECONDS_BETWEEN_SAVES):
            _save(name)
        _mark_unsaved(name)
        return count

    def close() -> None:
        size = os.fstat(raw.fileno()).st_size
        del raw.close, raw.write
        raw.close()
        is_cheap = _saves[name] == 0 or (_saves[name] < FREE_SAVES and size <= FREE_BYTES)
        if time.monotonic() > _due or (is_cheap and len(_saves) <= files.MOST_KEPT):
            _saves[name] += 1
            _save(name)

    raw.write, raw.close = write, close


def _mark_unsaved(name: str) -> None:
    if name not in _unsaved and len(_unsaved) <= files.MOST_KEPT:
        _unsaved.add(name)
        bridge.tell("files.changing", name=name)


def _save(name: str) -> None:
    global _due
    began = time.monotonic()
    files.save([name])
    _unsaved.discard(name)
    _due = time.monotonic() + max(SECONDS_BETWEEN_SAVES, WORK_PER_SAVE * (time.monotonic() - began))
