"""Runs a document's cells in the site's own Pyodide, so that the page is whole before Python loads."""

import builtins
import contextlib
import json
import threading
import weakref
from collections.abc import Iterator
from typing import Any, ClassVar

from posteriori.builder.document.parsing import Cell, Document
from posteriori.builder.support.cache import cached_file, digest
from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.support.progress import report
from posteriori.builder.toolchain.bundle import Bundle
from posteriori.builder.toolchain.kernel_process import KernelProcess
from posteriori.builder.toolchain.runtime.assemble import Runtime
from pycore.base.display import Output

CELL_SECONDS = 60
BUILT_IN_NAMES = {*vars(builtins), "display"}
# For code that worked on the author's own computer.
REMEDIES = {
    "ModuleNotFoundError": "lesson.add_package",
    "FileNotFoundError": "lesson.add_data",
    "EOFError": "lesson.no_input",
}


class _Failed(Exception):
    """Keeps a run with a broken cell out of the cache."""


class Abandoned(Exception):
    """A newer save has made this build pointless."""


class Interpreter(KernelProcess):
    """One that `serve` can end from another thread, so that an endless cell does not hold up the save that mends it."""

    abandoned: ClassVar = threading.Event()
    _alive: ClassVar[weakref.WeakSet["Interpreter"]] = weakref.WeakSet()

    @classmethod
    def abandon_all(cls) -> None:
        cls.abandoned.set()
        for interpreter in list(cls._alive):
            interpreter._process.kill()

    def call(self, name: str, seconds: float = 120, /, **arguments: object) -> tuple[Any, list[Output]]:
        self._alive.add(self)
        try:
            return (None, []) if self.abandoned.is_set() else super().call(name, seconds, **arguments)
        finally:
            if self.abandoned.is_set():
                raise Abandoned

    def step(self, cell: Cell) -> list[Output]:
        """Runs the cell as the page would, but always with the same draws."""
        details = {"code": cell.code, "label": cell.label, "figure_height": cell.options.get("fig-height")}
        seed = digest(cell.label)
        return self.call("session.steps.step", _seconds_for(cell), seed=seed, key=seed, **details)[1]


def stored_outputs(document: Document, language: str, runtime: Runtime, bundle: Bundle) -> list[list[Output]]:
    """Each cell's outputs, then each inline expression's. Every document gets a new interpreter, as in the page.

    It also sets each cell's `stands_alone`.
    """
    wanted = [*document.cells, *(cell for _, cell in document.expressions)]
    cells = {cell.label: cell for cell in sorted(wanted, key=lambda cell: cell.line) if cell.is_run}
    outputs: dict[str, list[Output]] = {}
    alone: list[str] = []

    def run() -> bytes:
        report(say("command.running", name=document.path.name, language=language))
        known = len(document.findings)
        # A cell that never ends takes the interpreter with it. The next one replays the cells that did end.
        while len(outputs) < len(cells):
            with Interpreter(runtime, bundle, language) as kernel:
                _run_until_one_is_lost(kernel, document, cells, outputs)
                if len(document.findings) == known:
                    alone.extend(_standing_alone(kernel, document.cells, outputs))
        if len(document.findings) > known:
            raise _Failed
        return json.dumps([outputs, alone]).encode()

    described = [(cell.label, cell.code, cell.may_fail, cell.options.get("fig-height")) for cell in cells.values()]
    key = digest(runtime.key, bundle.node_worker.read_bytes(), language, json.dumps(described))
    with contextlib.suppress(_Failed):
        outputs, alone = json.loads(cached_file("outputs", key, run).read_bytes()) if cells else ({}, [])
    for cell in document.cells:
        cell.stands_alone = cell.label in alone
    return [outputs.get(cell.label, []) for cell in wanted]


def _seconds_for(cell: Cell) -> float:
    return cell.options.get("time-limit") or CELL_SECONDS


def _standing_alone(kernel: Interpreter, cells: list[Cell], outputs: dict[str, list[Output]]) -> Iterator[str]:
    """The labels of those that use no name from above, and that show the same in a new Python."""
    if kernel.call("session.files.written")[0]:
        return  # Any cell may read what another has written.
    from_above: set[str] = set()
    for cell in [each for each in cells if each.is_run]:
        defined, needed = cell.names()
        is_first, is_candidate = cell is cells[0], needed <= BUILT_IN_NAMES - from_above
        from_above |= defined
        if is_first:
            yield cell.label
        elif is_candidate and kernel.call("session.steps.resume", keys=[""], unwanted=[])[0] == 0:
            try:
                if kernel.step(cell) == outputs[cell.label]:
                    yield cell.label
            except (TimeoutError, BuildError):
                return


def _errors_in(outputs: list[Output]) -> list[Output]:
    """Those inside a control's outputs too."""
    return [each for outer in outputs for each in (outer, *outer.get("outputs", ())) if each["kind"] == "error"]


def _run_until_one_is_lost(
    kernel: Interpreter, document: Document, cells: dict[str, Cell], outputs: dict[str, list[Output]]
) -> None:
    kernel.call("session.steps.resume", keys=[""], unwanted=[])  # Starting is not the first cell's time.
    for label, cell in list(cells.items()):
        try:
            outputs[label] = kernel.step(cell)
        except (TimeoutError, BuildError) as problem:
            stopped = say("lesson.stopped", label=cell.id, seconds=_seconds_for(cell))
            document.report("error", cell.line + 1, stopped if isinstance(problem, TimeoutError) else str(problem))
            del cells[label]
            outputs.pop(label, None)
            return
        for error in [] if cell.may_fail else _errors_in(outputs[label]):
            remedy = REMEDIES.get(error["message"].partition(":")[0])
            text = error["message"].strip() + (f" ({say(remedy)})" if remedy else "")
            document.report("error", cell.line + (error["line"] or 1), text)
