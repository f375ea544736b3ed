"""Bar charts for hypotheses that are names."""

import numpy as np

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.charts.chart import Chart
from pycore.charts.colors import check_color
from pycore.charts.marks import Axis, Mark, Panel, Rects, Text
from pycore.inference.pmf import Pmf
from pycore.language import format_number, say, shortened

MOST_NAMED_BARS = 60
MOST_NUMBERED_BARS = 12
LONGEST_NAME = 18


def plot(pmf: Pmf, label: str, title: str, color: str) -> Chart:
    check_color(color)
    return _bar_chart(pmf, [(label, color, pmf.probabilities.astype(float))], title)


def plot_update(posterior: Pmf, title: str) -> Chart:
    assert posterior.record is not None
    prior, likelihoods = posterior.record.prior, posterior.record.likelihood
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
    short = [shortened(name, LONGEST_NAME) for name in names]
    x = Axis(say("chart.probability"), limits=(0, longest * 1.22))
    y = Axis(ticks=dict(zip(rows.tolist(), short, strict=True)))
    return Chart(Panel(tuple(marks), x, y, title, " ".join(sentences)))
