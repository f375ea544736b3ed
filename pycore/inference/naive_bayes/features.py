"""Lists, arrays, dictionaries, Tables and DataFrames, all as the same columns."""

from collections.abc import Iterable, Mapping, Set
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import Floats, listed, quote
from pycore.language import say
from pycore.tables.columns import is_missing, masked_as_none, plain_text
from pycore.tables.table import Table

Indices = NDArray[np.intp]


class Features(NamedTuple):
    """`values` has a row per case and a column per feature. `names` is None when the columns have none."""

    values: NDArray[Any]
    names: list[Any] | None

    def name(self, column: int) -> str:
        return f"x[{column}]" if self.names is None else str(self.names[column])

    def numbers(self) -> Floats:
        """The values as floats, with NaN for the missing ones."""
        values = self.values
        if values.dtype.kind not in "biuf":
            values = values.astype(object)
            values[is_missing(values.ravel()).reshape(values.shape)] = np.nan
            if not all(issubclass(kind, Real | np.bool_) for kind in set(map(type, values.flat))):
                numeric = [[isinstance(value, Real | np.bool_) for value in row] for row in values]
                self.refuse(~np.array(numeric), "naive_bayes.not_a_number")
        numbers = values.astype(float, copy=False)
        self.refuse(np.abs(numbers) > 1e150, "naive_bayes.too_large")  # Its square must still be a float.
        return numbers

    def refuse(self, wrong: NDArray[np.bool_], message: str) -> None:
        if wrong.any():
            row, column = np.argwhere(wrong)[0].tolist()
            value = quote(self.values.item(row, column))
            raise ValueError(say(message, value=value, feature=self.name(column), row=row))


def as_vector(values: Any, name: str) -> NDArray[Any]:
    """A one-dimensional array that keeps each value as it is, where numpy would turn 1 beside "a" into "1"."""
    if not isinstance(values, Iterable) or isinstance(values, str | bytes | Mapping | Set) or _is_table(values):
        raise TypeError(say("naive_bayes.not_a_list", name=name, value=quote(values)))
    vector = masked_as_none(values) if hasattr(values, "__array__") else np.fromiter(listed(values, name), dtype=object)
    if vector.ndim != 1:
        raise ValueError(say("naive_bayes.not_a_list", name=name, value=quote(vector.tolist())))
    return vector


def in_order(labels: Iterable[Any]) -> list[Any]:
    plain = [label.item() if isinstance(label, np.generic) else label for label in labels]
    try:
        return sorted(plain)
    except TypeError:  # Text beside numbers has no natural order.
        return sorted(plain, key=repr)


def respelt(given: Iterable[Any], known: Iterable[Any]) -> tuple[Any, Any] | None:
    """A new label and a known one that differ only in capitals, accents, spaces or quotes, as "Sim" and "sim" do."""
    known = set(known)
    by_spelling = {plain_text(str(label)): label for label in known}
    if len(by_spelling) < len(known):
        return None  # The known labels differ in those ways themselves, as the genotypes AA and Aa do.
    new = ((label, plain_text(str(label))) for label in given if label not in known)
    return next(((label, by_spelling[plain]) for label, plain in new if plain in by_spelling), None)


def count_pairs(rows: Indices, columns: Indices, height: int, width: int) -> NDArray[np.intp]:
    return np.bincount(rows * width + columns, minlength=height * width).reshape(height, width)


def encode_labels(labels: Any, name: str) -> tuple[NDArray[Any], Indices]:
    """The distinct labels, sorted as scikit-learn sorts them, and each label's position among them."""
    vector = as_vector(labels, name)
    values = vector.tolist()
    try:
        distinct = list(dict.fromkeys(values))
    except TypeError:
        raise TypeError(say("naive_bayes.not_a_list", name=name, value=quote(values))) from None
    if is_missing(as_vector(distinct, name)).any():
        raise ValueError(say("naive_bayes.missing_label", name=name, row=is_missing(vector).argmax()))
    distinct = in_order(distinct)
    position = {label: index for index, label in enumerate(distinct)}
    codes = np.fromiter(map(position.__getitem__, values), dtype=np.intp, count=len(values))
    numeric = set(map(type, distinct)) in ({int}, {float}, {bool})
    return np.array(distinct) if numeric else as_vector(distinct, name), codes


def as_features(X: Any, like: Features | None = None) -> Features:
    """Cases to learn from or, with the features `like` those learnt from, cases to classify."""
    if hasattr(X, "toarray"):  # A sparse matrix, as scikit-learn's vectorisers give.
        X = X.toarray()
    if _is_table(X) or isinstance(X, Mapping):
        return _from_columns(X, like)
    if hasattr(X, "__array__") and np.ndim(X) == 2:
        values = masked_as_none(X)
    else:
        rows = as_vector(X, "X")
        if len(rows) and all(map(_is_record, rows)):
            return _from_records(rows, like)
        values = _from_rows(rows, like)
    if like is None:
        return Features(values, None)
    if values.shape[1] != like.values.shape[1]:
        raise ValueError(say("naive_bayes.feature_count", given=values.shape[1], expected=like.values.shape[1]))
    return Features(values, like.names)


def as_one_case(x: Any, like: Features) -> Features:
    """A single case, given alone or as the only row of a list or table."""
    if isinstance(x, Mapping):
        x = x if any(map(_is_list, x.values())) else [x]
    elif _is_record(x):
        x = [x]
    elif not _is_list(x):
        x = [[x]]
    elif not _is_table(x) and not hasattr(x, "toarray") and not any(map(_is_list, x)):
        x = [x]
    case = as_features(x, like)
    if len(case.values) != 1:
        raise ValueError(say("naive_bayes.one_case", count=len(case.values)))
    return case


def _is_table(value: object) -> bool:
    return isinstance(value, Table) or hasattr(value, "columns")


def _is_record(row: Any) -> bool:
    """A dictionary, or a row of a DataFrame: its values go by their names, never by their order."""
    is_series = hasattr(row, "to_dict") and not _is_table(row)
    return isinstance(row, Mapping) or (is_series and any(isinstance(name, str) for name in row.index))


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _from_rows(rows: NDArray[Any], like: Features | None) -> NDArray[Any]:
    width = 1 if like is None else like.values.shape[1]
    if not any(map(_is_list, rows)):  # A flat list is one feature of many cases.
        if width != 1 and len(rows):
            raise ValueError(say("naive_bayes.flat_list", value=quote(rows.tolist())))
        return rows.reshape(len(rows), width)
    cases = [as_vector(row, f"X[{index}]") for index, row in enumerate(rows)]
    for index, case in enumerate(cases):
        if len(case) != len(cases[0]):
            raise ValueError(say("naive_bayes.ragged", row=index, given=len(case), expected=len(cases[0])))
    return np.array(cases, dtype=_common_type(cases))


def _from_records(records: NDArray[Any], like: Features | None) -> Features:
    """A feature that a record leaves out is missing. One that the model never saw is probably misspelt."""
    names = list(dict.fromkeys(name for record in records for name in dict(record)))
    if like is not None and like.names is not None:
        absent = [name for name in like.names if name not in names]
        unknown = [name for name in names if name not in like.names]
        if absent and unknown:
            raise ValueError(say("naive_bayes.unknown_feature", name=repr(unknown[0]), names=quote(like.names)))
        names = like.names
    return _from_columns({name: [record.get(name) for record in records] for name in names}, like)


def _from_columns(table: Any, like: Features | None) -> Features:
    names = list(table)
    if like is not None and like.names is not None:
        for name in like.names:
            if name not in names:
                raise ValueError(say("naive_bayes.absent_feature", name=repr(name), names=quote(names)))
        names = like.names
    if not names:
        raise ValueError(say("naive_bayes.no_data"))
    if not any(_is_list(table[name]) for name in names):
        raise ValueError(say("naive_bayes.flat_list", value=quote(table)))
    columns = [as_vector(table[name], f"X[{name!r}]") for name in names]
    if len(set(map(len, columns))) > 1:
        raise ValueError(say("table.unequal_columns", lengths=list(map(len, columns))))
    values = np.array(columns, dtype=_common_type(columns)).T
    return Features(values, names) if like is None else as_features(values, like)


def _common_type(vectors: list[NDArray[Any]]) -> np.dtype[Any]:
    types = {vector.dtype for vector in vectors}
    return types.pop() if len(types) == 1 else np.dtype(object)
