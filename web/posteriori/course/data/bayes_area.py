"""Bayes' theorem for two hypotheses, drawn as areas in a square."""

from collections.abc import Sequence

from pycore.charts.chart import Chart
from pycore.charts.marks import Axis, Mark, Panel, Rects, Text
from pycore.language import format_percent


def area_diagram(
    prior: float,
    likelihoods: tuple[float, float],
    *,
    names: tuple[str, str],
    outcomes: tuple[str, str],
    zoom: str,
    answer: str,
    impossible: str,
) -> Chart:
    """Widths are priors and red heights are likelihoods. Below, the red areas alone are stretched into one bar.

    `outcomes` names the evidence and its opposite, `zoom` captions the bar, and `answer` takes the first posterior.
    """
    priors = (prior, 1 - prior)
    areas = [width * height for width, height in zip(priors, likelihoods, strict=True)]
    products = [
        f"{format_percent(width)} × {format_percent(height)} = {format_percent(area)}"
        for width, height, area in zip(priors, likelihoods, areas, strict=True)
    ]
    marks: list[Mark] = [
        *_red_pair(prior, 0, likelihoods, outcomes[0]),
        Rects([0, prior], [prior, 1], likelihoods, 1, color="blue", opacity=0.18, label=outcomes[1]),
        *_at_both_ends(1.06, _named(names, priors)),
        *_at_both_ends(-0.07, products),
    ]
    title = impossible
    if sum(areas):
        posterior = areas[0] / sum(areas)
        title = answer.format(format_percent(posterior))
        marks += [
            Text([0.5], [-0.23], [zoom], color="muted"),
            *_red_pair(posterior, -0.42, (-0.3, -0.3)),
            *_at_both_ends(-0.49, _named(names, (posterior, 1 - posterior))),
        ]
    summary = " ".join(f"{name}, {outcomes[0]}: {product}." for name, product in zip(names, products, strict=True))
    x, y = Axis(limits=(0, 1), hidden=True), Axis(limits=(-0.55, 1.12), hidden=True)
    return Chart(Panel(tuple(marks), x, y, title, f"{summary} {title}", aspect=1.05))


def _red_pair(split: float, bottom: float, tops: tuple[float, float], label: str = "") -> list[Mark]:
    return [
        Rects(0, split, bottom, tops[0], color="red", opacity=0.9, label=label),
        Rects(split, 1, bottom, tops[1], color="red", opacity=0.55),
    ]


def _named(names: Sequence[str], shares: Sequence[float]) -> list[str]:
    return [f"{name}: {format_percent(share)}" for name, share in zip(names, shares, strict=True)]


def _at_both_ends(y: float, texts: Sequence[str]) -> list[Mark]:
    """Labels keep to the edges, so that they stay readable when a column is thin."""
    return [Text([0], [y], [texts[0]], "start"), Text([1], [y], [texts[1]], "end")]
