"""The working of a Pmf: its Bayes table, and its other forms in text."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.display import Output, view
from pycore.distributions.tabulated import Tabulated
from pycore.inference.pmf import Pmf
from pycore.language import format_number, say
from pycore.numerics.weights import Weights
from pycore.tables.table import Table
from pycore.views import summaries

MOST_LISTED = 12
LONGEST_FRACTION = 10**18
LARGEST_LOG = 690  # Of a float, nearly.


def outputs(pmf: Tabulated) -> list[Output]:
    if pmf.hypotheses.numeric and (len(pmf) > MOST_LISTED or pmf.spacing):
        return view("distributions.outputs", pmf)
    return pmf.table()._outputs_()


def html(pmf: Tabulated) -> str:
    return (pmf.summary() if len(pmf) > MOST_LISTED else pmf.table())._repr_html_()


def code(pmf: Tabulated) -> str:
    shown = zip(pmf.values[:MOST_LISTED].tolist(), pmf.probabilities[:MOST_LISTED].tolist(), strict=True)
    listed = ", ".join(f"{checks.quote(value)}: {_code_for(probability)}" for value, probability in shown)
    return f"Pmf({{{listed}{', ...' * (len(pmf) > MOST_LISTED)}}})"


def summary(pmf: Pmf, mass: float) -> Table:
    if not pmf.hypotheses.numeric:
        return pmf.table()
    table, ties = summaries.summary(pmf, mass), len(pmf.modes())
    table.notes += [say("pmf.tied_modes", count=ties)] if ties > 1 else []
    return table


def probability_table(pmf: Tabulated) -> Table:
    columns = {say("pmf.hypothesis"): pmf.values, say("chart.probability"): _cells(pmf.probabilities)}
    return Table(columns, footer=[say("pmf.total"), 1], notes=pmf.notes())


def bayes_table(pmf: Pmf) -> Table:
    if pmf.record is None:
        return probability_table(pmf)
    prior, likelihoods, notes = pmf.record.prior, pmf.record.likelihood, pmf.notes()
    largest = float(likelihoods.logs.max())
    if abs(largest) > LARGEST_LOG:
        likelihoods = Weights(logs=likelihoods.logs - largest)
        notes.append(say("pmf.rescaled", exponent=format_number(largest / math.log(10), 6)))
    elif largest > 0 and not pmf.record.data.sums:
        notes.append(say("pmf.above_one"))
    products = prior.weights * likelihoods
    columns = {
        say("pmf.hypothesis"): pmf.values,
        say("distribution.prior"): _cells(prior.probabilities),
        say("distribution.likelihood"): _cells(likelihoods.numbers()),
        say("pmf.product"): _cells(products.numbers()),
        say("distribution.posterior"): _cells(pmf.probabilities),
    }
    footer = [say("pmf.total"), 1, None, _cells(products.sum().numbers()).item(), 1]
    return Table(columns, footer=footer, notes=notes)


def is_readable(number: object) -> bool:
    """Whether this is a fraction short enough to be worth showing as one."""
    return isinstance(number, Fraction) and max(number.numerator, number.denominator) < LONGEST_FRACTION


def readable(number: Any) -> Any:
    return number if is_readable(number) else float(number)


def _code_for(probability: Any) -> str:
    """For a repr: with a decimal point in any language."""
    return str(probability) if is_readable(probability) else format_number(float(probability)).replace(",", ".")


def _cells(numbers: NDArray[Any]) -> NDArray[Any]:
    return numbers if numbers.dtype != object or all(map(is_readable, numbers)) else numbers.astype(float)
