"""Pictures of the data that a model invents. Each lesson passes in its own words."""

from typing import Any

import numpy as np

from pycore import Beta, Chart, Uniform, bernoulli_likelihood, hist, panels
from pycore.charts.marks import Axis, Panel, Points, Rects
from pycore.language import format_number, say

SIMULATIONS = 4000
MOST_TOSSES = 200


def invented_counts(
    prior: Beta | Uniform,
    planets: int,
    n: int,
    *,
    before: str,
    latest: str,
    total: str,
    counts: str,
    simulated: str,
    exact: str,
) -> Chart:
    """The prior, beside the counts that it has generated so far."""
    # With a seed for each round of chance, more planets leave the earlier ones as they were.
    shares = prior.sample(planets, seed=1) if planets else np.empty(0)
    waters = np.random.default_rng(2).binomial(n, shares)
    source = prior.plot(color="prior", title=before).options(xlabel="p", xlim=(0, 1))
    values = np.arange(n + 1)
    heights = np.bincount(waters, minlength=n + 1) / max(planets, 1)
    bars = Rects(values - 0.4, values + 0.4, 0, heights, color="blue", label=simulated, opacity=0.6)
    predicted: Any = prior.predictive(n)
    dots = Points(values, predicted.pmf(values), hollow=True, color="ink", label=exact)
    if planets:
        heading = latest.format(p=format_number(shares[-1], 2), k=waters[-1])
        source = source.vline(shares[-1]).options(title=heading)
    # The long run would give away the lesson's opening question.
    marks = (bars, dots) if planets >= 100 else (bars,)
    height = Axis(say("chart.probability"), None if planets else (0, 1))
    tally = Panel(marks, Axis(counts, (-0.6, n + 0.6)), height, total.format(planets=format_number(planets, 9)))
    return panels([source, Chart(tally)], columns=2)


def check_switches(
    typed: str, *, water: str, land: str, unreadable: str, title: str, axis: str, simulated: str, observed: str
) -> Chart | None:
    """The switches in a typed sequence, among those of sequences drawn from its own posterior predictive."""
    letters = [letter for letter in typed.upper() if not letter.isspace() and letter not in ",;"]
    if not 2 <= len(letters) <= MOST_TOSSES or set(letters) - {water, land}:
        print(unreadable)
        return None
    tosses = np.array(letters) == water
    generator = np.random.default_rng(1)
    shares = Beta(1, 1).update(bernoulli_likelihood(tosses)).sample(SIMULATIONS, seed=generator)
    invented = generator.random((SIMULATIONS, len(tosses))) < shares[:, None]
    switches, seen = np.diff(invented).sum(axis=1), int(np.diff(tosses).sum())
    fewer, more = (format_number(round(100 * tail.mean(), 1)) for tail in (switches <= seen, switches >= seen))
    chart = hist(switches, scale="proportion", label=simulated, xlabel=axis)
    return chart.vline(seen, observed, color="red").options(title=title.format(seen=seen, fewer=fewer, more=more))
