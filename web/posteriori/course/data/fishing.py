"""A simulated lake, for mark and recapture. The lesson passes in its own words."""

from collections.abc import Sequence

import numpy as np

from pycore import Chart, Hypergeometric, Pmf, panels
from pycore.charts.marks import Axis, Line, Panel, Points, Polygon

FISH = 500
SIZES = np.arange(150, 2001, 5)
NET_RADIUS = 0.24
MOST_CASTS = 100
CIRCLE = np.exp(2j * np.pi * np.linspace(0, 1, 61))


def net_the_fish(
    casts: int, marked: int, shy: bool, *, names: Sequence[str], titles: Sequence[str], xlabel: str
) -> Chart:
    """The latest cast, and the posterior for the number of fish after them all, from a flat prior.

    The catch goes back into the lake after each cast. If marked fish are `shy`, half of them dodge the net.
    """
    casts = min(casts, MOST_CASTS)
    # Each cast takes its numbers after those of the earlier ones, so a new cast leaves their results as they were.
    luck = np.random.default_rng(4).random((casts, 3, FISH + 1))
    places = np.sqrt(luck[:, 0]) * np.exp(2j * np.pi * luck[:, 1])
    nets, fish = (1 - NET_RADIUS) * places[:, :1], places[:, 1:]
    has_mark = np.arange(FISH) < marked
    is_under_net = abs(fish - nets) < NET_RADIUS
    dodges = is_under_net & has_mark & (luck[:, 2, 1:] < 0.5) & shy
    is_caught = is_under_net & ~dodges
    caught, recaptured = is_caught.sum(axis=1), (is_caught & has_mark).sum(axis=1)

    logs = Hypergeometric(SIZES[:, None], marked, caught).log_pmf(recaptured).sum(axis=1)
    posterior = Pmf.uniform(SIZES).update(logs, log=True)
    curve = posterior.plot(title=titles[1].format(casts=casts), interval=0.9, color="posterior")

    last, net, shown = fish[-1], nets[-1] + NET_RADIUS * CIRCLE, ~dodges[-1]
    plain, tagged = last[~has_mark].round(3), last[has_mark & shown].round(3)
    marks = (
        Polygon(1.03 * CIRCLE.real, 1.03 * CIRCLE.imag, color="blue", opacity=0.12),
        Points(plain.real, plain.imag, 1.3, color="muted", label=names[0], opacity=0.6),
        Points(tagged.real, tagged.imag, 2.5, color="orange", label=names[1]),
        Polygon(net.real, net.imag, color="ink", opacity=0.2),
        Line(net.real, net.imag, color="ink"),
    )
    heading = titles[0].format(caught=caught[-1], recaptured=recaptured[-1])
    frame = Axis(limits=(-1.05, 1.05), hidden=True)
    lake = Chart(Panel(marks, frame, frame, heading, summary=heading, aspect=1))
    return panels([lake, curve.options(xlabel=xlabel, xlim=(0, SIZES[-1]))], columns=2)
