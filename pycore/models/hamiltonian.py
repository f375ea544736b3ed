"""Hamiltonian Monte Carlo. Every array has a row for each chain, so that all the chains move at once."""

from __future__ import annotations

from typing import NamedTuple, Protocol

import numpy as np

from pycore.base.checks import Floats

DIVERGENT_ERROR = 1000.0  # A path whose energy grows by this much has flown off the landscape.


class Landscape(Protocol):
    """A log density over unbounded coordinates."""

    def gradient(self, position: Floats) -> Floats: ...

    def evaluate(self, position: Floats) -> tuple[Floats, Floats]:
        """The log density and its gradient."""


class State(NamedTuple):
    position: Floats
    log_density: Floats
    gradient: Floats


def step(
    landscape: Landscape, now: State, size: float, leaps: int, random: np.random.Generator
) -> tuple[State, Floats]:
    """Flick a puck at random, let it slide over the landscape, and perhaps move to where it stops.

    Returns the next state, and the energy that each path gained by error.
    """
    flick = random.standard_normal(now.position.shape)

    # Leapfrog: the slope pushes the momentum, and the momentum moves the position, in turns.
    momentum = flick + size / 2 * now.gradient
    position = now.position + size * momentum
    for _ in range(leaps - 1):
        momentum += size * landscape.gradient(position)
        position += size * momentum
    log_density, gradient = landscape.evaluate(position)
    momentum += size / 2 * gradient

    # An exact path would keep its energy. Metropolis' rule makes up for the error: accept with chance exp(-error).
    energy_before = np.vecdot(flick, flick) / 2 - now.log_density
    energy_after = np.vecdot(momentum, momentum) / 2 - log_density
    error = np.where(np.isfinite(energy_after), energy_after - energy_before, np.inf)
    accepted = random.random(len(error)) < np.exp(-error)

    return State(
        np.where(accepted[:, None], position, now.position),
        np.where(accepted, log_density, now.log_density),
        np.where(accepted[:, None], gradient, now.gradient),
    ), error
