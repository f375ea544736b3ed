"""Running the chains: warm up, draw, check, and go on with more draws or more care until the checks pass."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from pycore.base.checks import Floats
from pycore.language import format_number
from pycore.models import limits, say
from pycore.models.density import Density
from pycore.models.diagnostics import Diagnostics, diagnose
from pycore.models.fit import Fit
from pycore.models.hamiltonian import DIVERGENT_ERROR, State, step
from pycore.models.peaks import Peaks
from pycore.models.progress import Progress
from pycore.models.whitening import Whitened

CHAINS = 8
DRAWS = 4000
HIGHEST_R_HAT = 1.01
HOPELESS_R_HAT = 1.3
FEWEST_EFFECTIVE = 400
# Each attempt's share of proposals to accept, its warm-up steps between whitenings, and how often its draws may double.
ATTEMPTS = [(0.85, (10, 25, 40), 1), (0.95, (50, 100, 150), 2), (0.99, (100, 200), 3)]
PATH_LENGTHS = 1.0, 2.6  # In standard deviations. About a quarter of an orbit forgets where it began.
MOST_LEAPS = 128  # In one path.
MOST_LEAPS_IN_ALL = 200_000
DIVERGENT_SHARE = 1 / 2000  # So few, from steps that are already careful, leave out too little to matter.


class Chains:
    """Eight chains that share a step size and a whitening."""

    def __init__(self, density: Density, peaks: Peaks, random: np.random.Generator, progress: Progress) -> None:
        self.random, self.progress = random, progress
        self.landscape, tops = Whitened.around(density, peaks)
        self.step_size, self.longest_step = 0.8 * density.size**-0.15, 1.5
        self.widest, self.leaps_taken = 1.0, 0
        # Every peak gets chains, so that R-hat can tell if they fail to mix. They start on its slopes.
        tops = tops[np.arange(CHAINS) % len(tops)]
        scatter = random.standard_normal(tops.shape)
        for _ in range(20):
            self._go_to(tops + scatter)
            is_low = ~(self.state.log_density > peaks.height.min() - 10 - 2 * density.size)
            if not is_low.any():
                break
            scatter[is_low] /= 3

    def _go_to(self, position: Floats) -> None:
        self.state = State(position, *self.landscape.evaluate(position))

    def _steps(self, count: int, stage: str) -> Iterator[Floats]:
        """Take the steps, and yield each one's errors of energy."""
        for done, length in enumerate(self.random.uniform(*PATH_LENGTHS, count).tolist()):
            self.progress.show(stage, done * CHAINS, count * CHAINS)
            length *= min(self.widest, MOST_LEAPS * self.step_size / PATH_LENGTHS[1])
            leaps = math.ceil(length / self.step_size)
            self.state, errors = step(self.landscape, self.state, length / leaps, leaps, self.random)
            self.leaps_taken += leaps
            yield errors

    def _tune(self, count: int, acceptance: float) -> list[State]:
        """Shorten the step when too few proposals are accepted, and lengthen it when too many are."""
        states = []
        for done, errors in enumerate(self._steps(count, "warming")):
            surplus = np.exp(-np.maximum(errors, 0)).mean() - acceptance
            change = max(surplus / math.sqrt((1 - acceptance) * (done + 3)), -0.7)
            self.step_size = min(self.step_size * math.exp(change), self.longest_step)
            states.append(self.state)
        return states

    def warm_up(self, acceptance: float, windows: tuple[int, ...]) -> None:
        for count in windows:
            positions, _, slopes = map(np.concatenate, zip(*self._tune(count, acceptance), strict=True))
            if len(positions) > 10 * CHAINS:
                self.landscape, convert = self.landscape.improved(positions, slopes)
                self._go_to(convert(self.state.position))
                self.widest = max(1.0, float(convert(positions).std(axis=0).max()) / 1.2)
        self._tune(windows[-1] // 2, acceptance)

    def draw(self, count: int) -> tuple[Floats, int]:
        """Positions as (chain, draw, column), and the number of divergences."""
        positions, errors = np.empty((CHAINS, count, self.landscape.density.size)), np.empty((count, CHAINS))
        for done, error in enumerate(self._steps(count, "sampling")):
            positions[:, done], errors[done] = self.state.position, error
        unwhitened = self.landscape.position(positions.reshape(CHAINS * count, -1))
        return unwhitened.reshape(positions.shape), int(np.sum(errors > DIVERGENT_ERROR))


def fit_by_mcmc(
    density: Density, peaks: Peaks, draws: int, insist: bool, random: np.random.Generator, progress: Progress
) -> Fit:
    """Without `insist`, the first draws are kept, whatever they are like."""
    chains = Chains(density, peaks, random, progress)
    for attempt, (acceptance, windows, doublings) in enumerate(ATTEMPTS):
        chains.warm_up(acceptance, windows)
        leaps_before = chains.leaps_taken
        positions, divergences = chains.draw(2 * math.ceil(draws / CHAINS / 2))
        for doubled in range(doublings + 1):
            fit, checks = _fit(density, positions, divergences)
            count = CHAINS * positions.shape[1]
            if not insist or not (fit.problems or (divergences and not attempt)):
                return fit
            has_room = 2 * count <= min(limits.DRAWS, limits.VALUES // density.size)
            has_time = 2 * chains.leaps_taken - leaps_before <= MOST_LEAPS_IN_ALL
            is_hopeful = checks.r_hat.max() < HOPELESS_R_HAT and divergences <= DIVERGENT_SHARE * count * bool(attempt)
            if not (has_room and has_time and is_hopeful and (doubled < doublings)):
                break
            more, more_divergences = chains.draw(positions.shape[1])
            positions, divergences = np.concatenate([positions, more], axis=1), divergences + more_divergences
        if chains.leaps_taken > MOST_LEAPS_IN_ALL / 2 or (attempt and checks.r_hat.max() > HOPELESS_R_HAT):
            break
        if divergences:  # They can be too rare to lower the share of proposals accepted.
            chains.longest_step = chains.step_size / 2.5
    return fit


def _fit(density: Density, positions: Floats, divergences: int) -> tuple[Fit, Diagnostics]:
    values = density.values(positions.reshape(-1, density.size))
    count = CHAINS * positions.shape[1]
    by_element = np.concatenate([each.reshape(count, -1).T for each in values.values()])
    checks = diagnose(density.names, by_element.reshape(density.size, CHAINS, -1), divergences)
    effective = np.minimum(checks.bulk, checks.tail)
    problems = []
    if divergences > DIVERGENT_SHARE * count:
        problems.append(say("fit.divergent", count=divergences, draws=count))
    if checks.r_hat.max() >= HIGHEST_R_HAT:
        name, r_hat = checks.names[checks.r_hat.argmax()], format_number(checks.r_hat.max())
        problems.append(say("fit.disagreeing", name=name, r_hat=r_hat, draws=count))
    elif effective.min() < FEWEST_EFFECTIVE:
        problems.append(say("fit.slow", name=checks.names[effective.argmin()], count=int(effective.min()), draws=count))
    account = say("fit.mcmc", chains=CHAINS, draws=positions.shape[1], divergences=divergences)
    return Fit(values, account, problems, chains=CHAINS, diagnostics=checks), checks
