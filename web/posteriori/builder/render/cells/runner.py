"""Runs a course's documents, several at once, and only those that a change has touched."""

import functools
import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from posteriori.builder.course.data_files import DataFile, files_needed
from posteriori.builder.course.downloads import Downloads
from posteriori.builder.course.folder import Course
from posteriori.builder.document.chunks import Cell
from posteriori.builder.document.parsing import Document
from posteriori.builder.render.cells.failures import causes, failures
from posteriori.builder.render.cells.interpreter import Interpreter, description
from posteriori.builder.render.cells.run import Run, run_cells
from posteriori.builder.render.site import Site
from posteriori.builder.support.cache import cached_by_inputs, digest, digest_files
from posteriori.builder.support.errors import say
from posteriori.builder.support.progress import report
from posteriori.builder.toolchain.bundle import Bundle
from posteriori.builder.toolchain.runtime.assemble import Runtime
from posteriori.kernel.host.download_names import name_of_copy
from pycore.language import get_language

AT_ONCE = min(os.cpu_count() or 1, 6)  # Each Python takes about 300 MB.
URL = re.compile(r"(?i)https?://")
# Code like this can depend on a file that it neither names nor opens.
LOOKS_AROUND = re.compile(r"listdir|scandir|glob\b|iterdir|\bwalk\(|sqlite|getsize|FileNotFoundError")


@dataclass(frozen=True)
class Job:
    """A document to run, and the Python to run it in."""

    document: Document
    language: str
    page: str  # Its address from the site's root.
    runtime: Runtime
    bundle: Bundle
    data: list[DataFile]

    @functools.cached_property
    def cells(self) -> list[Cell]:
        wanted = [*self.document.cells, *(cell for _, cell in self.document.expressions)]
        return sorted((cell for cell in wanted if cell.is_run), key=lambda cell: cell.line)

    @functools.cached_property
    def key(self) -> str:
        """Of the course's data, it covers only what the code shows that it needs. A run tells the rest."""
        code = "\n".join(cell.code for cell in self.cells)
        needed = files_needed(self.data, code)
        code += "".join(each.content.decode(errors="replace") for each in needed if each.name.endswith(".py"))
        files = [f"{each.name} {each.version}" for each in (self.data if LOOKS_AROUND.search(code) else needed)]
        packs = self.runtime.packs.items()
        python = [pack.folder.name for name, pack in packs if not name.startswith(("data.", "posteriori.index"))]
        cells = [f"{description(cell)} {cell.may_fail}" for cell in self.cells]
        return digest(*python, _version_of_tools(self.bundle.node_worker), self.language, *cells, *files)

    def announce(self) -> None:
        report(say("command.running", name=self.document.path.name, language=self.language))


@functools.cache
def _version_of_tools(worker: Path) -> str:
    return digest_files([worker, *(Path(__file__).with_name(name) for name in ("interpreter.py", "run.py"))])


def _jobs(site: Site) -> Iterator[Job]:
    """From the last lesson, which tends to take longest. Each is parsed while those before it run."""
    for path, name in reversed(site.course.addresses().items()):
        for language in site.course.languages:
            page = f"{language}/{path}"
            yield Job(site.document(*name, language), language, page, site.runtime, site.bundle, site.course.data)


class _Failed(Exception):
    """Keeps a run with a broken cell out of the cache."""

    def __init__(self, run: Run) -> None:
        self.run = run


class Runner:
    def __init__(self, download_again: bool = False) -> None:
        self.downloads = Downloads(download_again)
        self.jobs: list[Job] = []  # Of the latest build.

    def run_all(self, site: Site) -> None:
        """Fills `site.outputs`, and reports each failure in its document. The site gains what the cells downloaded."""
        self.downloads.forget_failures()
        with ThreadPoolExecutor(AT_ONCE) as pool:
            try:
                started = [(job, pool.submit(self._run_and_report, job, site.course)) for job in _jobs(site)]
                self.jobs, runs = [job for job, _ in started], [run.result() for _, run in started]
            except KeyboardInterrupt:
                Interpreter.abandon_all()
                raise
        copies = {}
        for job, run in zip(self.jobs, runs, strict=True):
            site.outputs[job.document.path, job.language] = run.outputs
            for cell in job.document.cells:
                cell.stands_alone = cell.label in run.alone
            for url in sorted(filter(URL.match, run.inputs)):
                if copy := self.downloads.copy_of(url):
                    copies[url] = DataFile(name_of_copy(url), copy.read_bytes(), credit=url)
                if url in self.downloads.problems and not run.has_failed(job.cells):
                    job.document.report("note", 1, self.downloads.problems[url])
        if copies:
            site.use_data([*site.course.data, *copies.values()])

    def run(self, job: Job) -> Run:
        """Every document gets a new interpreter, as in the page."""

        def run_anew() -> tuple[Run, set[str]]:
            job.announce()
            run = run_cells(job.cells, lambda: self.start(job, job.language))
            if run.has_failed(job.cells):
                raise _Failed(run)
            return run, run.inputs

        def version(name: str) -> str:
            if URL.match(name):
                return digest(copy.read_bytes()) if (copy := self.downloads.copy_of(name)) else ""
            return next((each.version for each in job.data if each.name == name), "")

        try:
            return cached_by_inputs("runs", job.key, run_anew, version)
        except _Failed as failed:
            return failed.run

    def start(self, job: Job, language: str) -> Interpreter:
        return Interpreter(job.runtime, job.bundle, language, self.downloads)

    def _run_and_report(self, job: Job, course: Course) -> Run:
        run = self.run(job) if job.cells else Run()
        found = causes(failures(job.cells, run))
        ended = [cell for cell in job.cells if cell.label not in run.lost]
        if job.language != get_language() and any(each.cell in ended for each in found):
            # pycore's errors are in the language of the page, and the author has asked for another.
            again = failures(ended, run_cells(ended, lambda: self.start(job, get_language())))
            translated = {(each.cell.label, each.line): each.message for each in again}
            for each in found:
                each.message = translated.get((each.cell.label, each.line), each.message)
        for each in found:
            job.document.report("error", each.cell.line + each.line, each.explained(course))
        return run
