"""Tells an author why cells failed: each cause once, with its remedy, and not the failures that follow from it."""

import ast
import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from posteriori.builder.course.files import files_in
from posteriori.builder.course.folder import Course
from posteriori.builder.course.settings import why_not_in_browsers
from posteriori.builder.document.chunks import Cell
from posteriori.builder.render.cells.interpreter import error_in
from posteriori.builder.render.cells.run import Run
from posteriori.builder.support.errors import say
from posteriori.builder.toolchain.runtime.wheels import pinned_wheels
from posteriori.kernel.session.magics import as_plain_python

ANY_NAME = "*"
MISSING_NAME = re.compile(r"NameError: name '(\w+)'")
MISSING_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w+)(\.[\w.]+)?")
MISSING_FILE = re.compile(r"FileNotFoundError: (?:.*?['\"`“]([^'\"`”]+)['\"`”]|(\S+) not found)?")


@dataclass
class Failure:
    cell: Cell
    line: int  # In the cell.
    message: str
    echoes: int = 0

    def explained(self, course: Course) -> str:
        remedy = _remedy(self.message, course)
        echoes = " " + say("cells.echoes", count=self.echoes) if self.echoes else ""
        return self.message + (f" ({remedy})" if remedy else "") + echoes


def failures(cells: list[Cell], run: Run) -> list[Failure]:
    found = []
    for cell in cells:
        if cell.label in run.lost:
            found.append(Failure(cell, 1, run.lost[cell.label]))
        elif error := error_in(cell, run.outputs.get(cell.label, [])):
            found.append(Failure(cell, error["line"] or 1, error["message"].strip()))
    return found


def causes(every: list[Failure]) -> list[Failure]:
    found: list[Failure] = []
    earlier: list[tuple[Failure, set[str], Failure]] = []  # Each failure, the names that it left unset, and its cause.
    for failure in every:
        cause = next((cause for other, unset, cause in earlier if _follows_from(failure, other, unset)), failure)
        earlier.append((failure, _names_left_unset(failure), cause))
        if cause is failure:
            found.append(failure)
        else:
            cause.echoes += 1
    return found


def _follows_from(failure: Failure, other: Failure, unset: set[str]) -> bool:
    if missing := MISSING_NAME.match(failure.message):
        return missing[1] in unset or ANY_NAME in unset or failure.message == other.message
    if name := _missing_file(failure.message):
        # The other cell was to download it, or write it.
        return failure.message == other.message or bool(re.search(rf"[/'\"]{re.escape(name)}['\"?]", other.cell.code))
    line = "".join(failure.cell.code.split("\n")[failure.line - 1 : failure.line])
    return "SyntaxError" not in failure.message and not unset.isdisjoint(re.findall(r"(?<![\w.])\w+", line))


def _names_left_unset(failure: Failure) -> set[str]:
    try:
        statements = ast.parse(as_plain_python(failure.cell.code)).body
    except (SyntaxError, ValueError):
        return set(re.findall(r"\w+", failure.cell.code))
    not_run = "\n".join(ast.unparse(each) for each in statements if (each.end_lineno or 0) >= failure.line)
    return Cell("", "", not_run).names()[0] | ({ANY_NAME} if "import *" in not_run else set())


def _missing_file(message: str) -> str:
    if found := MISSING_MODULE.match(message):
        return f"{found[1]}.py"
    found = MISSING_FILE.match(message)
    return PurePosixPath((found[1] or found[2] or "").replace("\\", "/")).name if found else ""


def _remedy(message: str, course: Course) -> str:
    """For code that worked on the author's own computer."""
    name = _missing_file(message)
    if known := next((each.name for each in course.data if PurePosixPath(each.name).name == name), None):
        return say("cells.by_name", name=known)
    if name and (path := next((each for each in files_in(course.folder) if each.name == name), None)):
        return say("cells.list_file", path=path.relative_to(course.folder).as_posix(), name=name)
    if found := MISSING_MODULE.match(message):
        if found[2]:  # Python names the first part that is missing, so the package itself is there.
            return say("cells.no_such_part", name=found[1], part=found[2][1:])
        package = next((name for name, entry in pinned_wheels().items() if found[1] in entry.get("imports", ())), "")
        listing = say("cells.list_package", name=package) if package else say("cells.pin_package", name=found[1])
        return why_not_in_browsers(found[1]) or listing
    if MISSING_FILE.match(message):
        return say("cells.add_data")
    return say("cells.no_input") if message.startswith("EOFError") else ""
