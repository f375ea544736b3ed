"""`posteriori check`: all that is broken in a course, not just the first thing."""

import contextlib
from pathlib import Path
from typing import Any

from posteriori.builder.build import run_course, write_pages
from posteriori.builder.course.folder import TAKEN_ADDRESSES, load_course
from posteriori.builder.document.parsing import Document
from posteriori.builder.render.cells.runner import Runner
from posteriori.builder.render.exercise_pages import published_exercises
from posteriori.builder.render.links import report_broken_links
from posteriori.builder.render.site import Site
from posteriori.builder.support.errors import BuildError, Finding, say
from posteriori.builder.support.progress import report
from posteriori.builder.targets.pages.lessons import write_despite_errors
from posteriori.builder.toolchain.kernel_process import KernelProcess
from posteriori.exercises.coding import accepts
from posteriori.exercises.compiler import Compiled


def check(folder: Path, download_again: bool = False) -> bool:
    site = run_course(load_course(folder), Runner(download_again))
    exercises = [each for each in site.exercises if not site.course.borrows(each.place.path)]
    findings = _write_pages(site) + _run_solutions(site, exercises)

    unique = _in_order(findings)
    for finding in unique:
        print(finding.labelled)
    count = sum(finding.level != "note" for finding in unique)
    cells = sum(cell.is_run for document in _documents(site) for cell in document.cells)
    print(
        say("command.problems", count=count) if count else say("command.sound", cells=cells, exercises=len(exercises))
    )
    return not count


def report_findings(site: Site) -> None:
    """After a build that worked: its broken links and its notes."""
    for finding in _in_order(_findings_with_links(site)):
        report(finding.labelled)


def _in_order(findings: list[Finding]) -> list[Finding]:
    """Each once, although a file may serve both languages."""
    return sorted({str(finding): finding for finding in findings}.values(), key=lambda finding: finding.order)


def _write_pages(site: Site) -> list[Finding]:
    try:
        return _findings_with_links(write_pages(site))
    except BuildError as problem:
        failure = Finding("error", "", str(problem))
    findings = [Finding("error", str(each.place), each.message) for each in site.exercise_errors]
    echo = ""
    try:
        published_exercises(site)  # Finds repeated ids and bad maths.
    except BuildError as problem:
        echo = str(problem)  # Each exercise in a lesson repeats it.
        findings = findings or [Finding("error", "", echo)]
    for language in site.course.languages:
        write_despite_errors(site, language)
    # The site's own pages cannot be built now, so links to them get the benefit of the doubt.
    own = [f"{language}/{name}" for language in site.course.languages for name in TAKEN_ADDRESSES]
    site.files |= dict.fromkeys(["index.html", *own], site.course.folder)
    findings += [each for each in _findings_with_links(site) if each.text != echo]
    return findings if any(each.level == "error" for each in findings) else [*findings, failure]


def _documents(site: Site) -> list[Document]:
    return [site.document(*name) for name in site.course.sources]


def _findings_with_links(site: Site) -> list[Finding]:
    for document in _documents(site):
        report_broken_links(site, document)
    return site.course.notes + [finding for document in _documents(site) for finding in document.findings]


def _run_solutions(site: Site, exercises: list[Compiled]) -> list[Finding]:
    """The build ran each solution on this computer. The browser has another Python, and other packages."""
    language = site.course.languages[0]
    waiting = [exercise for exercise in exercises if exercise.data[language]["kind"] == "code"]
    findings = []
    while waiting:
        with KernelProcess(site.runtime, site.bundle, language) as kernel, contextlib.suppress(TimeoutError):
            while waiting:
                exercise = waiting.pop(0)
                data = exercise.data[language]
                problem = say("lesson.solution_slow", seconds=data["seconds"])
                try:
                    problem = _solution_problem(kernel, data)
                finally:
                    if problem:
                        text = say("lesson.solution_fails", id=exercise.id, problem=problem)
                        findings.append(Finding("broken", str(exercise.place), text))
    return findings


def _solution_problem(kernel: KernelProcess, data: dict[str, Any]) -> str:
    kernel.call("grading.calls.import_libraries", code=data["source"])
    details = {"code": data["source"], "name": data["function"], "calls": data["calls"]}
    run, _ = kernel.call("grading.calls.call_function", data["seconds"], **details)
    if run["status"] != "returned":
        return str(run.get("error", run["status"]))
    right = data["variants"][0]["right"]
    for call, value, expected, accept in zip(
        data["calls"], run["values"], right["values"], right["accept"], strict=True
    ):
        if not accepts(accept, value):
            return say("lesson.solution_differs", call=call, value=str(value)[:80], expected=str(expected)[:80])
    return ""
