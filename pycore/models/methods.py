"""The way from a model and its data to draws: before the outcomes are seen, or after."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pycore.base import checks
from pycore.models import grid, laplace, limits, mcmc, say
from pycore.models.data import column_names
from pycore.models.definitions import Definition
from pycore.models.density import Density
from pycore.models.peaks import find_peaks
from pycore.models.posterior import Posterior
from pycore.models.progress import Progress
from pycore.models.roles import attach, check_for_update
from pycore.models.simulation import Simulation, draw_forwards, generator
from pycore.models.starts import check_ranges, find_starts
from pycore.models.trace import Trace

DRAWS_BY_METHOD = {"mcmc": mcmc.DRAWS, "laplace": laplace.DRAWS, "grid": grid.DRAWS}
FEWEST_DRAWS = 80


def simulate(
    definitions: Mapping[str, Definition], data: Any, draws: int, seed: int | None, observed: Sequence[str] | None
) -> Simulation:
    limits.check("draws", draws := checks.count(draws, "draws", least=1), limits.DRAWS)
    trace = attach(definitions, {} if data is None else data, observed)
    if not (values := draw_forwards(trace, {}, draws, generator(seed, trace))):
        raise ValueError(say("model.empty"))
    return Simulation(trace, values)


def update(
    definitions: Mapping[str, Definition],
    data: Any,
    method: str,
    seed: int | None,
    draws: int | None,
    observed: Sequence[str] | None,
    points: int | None,
    check: bool,
) -> Posterior:
    if method not in DRAWS_BY_METHOD:
        raise ValueError(say("model.unknown_method", method=checks.quote(method)))
    if points is not None and method != "grid":
        raise ValueError(say("model.points_without_grid"))
    points = None if points is None else checks.count(points, "points", least=3)
    trace = attach(definitions, data, observed)
    left_out = [name for name in column_names(data) if name not in trace.columns]
    check_for_update(trace, left_out)
    draws = _checked_size(trace, method, draws)

    # A grid and Laplace's approximation owe nothing to chance, so their draws are the same every time.
    random = generator(0 if seed is None and method != "mcmc" else seed, trace)
    with Progress() as progress, np.errstate(all="ignore"):
        density = Density(trace, centred=method == "laplace")
        check_ranges(density, random)
        peaks = find_peaks(density, find_starts(density, random), progress)
        if method == "grid":
            fit = grid.fit_by_grid(density, peaks, draws, points, random, progress)
        elif method == "laplace":
            fit = laplace.fit_by_laplace(density, peaks, draws, random, progress)
        else:
            fit = mcmc.fit_by_mcmc(density, peaks, draws, check, random, progress)
    if check and fit.problems:
        raise RuntimeError(" ".join([*fit.problems, say(f"fit.look_{method}")]))
    return Posterior(trace, fit, left_out, random)


def _checked_size(trace: Trace, method: str, draws: int | None) -> int:
    """Refuse a model that the method cannot take, and settle the number of draws."""
    size = sum(each.size for each in trace.parameters)
    if method == "grid":
        limits.check("grid_parameters", size, limits.GRID_PARAMETERS)
    elif discrete := [each.name for each in trace.parameters if each.law.is_discrete]:
        raise ValueError(say("model.discrete_parameter", name=discrete[0], method=method))
    if method == "laplace":
        limits.check("laplace_parameters", size, limits.LAPLACE_PARAMETERS)
    draws = DRAWS_BY_METHOD[method] if draws is None else checks.count(draws, "draws", least=FEWEST_DRAWS)
    limits.check("draws", draws, min(limits.DRAWS, math.floor(limits.VALUES / size)))
    return draws
