"""Pictures of Metropolis chains on the globe's posterior. The lesson passes in its own words."""

from collections.abc import Sequence

import numpy as np

from pycore import Beta, Chart
from pycore.base.checks import Floats
from pycore.charts.marks import Axis, Line, Mark, Panel, Points, Rects
from pycore.language import format_count, format_number, format_percent
from pycore.models.diagnostics import diagnose

WATER, LAND = 6, 3
EXACT = Beta(WATER + 1, LAND + 1)
FINE = np.linspace(0, 1, 101)
MOST_STEPS = 10_000
MOST_STEPS_SHOWN = 300
STARTS = {"blue": 0.05, "orange": 0.35, "green": 0.65, "purple": 0.95}


def _height(p: float) -> float:
    return p**WATER * (1 - p) ** LAND if 0 < p < 1 else 0


def metropolis(start: float, step: float, count: int, seed: int) -> tuple[Floats, Floats]:
    """The chain, from its start, and each proposal. With the same seed, a longer chain continues a shorter one."""
    jumps = np.random.default_rng([seed, 0]).normal(0, step, count)
    coins = np.random.default_rng([seed, 1]).uniform(size=count)
    chain = [start]
    for jump, coin in zip(jumps.tolist(), coins.tolist(), strict=True):
        here = chain[-1]
        chain.append(here + jump if coin * _height(here) < _height(here + jump) else here)
    return np.array(chain), np.array(chain[:-1]) + jumps


def walk(step: float, count: int, *, title: str, verdicts: Sequence[str], names: Sequence[str]) -> Chart:
    """The visits so far under the exact curve, beside the latest steps.

    `verdicts` are for no proposal yet, an accepted one and a refused one. `names` are the curve's, the visits' and
    that of the axis of steps.
    """
    count = min(count, MOST_STEPS)
    chain, proposals = metropolis(0.3, step, count, seed=2)
    moved = chain[1:] != chain[:-1]
    tallies, edges = np.histogram(chain, bins=20, range=(0, 1))
    # The first few visits would tower over the curve, so the bars grow to their full area gradually.
    heights = tallies / max(len(chain), 40) / np.diff(edges)
    marks: list[Mark] = [
        Rects(edges[:-1], edges[1:], 0, heights, color="posterior", opacity=0.4, label=names[1]),
        Line(FINE, EXACT.pdf(FINE), color="ink", label=names[0]),
        Points(chain[-1:], EXACT.pdf(chain[-1:]), radius=6, color="posterior"),
    ]
    verdict = verdicts[0]
    if count:
        old, new = (format_number(round(float(p), 3)) for p in (chain[-2], proposals[-1]))
        verdict = verdicts[1 if moved[-1] else 2].format(old=old, new=new)
        if not moved[-1] and 0 < proposals[-1] < 1:
            marks.append(Points(proposals[-1:], EXACT.pdf(proposals[-1:]), radius=6, hollow=True, color="red"))
    heading = title.format(steps=format_count(count), accepted=format_percent(round(moved.sum() / max(count, 1), 2)))
    steps, latest = np.arange(count + 1)[-MOST_STEPS_SHOWN:], chain[-MOST_STEPS_SHOWN:]
    path = Line(steps, latest, color="posterior"), Points(steps[-1:], latest[-1:], radius=4, color="posterior")
    return Chart(
        Panel(tuple(marks), Axis("p", (0, 1)), Axis(limits=(0, max(4, 1.05 * heights.max()))), verdict, verdict),
        Panel(path, Axis(names[2], (steps[0], max(count, 10))), Axis("p", (0, 1)), heading, heading),
    )


def four_chains(step: float, count: int, *, title: str, xlabel: str, warm_up: str) -> Chart:
    """Chains from four starts, with the R-hat and the effective draws of what follows the first fifth."""
    chains = np.array([metropolis(start, step, count, seed)[0][1:] for seed, start in enumerate(STARTS.values())])
    checks = diagnose(["p"], chains[None, :, count // 5 :], divergences=0)
    heading = title.format(
        r_hat=format_number(round(checks.r_hat[0], 3)), effective=format_count(round(checks.bulk[0]))
    )
    shown = np.arange(0, count, max(count // MOST_STEPS_SHOWN, 1))
    marks = (
        Rects(0, count // 5, 0, 1, color="muted", opacity=0.2, label=warm_up),
        *(Line(shown, chain[shown], color=color, opacity=0.8) for color, chain in zip(STARTS, chains, strict=True)),
    )
    return Chart(Panel(marks, Axis(xlabel, (0, count)), Axis("p", (0, 1)), heading, heading))
