"""Columns of dates. They become text such as "2024-01-31", which sorts and compares as dates do."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from pycore.tables.reading.cells import MISSING, Column

_MONTH_NAMES = (
    "january janeiro|february fevereiro|march março|april abril|may maio|june junho|july julho|august agosto"
    "|september setembro sept|october outubro|november novembro|december dezembro"
)
_MONTHS = {
    spelling: number
    for number, names in enumerate(_MONTH_NAMES.split("|"), 1)
    for name in names.split()
    for spelling in (name, name[:3])
}
_MONTH = f"(?i:{'|'.join(_MONTHS)})"
_DATE = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}"
    rf"|\d\d?º?[-/. ](?:de )?{_MONTH}\.?[-/. ](?:de )?\d{{4}}|{_MONTH}\.? \d\d?,? \d{{4}}"
)
_TIME = r"(?:,?[ T]\d[^\0]*)?"
_CLOCK = r"(?<=[ T])(\d\d?)(:\d\d(?::[\d.]+)?)(?:\s?([aApP])\.?[mM]\.?)?"
DATE_CELL = f"(?:{_DATE}){_TIME}"
SHORT_DATE = rf"\d\d?/\d\d?/\d\d{_TIME}"


@dataclass(frozen=True)
class Dates:
    """`readings` maps dayfirst, True or False, to every date's standard spelling, if all are valid that way."""

    column: Column
    readings: dict[bool, dict[str, str]]

    def standard(self, dayfirst: bool) -> Column:
        reading = self.readings[dayfirst]
        cells = self.column.text
        if any(text != day for text, day in reading.items()):
            parts = re.split(rf"\0({_DATE})(?!\d)", cells)
            parts[1::2] = ["\0" + reading[text] for text in parts[1::2]]
            cells = "".join(parts)
        if re.search(r"[ T]\d:|[mM]", cells):
            cells = re.sub(_CLOCK, _in_24_hours, cells)
        return self.column if cells == self.column.text else replace(self.column, text=cells)


def as_dates(column: Column) -> Dates | None:
    only_dates = column.first_unlike(f"{DATE_CELL}|{MISSING}") is None
    if not (only_dates and (texts := dict.fromkeys(re.findall(rf"\0({_DATE})(?!\d)", column.text)))):
        return None
    readings = {}
    for dayfirst in True, False:
        with suppress(ValueError):
            readings[dayfirst] = {text: _standard(text, dayfirst) for text in texts}
    return Dates(column.replacing(MISSING, ""), readings)


def _in_24_hours(time: re.Match[str]) -> str:
    hour = int(time[1]) % 12 + (12 if time[3] in "pP" else 0) if time[3] else int(time[1])
    return f"{hour:02}{time[2]}"


def _standard(text: str, dayfirst: bool) -> str:
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 2:
        [month] = [_MONTHS[word] for word in re.findall("[a-zç]+", text.lower()) if word in _MONTHS]
        return date(int(numbers[1]), month, int(numbers[0])).isoformat()
    first, second, third = map(int, numbers)
    if len(numbers[0]) == 4:
        return date(first, second, third).isoformat()
    return (date(third, second, first) if dayfirst else date(third, first, second)).isoformat()
