"""Runs a document's cells in the site's own Pyodide, so that the page is whole before Python loads."""

import contextlib
import json
import threading
import weakref
from typing import ClassVar

from posteriori.builder.bundle import Bundle
from posteriori.builder.cache import cached_file, digest
from posteriori.builder.document import Cell, Document
from posteriori.builder.errors import BuildError, say
from posteriori.builder.kernel_process import KernelProcess
from posteriori.builder.progress import report
from posteriori.builder.runtime.assemble import Runtime
from pycore.base.display import Output

CELL_SECONDS = 60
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

    def run(self, code: str, seconds: float = 120, /, **options: object) -> list[Output]:
        self._alive.add(self)
        try:
            return [] if self.abandoned.is_set() else super().run(code, seconds, **options)
        finally:
            if self.abandoned.is_set():
                raise Abandoned


def stored_outputs(document: Document, language: str, runtime: Runtime, bundle: Bundle) -> list[list[Output]]:
    """Each cell's outputs, then each inline expression's. Every document gets a new interpreter, as in the page."""
    wanted = [*document.cells, *(cell for _, cell in document.expressions)]
    cells = {cell.label: cell for cell in sorted(wanted, key=lambda cell: cell.line) if cell.is_run}
    outputs: dict[str, list[Output]] = {}

    def run() -> bytes:
        report(say("command.running", name=document.path.name, language=language))
        known = len(document.findings)
        # A cell that never ends takes the interpreter with it. The next one replays the cells that did end.
        while len(outputs) < len(cells):
            with Interpreter(runtime, bundle, language) as kernel:
                _run_until_one_is_lost(kernel, document, cells, outputs)
        if len(document.findings) > known:
            raise _Failed
        return json.dumps(outputs).encode()

    described = [(cell.label, cell.code, cell.may_fail, cell.options.get("fig-height")) for cell in cells.values()]
    key = digest(runtime.key, bundle.node_worker.read_bytes(), language, json.dumps(described))
    with contextlib.suppress(_Failed):
        outputs = json.loads(cached_file("outputs", key, run).read_bytes()) if cells else {}
    return [outputs.get(cell.label, []) for cell in wanted]


def _errors_in(outputs: list[Output]) -> list[Output]:
    """Those inside a control's outputs too."""
    return [each for outer in outputs for each in (outer, *outer.get("outputs", ())) if each["kind"] == "error"]


def _run_until_one_is_lost(
    kernel: KernelProcess, document: Document, cells: dict[str, Cell], outputs: dict[str, list[Output]]
) -> None:
    kernel.run("")  # Starting is not the first cell's time.
    for label, cell in list(cells.items()):
        seconds = cell.options.get("time-limit") or CELL_SECONDS
        try:
            outputs[label] = kernel.run(cell.code, seconds, label=label, figure_height=cell.options.get("fig-height"))
        except (TimeoutError, BuildError) as problem:
            stopped = say("lesson.stopped", label=cell.id, seconds=seconds)
            document.report("error", cell.line + 1, stopped if isinstance(problem, TimeoutError) else str(problem))
            del cells[label]
            outputs.pop(label, None)
            return
        for error in [] if cell.may_fail else _errors_in(outputs[label]):
            remedy = REMEDIES.get(error["message"].partition(":")[0])
            text = error["message"].strip() + (f" ({say(remedy)})" if remedy else "")
            document.report("error", cell.line + (error["line"] or 1), text)
