"""One line that shows how far a long run has come, and is wiped at its end."""

from __future__ import annotations

import sys
import time

from pycore.models import say

PATIENCE = 1.0  # Seconds before the line first appears.
PERIOD = 0.25


def is_watched() -> bool:
    """Whether printing goes to a page, a notebook or a terminal. In a file or a pipe, the line could not be wiped."""
    return sys.platform == "emscripten" or "ipykernel" in sys.modules or sys.stdout.isatty()


class Progress:
    def __init__(self) -> None:
        self._due = time.monotonic() + PATIENCE if is_watched() else float("inf")
        self._width = 0

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            print("\r" + " " * self._width, end="\r\x1b[K", flush=True)  # Notebooks need the spaces.

    def show(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            line = say(f"progress.{stage}", done=done, total=total)
            self._width, self._due = max(self._width, len(line)), time.monotonic() + PERIOD
            print("\r" + line.ljust(self._width), end="", flush=True)
