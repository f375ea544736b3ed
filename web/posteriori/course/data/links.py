"""A picture of a straight line bent by the logistic function. The lesson passes in its own words."""

from collections.abc import Sequence

import numpy as np

from pycore import Bernoulli, Chart, logistic, panels, plot, scatter
from pycore.base.checks import Floats
from pycore.language import format_number

TEMPERATURES = np.linspace(-2, 30, 65)


def bent_line(a: float, b: float, temperature: Floats, damage: Floats, *, title: str, names: Sequence[str]) -> Chart:
    """The line of log-odds, and the curve of probabilities over the launches.

    `title` takes the log-likelihood as score. `names` are those of the temperature, the log-odds and the probability.
    """
    line = a + b * (TEMPERATURES - 20)
    score = np.sum(Bernoulli(logistic(a + b * (temperature - 20))).log_pmf(damage))
    straight = plot(TEMPERATURES, line, color="blue", xlabel=names[0], title=names[1], ylim=(-8, 8))
    bent = plot(TEMPERATURES, logistic(line), color="blue") + scatter(temperature, damage, color="ink")
    return panels(
        [straight.hline(0, color="muted"), bent.options(xlabel=names[0], title=names[2], ylim=(-0.05, 1.05))],
        columns=1,
        title=title.format(score=format_number(round(float(score), 1))),
    )
