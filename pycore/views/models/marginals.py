"""Charts of a model's variables: one at a time, two together, and along the chains."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pycore.charts.chart import Chart, panels
from pycore.charts.layout import MAX_PANELS
from pycore.charts.marks import Axis, Curves, Panel, Points
from pycore.charts.surfaces import contour, heatmap
from pycore.distributions.draws import Draws
from pycore.language import format_number
from pycore.models import say
from pycore.models.mcmc import HIGHEST_R_HAT
from pycore.models.posterior import Posterior
from pycore.models.simulation import Simulation
from pycore.views.models.tables import shown_names

MOST_CHAIN_PANELS = 6
MOST_STEPS_SHOWN = 500
MOST_POINTS = 1000
CELLS = 60


def plot_marginals(simulation: Simulation, names: Sequence[str], mass: float) -> Chart:
    color = "posterior" if isinstance(simulation, Posterior) else "blue"
    chosen = shown_names(simulation, names)
    charts = [simulation[name].plot(interval=mass, color=color).options(xlabel=name) for name in chosen[:MAX_PANELS]]
    return _tiled(charts, say("chart.first", shown=len(charts), total=len(chosen)) * (len(charts) < len(chosen)))


def _tiled(charts: list[Chart], title: str) -> Chart:
    return panels(charts, columns=2 if len(charts) == 4 else min(len(charts), 3), title=title)


def plot_joint(x: Draws, y: Draws) -> Chart:
    """A heat map of the density, with the lines that enclose half and 90% of it. Few draws are shown as they are."""
    for draws in (x, y):
        draws.require_single()
    with np.errstate(all="ignore"):
        correlation = float(np.nan_to_num(np.corrcoef(x.values, y.values)[0, 1]))
    means = {key: format_number(draws.mean(), 3) for key, draws in {"x_mean": x, "y_mean": y}.items()}
    summary = say("chart.joint", x=x.name or "x", y=y.name or "y", correlation=format_number(correlation, 2), **means)
    # Cells cannot follow a ridge that is thinner than they are.
    if len(x.values) <= MOST_POINTS or abs(correlation) > 0.98 or min(x.sd(), y.sd()) == 0:
        some = slice(None, None, -(-len(x.values) // MOST_POINTS))
        points = Points(x.values[some], y.values[some], radius=2, color="posterior", opacity=0.35)
        return Chart(Panel((points,), Axis(x.name), Axis(y.name), summary=summary))
    across, up, density = _smoothed(x, y, correlation)
    picture = heatmap(across, up, density, zlabel=say("chart.density"), color="posterior", xlabel=x.name, ylabel=y.name)
    return (picture + contour(across, up, density, mass=[0.5, 0.9], color="ink")).options(summary=summary)


def _smoothed(x: Draws, y: Draws, correlation: float) -> tuple[Any, Any, Any]:
    """Counts in cells, blurred by a small bell that has the draws' own tilt."""
    edges = [_edges(draws) for draws in (y, x)]
    counts = np.histogram2d(y.values, x.values, edges)[0]
    steps = [each[1] - each[0] for each in edges]
    offsets = np.arange(-8, 9)
    widths = [
        0.8 * len(x.values) ** (-1 / 6) * min(draws.sd(), np.ptp(each) / 6)
        for draws, each in zip((y, x), edges, strict=True)
    ]
    up, across = offsets[:, None] * steps[0] / widths[0], offsets * steps[1] / widths[1]
    bell = np.exp(-(up**2 - 2 * correlation * up * across + across**2) / (2 - 2 * correlation**2))
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(counts, 8, "symmetric"), bell.shape)
    density = np.einsum("ijkl,kl->ij", windows, bell / bell.sum()) / (len(x.values) * steps[0] * steps[1])
    return edges[1][1:] - steps[1] / 2, edges[0][1:] - steps[0] / 2, density


def _edges(draws: Draws) -> Any:
    low, high = np.quantile(draws.values.astype(float), [0.001, 0.999])
    if draws.values.dtype.kind == "f":
        return np.linspace(low, high, CELLS + 1)
    step = max(np.ceil((high - low) / CELLS), 1)
    return np.arange(np.floor(low) - 0.5, high + step + 0.5, step)


def plot_chains(posterior: Posterior, names: Sequence[str | Draws]) -> Chart:
    if posterior.diagnostics is None:
        raise ValueError(say("chart.no_chains"))
    r_hats = dict(zip(posterior.diagnostics.names, posterior.diagnostics.r_hat.tolist(), strict=True))
    paths: dict[str, Any] = {}
    for each in names or shown_names(posterior, None):
        draws = posterior[each] if isinstance(each, str) else each
        labels = [f"{draws.name}[{part}]" for part in draws.member_names()] if draws.batch_shape else [draws.name]
        paths |= zip(labels, np.moveaxis(draws.chains.reshape(*draws.chains.shape[:2], -1), 2, 0), strict=True)
    # The parameters whose chains disagree are the ones to look at.
    shown = sorted(paths, key=lambda name: -r_hats.get(name, 1) * (r_hats.get(name, 1) >= HIGHEST_R_HAT))
    shown = shown[: MAX_PANELS if names else MOST_CHAIN_PANELS]
    charts = [_paths(name, paths[name], r_hats.get(name)) for name in shown]
    return _tiled(charts, say("chart.first", shown=len(shown), total=len(paths)) * (len(shown) < len(paths)))


def _paths(name: str, chains: Any, r_hat: float | None) -> Chart:
    steps = np.arange(0, chains.shape[1], -(-chains.shape[1] // MOST_STEPS_SHOWN))
    colors = ["blue", "orange", "green", "purple"]
    marks = tuple(
        Curves(steps + 1, chains[at::4, steps], color=colors[at], opacity=0.45) for at in range(min(4, len(chains)))
    )
    title = name if r_hat is None else f"{name} ({say('table.r_hat')} {format_number(r_hat)})"
    low, high = (format_number(float(end(chains.mean(axis=1))), 3) for end in (np.min, np.max))
    summary = say("chart.chains", name=name, count=len(chains), low=low, high=high)
    return Chart(Panel(marks, Axis(say("chart.step")), Axis(), title, summary))
