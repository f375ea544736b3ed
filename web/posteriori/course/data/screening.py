"""Pictures of what a positive test is worth."""

from dataclasses import replace

import numpy as np

from pycore.charts.chart import Chart
from pycore.charts.marks import Axis, Line, Panel, Points, Rects, Text
from pycore.inference.diagnostic import DiagnosticTest
from pycore.inference.odds import Odds
from pycore.language import format_count, format_percent

PERCENTS = {quarter / 4: f"{25 * quarter}%" for quarter in range(5)}
RULER = {-3.0: "1:1000", -2.0: "1:100", -1.0: "1:10", 0.0: "1:1", 1.0: "10:1", 2.0: "100:1"}


def _test(sensitivity: float, specificity: float) -> DiagnosticTest:
    return DiagnosticTest(sensitivity / 100, specificity / 100)


def crowd(prevalence: float, sensitivity: float, specificity: float, *, title: str) -> Chart:
    """A thousand people, from three percentages. `title` takes ill, positives and ppv."""
    test = _test(sensitivity, specificity)
    counts = test.frequencies(prevalence / 100, population=1000)
    ill, positives = format_count(counts.true_positives), format_count(counts.positives)
    ppv = format_percent(test.ppv(prevalence / 100))
    return counts.icons().options(title=title.format(ill=ill, positives=positives, ppv=ppv))


def ppv_curve(
    prevalence: float, sensitivity: float, specificity: float, *, title: str, xlabel: str, names: tuple[str, str]
) -> Chart:
    """PPV against prevalence, from three percentages. `names` are the curve's and the diagonal's."""
    test = _test(sensitivity, specificity)
    # Points crowd near zero, where a good test's curve is steepest.
    prevalences = np.linspace(0.001, 1, 150) ** 3
    ppv = test.ppv(prevalence / 100)
    marks = (
        Line(prevalences, test.ppv(prevalences), color="posterior", label=names[0]),
        Line([0, 1], [0, 1], color="prior", label=names[1]),
        Points([prevalence / 100], [ppv], radius=6, color="posterior"),
    )
    heading = title.format(prevalence=format_percent(prevalence / 100), ppv=format_percent(ppv))
    return Chart(Panel(marks, Axis(xlabel, (0, 1), PERCENTS), Axis("", (0, 1), PERCENTS), heading, heading, 0.7))


def steady_ruler(odds: Odds) -> Chart:
    """`odds.plot()`, on a scale that stays put while the steps fit, so that their lengths can be compared."""
    (panel,) = odds.plot().panels
    low, high = -3.2, 2.2
    dots = [np.asarray(mark.x) for mark in panel.marks if isinstance(mark, Points | Line)]
    if any(((x < low) | (x > high)).any() for x in dots):
        return Chart(panel)
    return Chart(replace(panel, x=Axis(panel.x.label, (low, high), RULER)))


def copied_result(copies: float, test: DiagnosticTest, prior: Odds, *, names: tuple[str, str, str]) -> Chart:
    """Two positives, when the second test merely repeats the first one's result `copies` percent of the time.

    `names` are for the probability after one positive, after both, and after both if they were independent.
    """
    share = copies / 100
    again_if_ill = share + (1 - share) * test.sensitivity
    again_if_healthy = share + (1 - share) * (1 - test.specificity)
    first = prior.update(test.positive)
    chains = (first, first.update(again_if_ill / again_if_healthy), first.update(test.positive))
    ends = np.array([odds.probability for odds in chains])
    labels = [f"{name}: {format_percent(end)}" for name, end in zip(names, ends, strict=True)]
    rows = -np.arange(3.0)
    bars = [
        Rects(0, end, row - 0.65, row - 0.25, color=color)
        for end, row, color in zip(ends, rows, ("muted", "posterior", "muted"), strict=True)
    ]
    x, y = Axis(limits=(0, ends.max()), hidden=True), Axis(limits=(-2.8, 0.25), hidden=True)
    return Chart(Panel((*bars, Text([0, 0, 0], rows, labels, "start")), x, y, summary=". ".join(labels), aspect=0.4))
