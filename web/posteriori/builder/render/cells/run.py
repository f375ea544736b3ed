"""One run of a document's cells, from the first to the last, whatever goes wrong on the way."""

import builtins
import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from posteriori.builder.document.chunks import Cell
from posteriori.builder.render.cells.interpreter import CannotGoBack, Interpreter, error_in, seconds_for
from posteriori.builder.support.errors import BuildError, say
from pycore.base.display import Output

BUILT_IN_NAMES = {*vars(builtins), "display"}


@dataclass
class Run:
    """Cells are named by their labels."""

    outputs: dict[str, list[Output]] = field(default_factory=dict)
    alone: set[str] = field(default_factory=set)  # The cells that need no other.
    inputs: set[str] = field(default_factory=set)  # The files and URLs that the cells read.
    lost: dict[str, str] = field(default_factory=dict)  # Why each of these never ended.

    def has_failed(self, cells: list[Cell]) -> bool:
        return bool(self.lost) or any(error_in(cell, self.outputs[cell.label]) for cell in cells)


def run_cells(cells: list[Cell], start: Callable[[], Interpreter]) -> Run:
    """A cell that never ends takes its interpreter with it. The next one replays the cells that did end."""
    lost: dict[str, str] = {}
    while True:
        with start() as kernel:
            run = run_until_one_is_lost([cell for cell in cells if cell.label not in lost], kernel)
        if not run.lost:
            run.lost = lost
            return run
        lost |= run.lost


def run_until_one_is_lost(cells: list[Cell], kernel: Interpreter) -> Run:
    run = Run()
    try:
        for cell, (outputs, inputs) in zip(cells, kernel.steps(cells), strict=True):
            run.outputs[cell.label] = outputs
            run.inputs |= inputs
    except (TimeoutError, BuildError) as problem:
        cell = cells[len(run.outputs)]
        stopped = say("lesson.stopped", label=cell.id, seconds=seconds_for(cell))
        run.lost[cell.label] = stopped if isinstance(problem, TimeoutError) else str(problem)
    if cells and not run.has_failed(cells):
        with contextlib.suppress(TimeoutError, BuildError, CannotGoBack):
            run.alone.update(_standing_alone(cells, run, kernel))
    return run


def _standing_alone(cells: list[Cell], run: Run, kernel: Interpreter) -> Iterator[str]:
    """The labels of those that use no name from above, and that show the same in a new Python."""
    if kernel.call("session.files.written")[0]:
        return  # Any cell may read what another has written.
    from_above: set[str] = set()
    for cell in cells:
        defined, needed = cell.names()
        if cell is cells[0] or (
            needed <= BUILT_IN_NAMES - from_above and next(kernel.steps([cell]))[0] == run.outputs[cell.label]
        ):
            yield cell.label
        from_above |= defined
