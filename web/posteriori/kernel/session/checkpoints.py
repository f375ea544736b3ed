"""The interpreter as it was after each cell, so that a cell can run again without those above it.

The page names each state by a key, which stands for the cells that led to it. "" is a new Python.
"""

import contextlib
from collections.abc import Collection, Sequence

from posteriori.kernel.session import chance, controls, files, libraries, modules, objects

MOST_BYTES = 200 * 2**20

position: str | None = ""  # The state that the interpreter is in now, where that has a name.
_saved: dict[str, "Checkpoint"] = {}


class Checkpoint:
    def __init__(self, earlier: "Checkpoint | None") -> None:
        self.modules = dict(modules.own)
        roots = [*self.modules.values(), controls.latest, chance.stream, chance.shared_generator()]
        self.objects: objects.Copy = objects.Copy(roots, self.modules, earlier.objects if earlier else None)
        self.numpy_state = chance.numpy_state()
        self.style = libraries.style()
        self.library_changes = libraries.changes
        self.files = dict(files.used)

    def can_restore(self) -> bool:
        return self.library_changes == libraries.changes and files.are_as(self.files) and self.objects.can_restore()

    def restore(self) -> None:
        modules.restore(self.modules)
        self.objects.restore()
        chance.restore_numpy_state(self.numpy_state)
        libraries.restore_style(self.style)
        files.used = dict(self.files)


def leave() -> Checkpoint | None:
    """Before the state changes. Gives its checkpoint, unless its objects could not be copied."""
    global position
    key, position = position, None
    if key is None:
        return None
    if key not in _saved:
        with contextlib.suppress(Exception):  # Without it, the cells run again from an earlier one.
            _saved[key] = Checkpoint(next(reversed(_saved.values()), None))
        while sum(each.objects.size for each in _saved.values()) > MOST_BYTES:
            del _saved[next(filter(None, _saved))]
    return _saved.get(key)


def arrive(key: str) -> None:
    """Code has run, and `key` names the state that it has left."""
    global position
    position = key
    files.note_versions()
    _saved.pop(key, None)


def resume(keys: Sequence[str]) -> int:
    """Go to the last of these states that can be reached, and give its index. -1 calls for a new worker."""
    global position
    for at, key in reversed(list(enumerate(keys))):
        if key == position and files.are_as(files.used):
            return at
        if (checkpoint := _saved.get(key)) and checkpoint.can_restore():
            leave()
            checkpoint.restore()
            position = key
            return at
    return -1


def discard(keys: Collection[str]) -> None:
    global position
    for key in filter(None, keys):
        _saved.pop(key, None)
        if key == position:
            position = None
