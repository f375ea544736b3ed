"""One Python that runs a document's cells as the page would, but always with the same draws."""

import itertools
import json
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from posteriori.builder.course.downloads import Downloads
from posteriori.builder.document.chunks import Cell
from posteriori.builder.support.cache import digest
from posteriori.builder.toolchain.bundle import Bundle
from posteriori.builder.toolchain.kernel_process import KernelProcess
from posteriori.builder.toolchain.runtime.assemble import Runtime
from pycore.base.display import Output

CELL_SECONDS = 60


class Abandoned(Exception):
    """A newer save, or Ctrl+C, has made this build pointless."""


class CannotGoBack(Exception):
    """The cells have changed something that only a new Python undoes."""


class Interpreter(KernelProcess):
    """Another thread can end it, so that an endless cell does not hold up the save that mends it."""

    abandoned: ClassVar = threading.Event()
    _busy: ClassVar[set["Interpreter"]] = set()

    def __init__(self, runtime: Runtime, bundle: Bundle, language: str, downloads: Downloads) -> None:
        super().__init__(runtime, bundle, language)
        self._downloads = downloads
        self._steps: dict[str, tuple[list[Output], set[str]]] = {}  # By the key of the state that each leads to.
        self._urls: set[str] = set()

    @classmethod
    def abandon_all(cls) -> None:
        cls.abandoned.set()
        for interpreter in list(cls._busy):
            interpreter._process.kill()
            interpreter._process.wait()

    @classmethod
    def stop_if_abandoned(cls) -> None:
        if cls.abandoned.is_set():
            raise Abandoned

    def call(self, name: str, seconds: float = 120, /, **arguments: object) -> tuple[Any, list[Output]]:
        self._busy.add(self)
        try:
            return (None, []) if self.abandoned.is_set() else super().call(name, seconds, **arguments)
        finally:
            self._busy.discard(self)
            self.stop_if_abandoned()

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def copy_of(self, url: str) -> Path | None:
        self._urls.add(url)
        return self._downloads.copy_of(url)

    def steps(self, cells: list[Cell]) -> Iterator[tuple[list[Output], set[str]]]:
        """Each cell's outputs, and the files and URLs that it read. Cells that it has already run so are not rerun."""
        keys = list(itertools.accumulate(map(description, cells), digest, initial=""))
        done = len(list(itertools.takewhile(self._steps.__contains__, keys[1:])))
        if done < len(cells):
            # This also waits for Python to start, which is not the first cell's time.
            done = self.call("session.steps.resume", keys=keys[: done + 1], unwanted=[])[0]
        if done < 0:
            raise CannotGoBack
        for at, (cell, key) in enumerate(zip(cells, keys[1:], strict=True)):
            step = self._steps[key] if at < done else self._step(cell, key)
            if not error_in(cell, step[0]):  # Next time it may work, as when the network is back.
                self._steps[key] = step
            yield step

    def _step(self, cell: Cell, key: str) -> tuple[list[Output], set[str]]:
        self._urls = set()
        details = {"code": cell.code, "label": cell.label, "figure_height": cell.options.get("fig-height")}
        result, outputs = self.call(
            "session.steps.step", seconds_for(cell), seed=digest(cell.label), key=key, **details
        )
        return outputs, {*result["opened"], *self._urls}


def description(cell: Cell) -> str:
    """All of a cell that its outputs depend on."""
    return json.dumps([cell.label, cell.code, cell.options.get("fig-height")])


def error_in(cell: Cell, outputs: list[Output]) -> Output | None:
    """One that the author did not mean. It may be inside a control's outputs."""
    shown = [each for outer in outputs for each in (outer, *outer.get("outputs", ()))]
    return next((each for each in shown if each["kind"] == "error" and not cell.may_fail), None)


def seconds_for(cell: Cell) -> float:
    return cell.options.get("time-limit") or CELL_SECONDS
