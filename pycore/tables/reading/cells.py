"""What a single cell looks like, and the column of cells that the later steps work on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from pycore.language import shortened

Kind = Literal["missing", "number", "date", "text"]

# What agencies, spreadsheets and programs write where a number is absent.
MISSING = (
    r"(?i:n[./]?[ad]\.?|nan|null|none|s/[id]|x|\?|-{1,3}|[–—…]|\.{1,4}|<na>"
    r"|#(?:n/[ad]|div/0!|valu?[eo]r?!|ref!|n[uú]m!|n[ao]me\?|nul[lo]!))"
)
CURRENCY = r"(?:R\$|US\$|[$€£])"
UNIT = r"(?:%|[kmµ]?g|[kcm]?m[²³23]?|m?[lL]|[°º] ?[CF]|h|min|m?s|km/h|m/s|ha|anos|dias|meses|years|days|months)"
UNIT_CELL = rf"{UNIT}|{CURRENCY}|[(\[]\D*[)\]]"
_NUMBER = rf"[-+−(]? ?{CURRENCY}? *[-+−]?[.,]?\d[\d., ]*(?:[eE][-+]?\d+)? ?(?:{UNIT}|{CURRENCY})?[-)]?"
_DATE = r"\d{1,4}([-/.])(?:\d\d?|[^\W\d]{3})\1\d{1,4}(?:[ T].*)?"
SAMPLE = 200


def kind_of(cell: str) -> Kind:
    if not cell or re.fullmatch(MISSING, cell):
        return "missing"
    if re.fullmatch(_DATE, cell):
        return "date"
    return "number" if len(cell) < 100 and re.fullmatch(_NUMBER, cell) else "text"


def quoted(text: str) -> str:
    return repr(shortened(text, 60))


def listed(items: Sequence[object], most: int = 6) -> str:
    return ", ".join(map(str, items[:most])) + (f"… ({len(items)})" if len(items) > most else "")


@dataclass(frozen=True)
class Column:
    """`text` is every cell between NULs, so that one regular expression checks or changes them all.

    That is many times quicker and smaller than a string per cell. `lines` holds each cell's line in the file.
    """

    name: str
    text: str
    lines: Sequence[int]

    def cells(self) -> list[str]:
        return self.text[1:-1].split("\0")

    def sample(self) -> list[str]:
        """The first cells that hold something."""
        return [match[1] for match in islice(re.finditer(rf"\0(?!{MISSING}\0)([^\0]+)", self.text), SAMPLE)]

    def with_cells(self, cells: Iterable[str]) -> "Column":
        return replace(self, text="\0" + "\0".join(cells) + "\0")

    def replacing(self, pattern: str, cell: str) -> "Column":
        """Each cell that matches `pattern` becomes `cell`, which may use the pattern's groups."""
        return replace(self, text=re.sub(rf"\0(?:{pattern})(?=\0)", "\0" + cell, self.text))

    def matching(self, pattern: str) -> list[str]:
        return re.findall(rf"\0({pattern})(?=\0)", self.text)

    def first_unlike(self, pattern: str) -> int | None:
        """The row of the first cell that is neither empty nor a match of `pattern`."""
        match = re.search(rf"\0(?!(?:{pattern})\0|\0|\Z)", self.text)
        return self.text.count("\0", 0, match.start()) if match else None

    def describe(self, row: int) -> dict[str, object]:
        """What a message needs in order to point at a cell."""
        return {"column": repr(self.name), "value": quoted(self.cells()[row]), "line": self.lines[row]}
