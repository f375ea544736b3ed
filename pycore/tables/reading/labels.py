"""Labels as people keep them: spelt in several ways, or written only on the first row of their group."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import partial
from itertools import accumulate, pairwise, takewhile

from pycore.language import say
from pycore.tables.columns import find_column, plain_text
from pycore.tables.reading.cells import Column, kind_of

_MOST_CATEGORIES = 300
_ANSWER_LETTERS = [set(pair) for pair in ("mf", "hm", "sn", "yn", "vf", "tf", "x")]


def filled_down(columns: list[Column], names: Iterable[str] | None) -> list[Column]:
    """With no `names` given, a leading column whose blanks may mean "as above" is for the user to settle."""
    if names is None:
        for at, column in enumerate(columns[: min(2, len(columns) - 1)]):
            if _heads_groups(column, is_first=at == 0):
                doubtful = [inner.name for inner in takewhile(partial(_lies_within, column), columns[at:-1])]
                raise ValueError(say("reading.doubtful_blanks", names=doubtful, **column.describe(0)))
        return columns
    chosen = {find_column(name, [column.name for column in columns]) for name in names}
    return [
        column.with_cells(accumulate(column.cells(), lambda above, cell: cell or above))
        if column.name in chosen
        else column
        for column in columns
    ]


def _heads_groups(column: Column, is_first: bool) -> bool:
    if "\0\0" not in column.text or column.text.startswith("\0\0"):
        return False
    cells = column.cells()
    labels = list(filter(None, cells))
    is_sparse = 2 <= len(labels) == len(set(labels)) <= len(column.lines) / 2
    if is_first or not is_sparse:
        return is_sparse
    # Further in, it may be an optional question, whose answers come side by side now and then.
    return kind_of(labels[0]) == "text" and not cells[-1] and not any(map(all, pairwise(cells)))


def _lies_within(outer: Column, inner: Column) -> bool:
    """Whether it is mostly empty too, and starts afresh with each of the outer groups."""
    cells = inner.cells()
    starts_afresh = all(cell for label, cell in zip(outer.cells(), cells, strict=True) if label)
    return starts_afresh and 2 * cells.count("") >= len(cells)


def respellings(distinct: Collection[str], cells: list[str]) -> dict[str, str]:
    """In a column of categories, the commonest spelling for each label that differs only in case, accents or spaces."""
    if len(distinct) > _MOST_CATEGORIES:
        return {}
    alike = defaultdict(list)
    for label in filter(None, distinct):
        alike[plain_text(label)].append(label)
    clashes = [labels for labels in alike.values() if len(labels) > 1 and _are_one(labels, alike)]
    if not clashes or 2 * len(alike) > len(cells):
        return {}
    counts = Counter(cells)
    usual = {label: max(labels, key=counts.__getitem__) for labels in clashes for label in labels}
    return {label: spelling for label, spelling in usual.items() if label != spelling}


def _are_one(labels: list[str], categories: Collection[str]) -> bool:
    """Not avó and avô, units such as mg and Mg, or genetics: A and a, Aa and aa, XAY and XaY, Vg/vg and vg/vg."""
    plain = plain_text(labels[0])
    words = re.findall(r"[^\W\d]+", " ".join(labels))
    is_words = re.fullmatch(r"[a-z][a-z' -]*\d*", plain) and all(
        it.isupper() or it[1:] == it[1:].lower() for it in words
    )
    if not is_words or (len(plain) == 2 and not any(map(str.isupper, labels))):
        return False
    if len(plain) == 1:
        return any(letters >= set(categories) for letters in _ANSWER_LETTERS)
    accented = {" ".join(label.casefold().split()) for label in labels} - {plain}
    return len(accented) <= 1 and not re.fullmatch(r"(?:(\w{1,3})\1 ?)+", plain)
