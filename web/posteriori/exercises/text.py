"""An exercise's Markdown, and the <<values>> in it.

A text is compiled once, with a long number (a slot) where each value goes. Markdown and KaTeX pass digits through
untouched, so it is also rendered once, and a variant is only a short list of values to put in the slots.
"""

import ast
import inspect
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Real
from pathlib import Path
from types import CodeType
from typing import Any

from posteriori.exercises.errors import ExerciseError, Place, authors_place, raised
from posteriori.exercises.ranges import Range

_VALUE = re.compile(r"<<(?!<)(.+?)(?::(%?)(\d*))?>>")
_CODE_OR_MATHS = re.compile(
    r"(```.*?```|`[^`]*`|(?<!\\)\$\$.*?\$\$|(?<![\\\d])\$(?=\S)[^$]*(?<=[^\s\\])\$(?!\d|<<))", re.DOTALL
)
_SLOT = re.compile(r"97531(\d{3})86420")
_ESCAPED_BY_PYTHON = re.compile(r"[\a\b\f\r\v]|(?<![\n\t])\t")  # A tab that starts a line is indentation.
# Without its `r`, a string has a line break or a tab where one of these commands began.
_LIKE_WHITE_SPACE = re.compile(
    r"\\(t[a-z]+|n(?:e|eq|eg|u|i|ot|otin|abla|mid|less|gtr|[lg]eq|sim|cong|exists|su[bp]seteq|olimits|ew[a-z]+"
    r"|(?:[Ll]eft|[Rr]ight)+arrow))(?![a-z])"
)


@dataclass(frozen=True, kw_only=True)
class Text:
    """The same Markdown in each language."""

    en: str = ""
    pt: str = ""
    place: Place = field(init=False, compare=False, default_factory=authors_place)

    def spoken_in(self, language: str) -> str:
        return self.pt if language == "pt-BR" else self.en


Wording = Text | str


def refuse_escaped_commands(source: str, path: Path) -> None:
    r"""Once "$p \neq q$" is a string, it cannot be told from maths on two lines. Its source can."""
    for node in ast.walk(ast.parse(source, path)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and "$" in node.value:
            as_typed = node.value.replace("\\", "/").replace("\n", r"\n").replace("\t", r"\t")
            maths = " ".join(part for part in _CODE_OR_MATHS.findall(as_typed) if part[0] == "$")
            for command in _LIKE_WHITE_SPACE.finditer(maths):
                if command[0] in (ast.get_source_segment(source, node) or ""):
                    raise ExerciseError(Place(path, node.lineno), "not_raw", near=command[0])


def slot(index: int) -> str:
    return f"97531{index:03}86420"


def fill(text: str, values: Sequence[str]) -> str:
    """A compiled text, or its HTML, with one variant's values in its slots."""
    return _SLOT.sub(lambda found: values[int(found[1])], text)


def write_number(value: float, language: str, digits: int | None = None) -> str:
    """Short numbers in full and others to 4 significant digits, never with an exponent.

    >>> write_number(21 / 62, "pt-BR"), write_number(0.10425, "en"), write_number(20_000, "pt-BR")
    ('0,3387', '0.10425', '20.000')
    """
    return _written(_rounded(value, digits), language, grouped_from=10_000)


def _rounded(value: float, digits: int | None) -> Decimal:
    if digits is None:
        digits = 7 if f"{value:.7g}" == f"{value:.12g}" else 4
    digits = max(digits, len(f"{abs(value):.0f}"))
    return Decimal(f"{value:.{digits}g}")


def _written(number: Decimal, language: str, grouped_from: int) -> str:
    text = f"{number:,f}" if abs(number) >= grouped_from else f"{number:f}"
    return text.translate(str.maketrans(".,", ",.")) if language == "pt-BR" else text


@dataclass(frozen=True)
class _Value:
    expression: CodeType
    percent: bool
    digits: int | None
    in_code: bool
    place: Place

    def write(self, figures: Mapping[str, Any], language: str, answers: Sequence[Range]) -> str:
        try:
            value = eval(self.expression, dict(figures))
        except NameError as error:
            raise ExerciseError(
                self.place, "unknown_value", name=error.name, known=", ".join(figures) or "—"
            ) from error
        except Exception as error:
            raise raised(error, self.place) from error
        if isinstance(value, Text):
            return value.spoken_in(language)
        if self.in_code:
            return repr(value)
        return self._write_plain(value, language, answers)

    def _write_plain(self, value: Any, language: str, answers: Sequence[Range]) -> str:
        if isinstance(value, list | tuple):
            items = [self._write_plain(item, language, answers) for item in value]
            return ("; " if language == "pt-BR" else ", ").join(items)
        if not isinstance(value, Real):
            return str(value)
        number, scale, sign = float(value), 100 if self.percent else 1, "%" if self.percent else ""
        same = [answer for answer in answers if number in answer and math.isclose(number, answer.value)]
        if not same:
            return write_number(number * scale, language, self.digits) + sign
        # An answer gets as many digits as its marking needs, and no lone thousands mark, which reads two ways.
        for digits in [self.digits, *range((self.digits or 4) + 1, 18)]:
            rounded = _rounded(number * scale, digits)
            if all(float(rounded) / scale in answer for answer in same):
                return _written(rounded, language, grouped_from=1_000_000) + sign
        raise ExerciseError(self.place, "answer_not_accepted", value=number)


class Writer:
    """Compiles one exercise's texts in one language, and then writes each variant's values for their slots."""

    def __init__(self, language: str, languages: Sequence[str], place: Place) -> None:
        self.language = language
        self._needs_translation = len(languages) > 1
        self._place = place
        self._indexes: dict[tuple[str, bool], int] = {}
        self._values: list[_Value] = []
        self._in_solution: set[int] = set()

    def markdown(self, wording: Wording) -> str:
        place = wording.place if isinstance(wording, Text) else self._place
        source = self._choose(wording, place)
        if escape := _ESCAPED_BY_PYTHON.search(source):
            raise ExerciseError(place, "not_raw", near=repr(source[escape.start() :][:12]))
        parts = _CODE_OR_MATHS.split(inspect.cleandoc(source))
        if isinstance(wording, str) and self._needs_translation and _has_words(parts[::2]):
            raise ExerciseError(place, "one_language", text=source.strip()[:40])
        return "".join(self._mark_slots(part, part[0] if index % 2 else "", place) for index, part in enumerate(parts))

    def code(self, wording: Wording) -> str:
        return inspect.cleandoc("\n" + self._choose(wording, self._place))

    def solution(self, wording: Wording) -> str:
        text = self.markdown(wording)
        self._in_solution = {int(index) for index in _SLOT.findall(text)}
        return text

    def values(self, figures: Mapping[str, Any], answers: Sequence[Range] = ()) -> list[str]:
        """Where the solution prints one of `answers`, what it prints is checked to lie in that range."""
        return [
            value.write(figures, self.language, answers if index in self._in_solution else ())
            for index, value in enumerate(self._values)
        ]

    def _choose(self, wording: object, place: Place) -> str:
        if isinstance(wording, str):
            return wording
        if not isinstance(wording, Text):
            raise ExerciseError(place, "not_text", value=repr(wording)[:40])
        if not wording.spoken_in(self.language).strip():
            raise ExerciseError(wording.place, "missing_translation", language=self.language[:2])
        return wording.spoken_in(self.language)

    def _mark_slots(self, part: str, fence: str, place: Place) -> str:
        def mark(value: re.Match[str]) -> str:
            key = (value[0], fence == "`")
            if key not in self._indexes:
                try:
                    expression = compile(value[1].strip(), "<value>", "eval")
                except SyntaxError as error:
                    raise ExerciseError(place, "bad_value", value=value[0]) from error
                self._indexes[key] = len(self._values)
                self._values.append(_Value(expression, bool(value[2]), int(value[3] or 0) or None, key[1], place))
            digits = slot(self._indexes[key])
            return f"{{{digits}}}" if fence == "$" else digits

        return _VALUE.sub(mark, part)


def _has_words(prose: Sequence[str]) -> bool:
    return any(re.search(r"[^\W\d_]{2}", _VALUE.sub("", part)) for part in prose)
