"""For the lesson in which students analyse a file of their own."""

from math import floor, log10
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore import Chart, Gamma, Table, bernoulli_likelihood, hist
from pycore.distributions.distribution import Distribution
from pycore.distributions.likelihoods import BinomialLikelihood
from pycore.language import Catalogue, format_number
from pycore.tables.columns import without_accents

MOST_NAMED = 10
SIMULATED_TABLES = 500
TRUTH_VALUES = {"true": True, "verdadeiro": True, "false": False, "falso": False}
say = Catalogue(Path(__file__).parent).say


def rows_where(table: Table, column: str, value: object) -> Table:
    """The rows with this value in the column, whatever its letter case or accents. Finding none is an error."""
    wanted = _plain(value)
    chosen = np.array([_plain(cell) == wanted for cell in table[column].tolist()], dtype=bool)
    if not chosen.any():
        present = list(table.counts(column))[:MOST_NAMED]
        raise ValueError(say("own_data.absent", column=repr(column), value=repr(value), present=present))
    return table[chosen]


def check_groups(table: Table, column: str, first: object, second: object) -> None:
    """Says which rows are in neither group, as a misspelt label would be."""
    groups = _plain(first), _plain(second)
    others = {label: rows for label, rows in table.counts(column).items() if _plain(label) not in groups}
    if others:
        named = [f"{say('own_data.blank') if label is None else label} ({rows})" for label, rows in others.items()]
        print(say("own_data.neither", rows=sum(others.values()), labels=", ".join(named[:MOST_NAMED])))


def yes_or_no(table: Table, column: str, success: object) -> BinomialLikelihood:
    """The likelihood of the column's answers, whatever their letter case or accents, leaving out the gaps."""
    answers = table.dropna(column)[column]
    if len(answers) < len(table) and len(set(map(_plain, answers.tolist()))) == 1:
        details = {"column": repr(column), "value": repr(answers.tolist()[0]), "blanks": len(table) - len(answers)}
        raise ValueError(say("own_data.blank_or_no", **details))
    likelihood = bernoulli_likelihood([_plain(answer) for answer in answers.tolist()], _plain(success))
    check_order(answers)
    return likelihood


def counts_and_exposures(table: Table, count: str, exposure: str | None) -> tuple[NDArray[Any], NDArray[Any]]:
    """From the rows that have both. With no `exposure`, each row counts as one unit."""
    rows = table.dropna(count, exposure or count)
    return _numbers(rows, count), _numbers(rows, exposure) if exposure else np.ones(len(rows))


def measurements(table: Table, column: str, low: float, high: float) -> NDArray[Any]:
    """The column without its gaps. A range that was meant for other data would distort the answer, and is refused."""
    values = _numbers(table.dropna(column), column).astype(float)
    if len(np.unique(values)) < 2:
        raise ValueError(say("own_data.constant", column=repr(column)))
    if not low <= values.mean() <= high or values.std() > high - low:
        ends = {"least": f"{values.min():.10g}", "most": f"{values.max():.10g}"}
        raise ValueError(say("own_data.unexpected", column=repr(column), low=low, high=high, **ends))
    check_order(values)
    return values


def check_spread(rate: Gamma, counts: NDArray[Any], exposures: NDArray[Any]) -> Chart:
    """A predictive check of how much the rows' rates vary. It warns of overdispersion."""
    generator, real = np.random.default_rng(1), np.std(counts / exposures)
    rates = rate.sample(SIMULATED_TABLES, seed=generator)
    simulated = [np.std(generator.poisson(each * exposures) / exposures) for each in rates]
    if real > np.quantile(simulated, 0.99):
        print(say("own_data.overdispersed"))
    check_order(counts / exposures)
    chart = hist(simulated, label=say("own_data.simulated"), xlabel=say("own_data.spread"), color="muted")
    return chart.vline(real, label=say("own_data.real"), color="red")


def report(name: str, posterior: Distribution) -> None:
    """Prints the posterior mean and the 90% credible interval."""
    low, high = posterior.interval(0.9)
    print(f"{name}: {_rounded(posterior.mean(), high - low)}")
    show_range("  " + say("own_data.interval"), low, high)


def show_probability(name: str, probability: float) -> None:
    """Draws cannot show certainty, so a share of them is never printed as 0% or 100%."""
    bounded = min(max(probability, 0.001), 0.999)
    sign = "" if bounded == probability else "< " if probability < bounded else "> "
    digits = 3 if bounded > 0.99 else 2
    print(f"{name}: {sign}{format_number(100 * bounded, digits)}%")


def show_range(name: str, low: float, high: float) -> None:
    print(say("own_data.range", name=name, low=_rounded(low, high - low), high=_rounded(high, high - low)))


def check_order(values: NDArray[Any]) -> None:
    """Warns if each value predicts the next, as it would not if the rows were independent."""
    if values.dtype.kind not in "iufb":
        values = np.array([_plain(value) == _plain(values[0]) for value in values.tolist()])
    if len(np.unique(values)) < 2:
        return
    # Ranks keep one pair of extreme neighbours from deciding the matter.
    ordered = np.sort(values)
    ranks = np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")
    centred = ranks - ranks.mean()
    likeness = centred[:-1] @ centred[1:] / (centred @ centred)
    # Between independent rows it has a standard deviation of about 1/sqrt(n). Below 0.1 it does little harm.
    if likeness > max(0.1, 2.33 / np.sqrt(len(values))):
        print(say("own_data.alike"))


def in_blocks(table: Table, column: str, rows: int) -> Table:
    """The column's average in each block of this many consecutive rows, leaving out blocks that are mostly gaps."""
    values = table[column].astype(float)
    blocks = [values[start : start + rows] for start in range(0, len(values), rows)]
    return Table({column: [np.nanmean(block) for block in blocks if np.isfinite(block).sum() > rows / 2]})


def _numbers(table: Table, column: str) -> NDArray[Any]:
    if table[column].dtype.kind not in "iufb":
        raise ValueError(say("own_data.not_numbers", column=repr(column), present=list(table.counts(column))[:3]))
    return table[column]


def _rounded(value: float, width: float) -> str:
    """With the decimals that give `width` two digits, however far from zero the value is."""
    decimals = max(0, 1 - floor(log10(width or 1)))
    decimal_mark = format_number(0.5)[1]
    return f"{value:z.{decimals}f}".replace(".", decimal_mark)


def _plain(value: object) -> Any:
    """A spreadsheet shows VERDADEIRO where the table holds True, so the student may type either."""
    if not isinstance(value, str):
        return value
    text = without_accents(value).strip().casefold()
    return TRUTH_VALUES.get(text, text)
