"""The working of a Pmf: its Bayes table, and bar charts for hypotheses that are names."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.charts.chart import Chart
from pycore.charts.colors import check_color
from pycore.charts.marks import Axis, Mark, Panel, Rects, Text
from pycore.inference.weights import Weights
from pycore.language import format_number, say
from pycore.tables.table import Table

if TYPE_CHECKING:
    from pycore.inference.pmf import Pmf

LONGEST_FRACTION = 10**18
MOST_NAMED_BARS = 60
MOST_NUMBERED_BARS = 12
LONGEST_NAME = 18
LARGEST_LOG = 690  # Of a float, nearly.


def bayes_table(pmf: Pmf) -> Table:
    hypotheses, notes = {say("pmf.hypothesis"): pmf.values}, pmf._notes()
    if pmf._last_update is None:
        columns = {say("chart.probability"): _cells(pmf.probabilities)}
        return Table(hypotheses | columns, footer=[say("pmf.total"), 1], notes=notes)
    prior, likelihoods = pmf._last_update
    largest = float(likelihoods.logs.max())
    if abs(largest) > LARGEST_LOG:
        likelihoods = Weights(logs=likelihoods.logs - largest)
        notes.append(say("pmf.rescaled", exponent=format_number(largest / math.log(10), 6)))
    elif largest > 0 and pmf._parameter_range is None:
        notes.append(say("pmf.above_one"))
    products = prior._weights * likelihoods
    columns = {
        say("distribution.prior"): _cells(prior.probabilities),
        say("distribution.likelihood"): _cells(likelihoods.numbers()),
        say("pmf.product"): _cells(products.numbers()),
        say("distribution.posterior"): _cells(pmf.probabilities),
    }
    footer = [say("pmf.total"), 1, None, _cells(products.sum().numbers()).item(), 1]
    return Table(hypotheses | columns, footer=footer, notes=notes)


def is_readable(number: object) -> bool:
    """Whether this is a fraction short enough to be worth showing as one."""
    return isinstance(number, Fraction) and max(number.numerator, number.denominator) < LONGEST_FRACTION


def readable(number: Any) -> Any:
    return number if is_readable(number) else float(number)


def code_for(probability: Any) -> str:
    """For a repr: with a decimal point in any language."""
    return str(probability) if is_readable(probability) else format_number(float(probability)).replace(",", ".")


def _cells(numbers: NDArray[Any]) -> NDArray[Any]:
    return numbers if numbers.dtype != object or all(map(is_readable, numbers)) else numbers.astype(float)


def plot_named(pmf: Pmf, label: str, title: str, color: str) -> Chart:
    check_color(color)
    return _bar_chart(pmf, [(label, color, pmf.probabilities.astype(float))], title)


def plot_named_update(posterior: Pmf, title: str) -> Chart:
    assert posterior._last_update is not None
    prior, likelihoods = posterior._last_update
    series = [
        (say("distribution.prior"), "prior", prior.probabilities.astype(float)),
        (say("distribution.scaled_likelihood"), "likelihood", (likelihoods / likelihoods.sum()).floats()),
        (say("distribution.posterior"), "posterior", posterior.probabilities.astype(float)),
    ]
    return _bar_chart(posterior, series, title)


def _bar_chart(pmf: Pmf, series: list[tuple[str, str, Floats]], title: str) -> Chart:
    """Bars lie on their side, which leaves room for the names on a phone."""
    checks.count(len(pmf), "len(values)", most=MOST_NAMED_BARS)
    names = [str(value) for value in pmf]
    rows, thickness = -np.arange(len(pmf), dtype=float), 0.78 / len(series)
    longest = max(lengths.max() for _, _, lengths in series)
    marks: list[Mark] = []
    sentences = []
    for place, (label, color, lengths) in enumerate(series):
        top = rows + 0.39 - place * thickness
        marks.append(Rects(0, lengths, top - 0.92 * thickness, top, color=color, label=label))
        figures = [format_number(length, 3) for length in lengths]
        if len(pmf) * len(series) <= MOST_NUMBERED_BARS:
            marks.append(Text(lengths + longest / 50, top - 0.46 * thickness, figures, anchor="start", color="ink"))
        largest = sorted(np.argsort(-lengths, kind="stable")[:MOST_NUMBERED_BARS])
        listed = "; ".join(f"{names[row]} {figures[row]}" for row in largest)
        sentences.append(f"{label or say('chart.probability')}: {listed}.")
    short = [name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…" for name in names]
    x = Axis(say("chart.probability"), limits=(0, longest * 1.22))
    y = Axis(ticks=dict(zip(rows.tolist(), short, strict=True)))
    return Chart(Panel(tuple(marks), x, y, title, " ".join(sentences)))
