"""The start of a value's repr, at a cost that does not grow with the value."""

import itertools
from collections import deque
from collections.abc import Iterator
from typing import Any

CONTAINERS: tuple[type, ...] = (
    list,
    tuple,
    dict,
    set,
    frozenset,
    deque,
    type({}.keys()),
    type({}.values()),
    type({}.items()),
)
BRACKETS: dict[type, tuple[str, str]] = {list: ("[", "]"), tuple: ("(", ")"), dict: ("{", "}"), set: ("{", "}")}
DEEPEST = 100


def beginning(value: object, length: int) -> str:
    """The repr itself if it has up to `length` characters, and otherwise something longer that starts like it."""
    text = ""
    for piece in _pieces(value, length, ()):
        text += piece
        if len(text) > length:
            break
    return text


def _pieces(value: Any, length: int, outer: tuple[int, ...]) -> Iterator[str]:
    if type(value) in (str, bytes, bytearray):
        yield repr(value[:length])
    elif not _is_container(value) or _is_small(value, length):
        yield repr(value)
    else:
        around = "{}" if isinstance(value, dict) else "[]"
        opening, closing = BRACKETS.get(type(value), (f"{type(value).__name__}({around[0]}", f"{around[1]})"))
        yield opening
        if id(value) in outer or len(outer) > DEEPEST:
            yield "..."
        else:
            for position, item in enumerate(value):
                yield ", " if position else ""
                yield from _pieces(item, length, (*outer, id(value)))
                if isinstance(value, dict):
                    yield ": "
                    yield from _pieces(value[item], length, (*outer, id(value)))
        yield closing


def _is_container(value: object) -> bool:
    """A student's own subclass may have its own repr."""
    return isinstance(value, CONTAINERS) and type(value).__module__ in ("builtins", "collections")


def _is_small(value: object, length: int) -> bool:
    """Whether it holds few enough things, at any depth, for Python's own repr to be quick."""
    waiting: list[Any] = [value]
    while waiting and length >= 0:
        item = waiting.pop()
        if _is_container(item):
            length -= len(item)
            if length >= 0:
                waiting += itertools.chain(item, item.values() if isinstance(item, dict) else ())
        elif isinstance(item, str | bytes | bytearray):
            length -= len(item)
        elif type(item).__name__ == "ndarray":
            length -= min(item.size, 1000)  # numpy abbreviates a larger array itself.
    return length >= 0
