"""For `serve`: the lesson on show keeps its Python, so that a save reruns only from the cell that changed."""

import contextlib

from posteriori.builder.render.cells.interpreter import CannotGoBack, Interpreter
from posteriori.builder.render.cells.run import Run, run_until_one_is_lost
from posteriori.builder.render.cells.runner import Job, Runner
from posteriori.builder.render.site import Site


class Rehearsal(Runner):
    """Its runs stay out of the cache, since what a site publishes must come from a new Python."""

    def __init__(self) -> None:
        super().__init__()
        self._runs: dict[str, Run] = {}
        self._kernel: Interpreter | None = None
        self._rehearsed: Job | None = None

    def run_all(self, site: Site) -> None:
        super().run_all(site)
        wanted = set(map(_key, self.jobs))
        self._runs = {key: run for key, run in self._runs.items() if key in wanted}

    def run(self, job: Job) -> Run:
        if _key(job) in self._runs:
            return self._runs[_key(job)]
        if kernel := self._kernel_for(job):
            with contextlib.suppress(CannotGoBack):
                job.announce()
                run = run_until_one_is_lost(job.cells, kernel)
                if not run.has_failed(job.cells):
                    self._runs[_key(job)] = run
                return run
            self.close()
        return super().run(job)

    def get_ready(self, page: str) -> None:
        """Runs the lesson at this address, such as "en/lessons/grid/", ahead of its first edit."""
        job = next((job for job in self.jobs if job.page == page), None)
        if job and job is not self._rehearsed and not self._kernel_for(job):
            self.close()
            self._kernel, self._rehearsed = self.start(job, job.language), job
            run_until_one_is_lost(job.cells, self._kernel)

    def close(self) -> None:
        if self._kernel:
            self._kernel.__exit__()
        self._kernel = None

    def _kernel_for(self, job: Job) -> Interpreter | None:
        is_same = self._rehearsed and (self._rehearsed.page, self._rehearsed.runtime.key) == (job.page, job.runtime.key)
        return self._kernel if is_same and self._kernel and not self._kernel.has_ended() else None


def _key(job: Job) -> str:
    return job.key + job.runtime.key
