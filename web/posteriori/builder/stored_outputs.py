"""Runs a document's cells in the site's own Pyodide, so that the page is whole before Python loads."""

import json

from posteriori.builder.bundle import Bundle
from posteriori.builder.cache import cached_file, digest
from posteriori.builder.document import Cell, Document
from posteriori.builder.errors import BuildError
from posteriori.builder.kernel_process import KernelProcess
from posteriori.builder.progress import report
from posteriori.builder.runtime.assemble import Runtime
from pycore.display import Output

CELL_SECONDS = 60


def stored_outputs(document: Document, language: str, runtime: Runtime, bundle: Bundle) -> list[list[Output]]:
    """Each cell's outputs. Every document gets a new interpreter, as it does in the page."""
    if not any(cell.is_run for cell in document.cells):
        return [[] for _ in document.cells]

    def run() -> bytes:
        report(f"Running {document.path.name} ({language}) ...")
        with KernelProcess(runtime, bundle, language) as kernel:
            return json.dumps([_run_cell(kernel, document, cell) for cell in document.cells]).encode()

    cells = json.dumps([(cell.code, cell.options) for cell in document.cells], default=str)
    key = digest(runtime.key, bundle.node_worker.read_bytes(), language, cells)
    outputs: list[list[Output]] = json.loads(cached_file("outputs", key, run).read_bytes())
    return outputs


def _run_cell(kernel: KernelProcess, document: Document, cell: Cell) -> list[Output]:
    if not cell.is_run:
        return []
    try:
        outputs = kernel.run(cell.code, CELL_SECONDS, label=cell.label, figure_height=cell.options.get("fig-height"))
    except TimeoutError:
        raise BuildError(f"{document.path}:{cell.line}: this cell was stopped after {CELL_SECONDS} s.") from None
    for output in (each for outer in outputs for each in (outer, *outer.get("outputs", ()))):
        if output["kind"] == "error" and not cell.may_fail:
            raise BuildError(f"{document.path}:{cell.line + (output['line'] or 0)}: {output['message']}")
    return outputs
