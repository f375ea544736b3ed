"""What is known about an error, and the form of a rule that recognises one."""

import contextlib
import linecache
import re
import traceback
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pycore.language import Catalogue

LONGEST_TEXT_READ = 500
MOST_NAMES_LISTED = 12
STRING_OR_COMMENT = re.compile(r"""'[^'\n]*'|"[^"\n]*"|#.*""")
DECIMAL_COMMA = r"(?<![\w.,])(?P<whole>\d+),(?P<decimals>\d+)(?![\w.]|,\d)"
PLAIN_SPEAKING = ("/pycore/", "/kernel/host/integers/")

say = Catalogue(Path(__file__).parent / "messages").say

Values = Mapping[str, object] | None


class Failure:
    def __init__(self, error: BaseException, is_students: Callable[[str], bool]) -> None:
        self.error: Any = error
        self.message = ""
        with contextlib.suppress(Exception):  # A student's own exception may not even print.
            self.message = str(error.msg if isinstance(error, SyntaxError) else error)[:LONGEST_TEXT_READ]
        summaries = traceback.extract_tb(error.__traceback__)
        own_at = max((at for at, it in enumerate(summaries) if is_students(it.filename)), default=-1)
        own = summaries[own_at] if own_at >= 0 else None
        # The calls below the student's last line.
        self.frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][own_at + 1 :]
        self.via = "\n".join(f"{it.filename}:{it.name}" for it in summaries[own_at + 1 :])
        # pycore's errors are already plain and in the page's language, and a student's own need no gloss.
        self.explains_itself = (summaries[-1].line or "").startswith("raise ") and (
            summaries[-1] is own or any(part in summaries[-1].filename for part in PLAIN_SPEAKING)
        )

        place = error if isinstance(error, SyntaxError) else own
        lines = linecache.getlines(place.filename or "") if place else []
        number = place.lineno if place and place.lineno and place.lineno <= len(lines) else None
        bare = [STRING_OR_COMMENT.sub("", line[:LONGEST_TEXT_READ]) for line in lines]
        self.cell, self.line = "".join(bare), bare[number - 1] if number else ""
        step = _marked(own, lines) if own and place is own else lines[number - 1] if number else ""
        self.step = step[:LONGEST_TEXT_READ]


def _marked(frame: traceback.FrameSummary, lines: list[str]) -> str:
    """The expression that a traceback underlines."""
    span = [line.encode() for line in lines[(frame.lineno or 1) - 1 : frame.end_lineno]]
    if span:
        span[-1] = span[-1][: frame.end_colno]
        span[0] = span[0][frame.colno :]
    return " ".join(b"".join(span).decode(errors="ignore").split())


class Rule(NamedTuple):
    """Patterns that must all match. Their named groups, and what `check` gives, fill in the message `key`."""

    key: str
    kind: type[BaseException] | tuple[type[BaseException], ...]
    message: str = ""
    line: str = ""  # The student's line, without its strings and comments.
    cell: str = ""  # All their lines, likewise.
    step: str = ""  # The expression that failed, as written. For a syntax error, its line.
    via: str = ""  # "file:function" of each call below the student's line.
    check: Callable[[Failure], Values] | None = None

    def fit(self, failure: Failure) -> Values:
        if not isinstance(failure.error, self.kind):
            return None
        values: dict[str, object] = {}
        for part in ("message", "line", "cell", "step", "via"):
            if not (found := re.search(getattr(self, part), getattr(failure, part))):
                return None
            values |= found.groupdict()
        more = self.check(failure) if self.check else {}
        return None if more is None else {**values, **more}


def looked_up(table: Mapping[str, object]) -> Callable[[Failure], Values]:
    """A check that the name which is missing is in `table`. It gives `name`, and the table's `instead`."""

    def check(failure: Failure) -> Values:
        name = getattr(failure.error, "name_from", None) or failure.error.name
        if name is None and (quoted := re.search(r"attribute '(\w+)'|^`np\.(\w+)`", failure.message)):
            name = quoted[1] or quoted[2]
        return {"name": name, "instead": table[name]} if name in table else None

    return check


def listed(names: Iterable[object]) -> str:
    first = [f"`{name!r}`" for name, _ in zip(names, range(MOST_NAMES_LISTED + 1), strict=False)]
    return ", ".join(first[:MOST_NAMES_LISTED]) + ("…" if first[MOST_NAMES_LISTED:] else "")
