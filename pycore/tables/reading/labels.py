"""Labels as people keep them: spelt in several ways, or written only on the first row of their group."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import accumulate

from pycore.language import say
from pycore.tables.columns import find_column, plain_text
from pycore.tables.reading.cells import Column, kind_of

_MOST_CATEGORIES = 300
_ANSWER_LETTERS = [set(pair) for pair in ("mf", "hm", "sn", "yn", "vf", "tf", "x")]


def filled_down(columns: list[Column], names: Iterable[str] | None) -> list[Column]:
    """With no `names` given, a leading column whose blanks may mean "as above" is for the user to settle."""
    if names is None:
        for at, column in enumerate(columns[: min(2, len(columns) - 1)]):
            if _heads_groups(column, may_be_numbers=at == 0):
                raise ValueError(say("reading.doubtful_blanks", **column.describe(0)))
        return columns
    chosen = {find_column(name, [column.name for column in columns]) for name in names}
    return [
        column.with_cells(accumulate(column.cells(), lambda above, cell: cell or above))
        if column.name in chosen
        else column
        for column in columns
    ]


def _heads_groups(column: Column, may_be_numbers: bool) -> bool:
    if "\0\0" not in column.text or column.text.startswith("\0\0"):
        return False
    labels = list(filter(None, column.cells()))
    is_sparse = 2 <= len(labels) == len(set(labels)) <= len(column.lines) / 2
    return is_sparse and (may_be_numbers or kind_of(labels[0]) == "text")


def respellings(distinct: Collection[str], cells: list[str]) -> dict[str, str]:
    """In a column of categories, the commonest spelling for each label that differs only in case, accents or spaces."""
    if len(distinct) > _MOST_CATEGORIES:
        return {}
    alike = defaultdict(list)
    for label in filter(None, distinct):
        alike[plain_text(label)].append(label)
    clashes = [labels for plain, labels in alike.items() if len(labels) > 1 and _are_one(plain, labels, alike)]
    if not clashes or 2 * len(alike) > len(cells):
        return {}
    counts = Counter(cells)
    usual = {label: max(labels, key=counts.__getitem__) for labels in clashes for label in labels}
    return {label: spelling for label, spelling in usual.items() if label != spelling}


def _are_one(plain: str, labels: list[str], categories: Collection[str]) -> bool:
    """Not avó and avô, genotypes such as Aa and aa, or alleles such as A and a."""
    if len(plain) == 1:
        return any(letters >= set(categories) for letters in _ANSWER_LETTERS)
    accented = {" ".join(label.casefold().split()) for label in labels} - {plain}
    return len(accented) <= 1 and not re.fullmatch(r"(?:(\w)\1 ?)+", plain)
