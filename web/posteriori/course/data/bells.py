"""Pictures for the lessons on the Normal model, with those lessons' priors. Each lesson passes in its own words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pycore import Chart, Exponential, Normal, contour, curves, panels
from pycore.charts.marks import Area, Axis, Band, Line, Mark, Panel, Points, Rects, Rule, Text
from pycore.language import format_number, format_percent, say

Floats = NDArray[np.float64]

MASS_LIMITS = (2.5, 7.5)
HEIGHT_LIMITS, GROUP_LIMITS = (25, 70), (-0.4, 1.49)
BELLS = 20


class BellGrid:
    """The Normal model on a grid, with a row for each of `sigmas` and a column for each of `mus`."""

    def __init__(self, mus: Floats, sigmas: Floats, mu_prior: Normal, sigma_prior: Exponential) -> None:
        self.mus, self.sigmas, self.step = mus, sigmas, mus[1] - mus[0]
        self.log_prior = mu_prior.log_pdf(mus) + sigma_prior.log_pdf(sigmas)[:, None]

    def posterior(self, values: Floats) -> Floats:
        squares = ((values[:, None] - self.mus) ** 2).sum(axis=0)
        sigmas = self.sigmas[:, None]
        logs = self.log_prior - len(values) * np.log(sigmas) - squares / (2 * sigmas**2)
        weights: Floats = np.exp(logs - logs.max())
        weights /= weights.sum()
        return weights

    def draws(self, posterior: Floats, count: int) -> tuple[Floats, Floats]:
        generator = np.random.default_rng(1)
        rows, columns = np.divmod(generator.choice(posterior.size, count, p=posterior.ravel()), len(self.mus))
        return self.mus[columns] + self.step * generator.uniform(-0.5, 0.5, count), self.sigmas[rows]


PENGUINS = BellGrid(np.linspace(2, 8, 301), np.linspace(0.02, 2.5, 125), Normal(4, 1), Exponential(2))
MAIZE = BellGrid(np.linspace(0, 100, 401), np.linspace(0.5, 50, 100), Normal(50, 20), Exponential(0.1))


def bells_and_contours(masses: Floats, *, titles: Sequence[str], mass: str, mu: str, sigma: str) -> Chart:
    """Some bells that could have given these masses, above the outlines of the posterior."""
    joint, x = PENGUINS.posterior(masses), np.linspace(*MASS_LIMITS, 126)
    centres, widths = PENGUINS.draws(joint, BELLS)
    bells = curves(x, Normal(centres[:, None], widths[:, None]).pdf(x), color="posterior")
    bells = bells.options(xlabel=mass, ylabel=say("chart.density"), xlim=MASS_LIMITS, ylim=(0, 1.6))
    outlines = contour(PENGUINS.mus, PENGUINS.sigmas, joint, mass=[0.5, 0.9], color="posterior")
    outlines = outlines.options(title=titles[1], xlabel=mu, ylabel=sigma, xlim=(3, 7), ylim=(0, 2))
    return panels([bells.options(title=titles[0].format(n=len(masses))), outlines], columns=2)


def two_intervals(masses: Floats, *, mean: str, bird: str, xlabel: str) -> Chart:
    """The birds, under the 90% intervals for their mean and for one more bird."""
    centres, widths = PENGUINS.draws(PENGUINS.posterior(masses), 20_000)
    birds = np.random.default_rng(2).normal(centres, widths)
    scattered = np.random.default_rng(3).uniform(0.1, 0.9, len(masses))
    marks: list[Mark] = [Points(masses, scattered, 2.5, color="ink", opacity=0.6)]
    for name, color, row, draws in (mean, "blue", 1.7, centres), (bird, "orange", 1.25, birds):
        low, high = np.quantile(draws, [0.05, 0.95])
        label = name.format(low=format_number(low, 3), high=format_number(high, 3))
        marks.append(Rects(low, high, row - 0.12, row + 0.12, color=color, label=label))
        marks.append(Line([low, low, np.nan, high, high], [0, row, np.nan, 0, row], "dotted", color=color))
    summary = "; ".join(mark.label for mark in marks if mark.label)
    return Chart(Panel(tuple(marks), Axis(xlabel, MASS_LIMITS), Axis(limits=(0, 2), hidden=True), summary=summary))


def two_groups(heights: Floats, groups: Floats, *, names: Sequence[str], labels: Sequence[str], title: str) -> Chart:
    """The posterior of each group's mean, above that of group 1's minus group 0's."""
    means = [MAIZE.posterior(heights[groups == group]).sum(axis=0) for group in (0, 1)]
    shown = (MAIZE.mus >= HEIGHT_LIMITS[0]) & (MAIZE.mus <= HEIGHT_LIMITS[1])
    rows: list[Mark] = []
    for group, (mean, color) in enumerate(zip(means, ("purple", "blue"), strict=True)):
        top = group + 0.45 * mean[shown] / max(each.max() for each in means)
        rows.append(Band(MAIZE.mus[shown], np.full(len(top), group), top, color=color, opacity=0.45))
        rows.append(Text([HEIGHT_LIMITS[0] + 1], [group + 0.3], [names[group]], "start", color=color))

    probabilities = np.convolve(means[1], means[0][::-1])
    gaps = MAIZE.step * np.arange(1 - len(MAIZE.mus), len(MAIZE.mus))
    heading = title.format(format_percent(probabilities[gaps > 0].sum() + probabilities[gaps == 0].sum() / 2))
    near, above, density = abs(gaps) <= 25, (gaps >= 0) & (gaps <= 25), probabilities / MAIZE.step
    difference = (
        Area(gaps[above], density[above], color="posterior"),
        Line(gaps[near], density[near], color="posterior"),
        Rule("x", 0, color="ink"),
    )
    return Chart(
        Panel(tuple(rows), Axis(labels[0], HEIGHT_LIMITS), Axis(limits=GROUP_LIMITS, hidden=True), summary=heading),
        Panel(difference, Axis(labels[1], (-25, 25)), Axis(say("chart.density")), heading, summary=heading),
    )
