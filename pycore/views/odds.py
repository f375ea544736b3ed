"""A chain of odds, as a table and on a logarithmic ruler."""

import math
from typing import Any

import numpy as np

from pycore.charts.chart import Chart
from pycore.charts.marks import Axis, Line, Mark, Panel, Points, Rects, Rule, Text
from pycore.inference.odds import Odds
from pycore.language import format_number, format_percent, say, shortened
from pycore.tables.table import Table
from pycore.views.pmf import is_readable, readable

MOST_NAMED_STEPS = 10
MOST_TICKS = 5
LONGEST_LABEL = 15


def table(chain: list[Odds]) -> Table:
    clues = [odds.clue for odds in chain[1:] if odds.clue]
    names = [clue.label or say("odds.evidence", step=step) for step, clue in enumerate(clues, start=1)]
    columns: dict[str, list[Any]] = {
        say("odds.step"): [say("distribution.prior"), *names],
        say("odds.likelihood_ratio"): [None, *(readable(clue.likelihood_ratio) for clue in clues)],
        say("odds.odds"): ["\xa0:\xa0".join(_terms(odds)) for odds in chain],
        say("chart.probability"): [readable(odds.probability) for odds in chain],
    }
    return Table(columns)


def code(odds: Odds) -> str:
    return f"Odds({', '.join(term.replace(',', '.') for term in _terms(odds))})"


def _terms(odds: Odds) -> tuple[str, str]:
    """For and against, in lowest terms if exact, and else with the smaller side as 1."""
    size = abs(odds.log_odds)
    if size < 700 and is_readable(odds.ratio):
        return str(odds.ratio.numerator), str(odds.ratio.denominator)
    if size == math.inf:
        larger, smaller = "1", "0"
    else:
        larger, smaller = format_number(math.exp(size)) if size < 700 else f"10**{size / math.log(10):.0f}", "1"
    return (larger, smaller) if odds.log_odds > 0 else (smaller, larger)


def plot_ruler(chain: list[Odds], title: str) -> Chart:
    """One row per step, from the top. Each bar runs from the odds before the evidence to the odds after it."""
    powers = np.array([odds.log_odds for odds in chain]) / math.log(10)
    finite = powers[np.isfinite(powers)]
    low, high = math.floor(finite.min(initial=-1)), math.ceil(finite.max(initial=1))
    every = math.ceil((high - low + 1) / MOST_TICKS)
    ticks = {float(power): _odds_label(power) for power in range(-(-low // every) * every, high + 1, every)}
    # Certainty lies infinitely far along the ruler: it is drawn past the last mark.
    x = np.clip(powers, low - every, high + every)
    ticks |= {float(at): "∞" if at > 0 else "0" for at in x[~np.isfinite(powers)]}
    left, right = min(low, x.min()), max(high, x.max())
    x_axis = Axis(say("odds.ruler"), (left - (right - left) / 10, right + (right - left) / 10), ticks)
    rows = np.arange(len(chain), dtype=float)
    marks: list[Mark] = [Rule("x", 0, color="muted")]
    if len(chain) > MOST_NAMED_STEPS + 1:
        marks.append(Line(x, rows, color="posterior"))
        y_axis = Axis(say("odds.step"), (rows[-1], 0))
    else:
        marks += [
            Rects(
                np.minimum(x[:-1], x[1:]),
                np.maximum(x[:-1], x[1:]),
                rows[1:] - 0.07,
                rows[1:] + 0.07,
                color="likelihood",
            ),
            Points(x[:1], rows[:1], radius=6, color="prior"),
            Points(x[1:], rows[1:], radius=6, color="posterior"),
            Text(x, rows - 0.36, [_percent(odds) for odds in chain], color="ink"),
        ]
        y_axis = Axis("", (rows[-1] + 0.5, -0.75), {float(row): _factor(odds) for row, odds in enumerate(chain)})
    before, after = ({"odds": " : ".join(_terms(odds)), "percent": _percent(odds)} for odds in (chain[0], chain[-1]))
    summary = say("odds.ruler_start", **before) + (f" {say('odds.ruler_end', **after)}" if len(chain) > 1 else "")
    return Chart(Panel(tuple(marks), x_axis, y_axis, title, summary))


def _odds_label(power: int) -> str:
    size = str(10 ** abs(power)) if abs(power) <= 3 else f"10{str(abs(power)).translate(_RAISED)}"
    return f"{size}:1" if power > 0 else f"1:{size}"


def _percent(odds: Odds) -> str:
    """Only infinite odds may read as certainty."""
    if 11.6 < abs(odds.log_odds) < math.inf:
        return f"> {format_percent(0.99999)}" if odds.log_odds > 0 else f"< {format_percent(0.00001)}"
    return format_percent(odds.probability)


def _factor(odds: Odds) -> str:
    if odds.clue is None:
        return say("distribution.prior")
    return f"{shortened(odds.clue.label, LONGEST_LABEL)} × {format_number(float(odds.clue), 3)}".lstrip()


_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
