"""`posteriori check`: all that is broken in a course, not just the first thing."""

import contextlib
from pathlib import Path
from typing import Any

from posteriori.builder.build import make_site
from posteriori.builder.course.folder import TAKEN_ADDRESSES, load_course
from posteriori.builder.document.parsing import Document
from posteriori.builder.render.exercise_pages import published_exercises
from posteriori.builder.render.links import report_broken_links
from posteriori.builder.render.site import Site
from posteriori.builder.support.errors import BuildError, Finding, say
from posteriori.builder.support.progress import report
from posteriori.builder.targets.pages.lessons import write_despite_errors
from posteriori.builder.toolchain.kernel_process import KernelProcess
from posteriori.exercises.compiler import Compiled, compile_file, exercise_files
from posteriori.exercises.errors import ExerciseError


def check(folder: Path) -> bool:
    site = Site(load_course(folder))
    exercises, findings = _compile_exercises(site)
    for language in site.course.languages:
        write_despite_errors(site, language)
    # A lesson's exercises all repeat the first error among the exercises.
    known = {str(each) for each in findings}
    findings += [each for each in _findings(site) if each.text not in known]
    if any(each.level == "error" for each in findings):
        # The site's own pages cannot be built now, so links to them get the benefit of the doubt.
        own = [f"{language}/{name}" for language in site.course.languages for name in TAKEN_ADDRESSES]
        site.files |= dict.fromkeys(["index.html", *own], folder)
    else:
        site = make_site(folder)
    findings += [each for each in _findings_with_links(site) if each.text not in known]
    findings += _run_solutions(site, exercises)

    unique = {str(finding): finding for finding in findings}.values()
    for finding in sorted(unique, key=lambda finding: finding.level != "note"):
        print(finding.labelled)
    count = sum(finding.level != "note" for finding in unique)
    cells = sum(cell.is_run for document in _documents(site) for cell in document.cells)
    print(
        say("command.problems", count=count) if count else say("command.sound", cells=cells, exercises=len(exercises))
    )
    return not count


def report_findings(site: Site) -> None:
    """After a build that worked: its broken links and its notes."""
    for line in dict.fromkeys(finding.labelled for finding in _findings_with_links(site)):
        report(line)


def _documents(site: Site) -> list[Document]:
    return [site.document(*name) for name in site.course.sources]


def _findings(site: Site) -> list[Finding]:
    return site.course.notes + [finding for document in _documents(site) for finding in document.findings]


def _findings_with_links(site: Site) -> list[Finding]:
    for document in _documents(site):
        report_broken_links(site, document)
    return _findings(site)


def _compile_exercises(site: Site) -> tuple[list[Compiled], list[Finding]]:
    exercises, findings = [], []
    for path in exercise_files(site.course.folder / "exercises"):
        try:
            exercises += compile_file(path, site.course.languages)
        except ExerciseError as problem:
            findings.append(Finding("error", str(problem.place), problem.message))
    try:
        published_exercises(site)  # Finds repeated ids and bad maths.
    except BuildError as problem:
        findings.append(Finding("error", "", str(problem)))
    return exercises, findings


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
        if not _is_accepted(value, accept):
            return say("lesson.solution_differs", call=call, value=str(value)[:80], expected=str(expected)[:80])
    return ""


def _is_accepted(value: Any, accept: Any) -> bool:
    match accept, value:
        case {"range": [low, high]}, int() | float():
            return bool(low <= value <= high)
        case {"entries": entries}, dict():
            return entries.keys() == value.keys() and all(_is_accepted(value[key], entries[key]) for key in value)
        case list(), list():
            return len(value) == len(accept) and all(map(_is_accepted, value, accept))
    return bool(value == accept)
