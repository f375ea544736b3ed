"""A model after its data."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.display import view
from pycore.distributions.draws import Draws
from pycore.models import limits
from pycore.models.comparison import Loo
from pycore.models.fit import Fit
from pycore.models.marginal import Marginal
from pycore.models.new_data import at_new_data
from pycore.models.recording import value_of
from pycore.models.simulation import Simulation, draw_forwards, generator
from pycore.models.trace import Trace

if TYPE_CHECKING:
    from pycore.charts.chart import Chart


class Posterior(Simulation):
    """What `Model.update` returns. `posterior["b"]` gives the `Draws` of a parameter or of a formula.

    After MCMC, `diagnostics` has the arrays `r_hat`, `bulk` and `tail`, their `names`, and the count of `divergences`.

    >>> posterior = Model(p=Beta(1, 1), k=lambda p: Binomial(9, p)).update({"k": 6}, method="grid")
    >>> round(posterior["p"].mean(), 3), round(posterior["p"].at_least(0.5), 2)
    (0.636, 0.83)
    """

    def __init__(self, trace: Trace, fit: Fit, left_out: list[str], random: np.random.Generator) -> None:
        values = {name: trace.variables[name].law.typed(each) for name, each in fit.values.items()}
        super().__init__(trace, values, fit.chains)
        self.fit, self.left_out, self.diagnostics, self._random = fit, left_out, fit.diagnostics, random
        # Laplace's normal can spill past a parameter's bounds, where the model means nothing.
        self.is_possible = np.ones(self.draws, bool)
        for inside in trace.evaluate([value_of(each.law.contains(each.value)) for each in trace.parameters], values):
            self.is_possible &= inside.reshape(self.draws, -1).all(axis=1)
        if any(each.is_unknown and name not in values for name, each in trace.variables.items()):
            nearest = np.resize(np.flatnonzero(self.is_possible), self.draws)
            rows = np.where(self.is_possible, np.arange(self.draws), nearest)
            known = {name: each[rows] for name, each in values.items()}
            self.values = draw_forwards(trace, known, self.draws, random, outcomes=False) | values

    def __getitem__(self, name: str) -> Draws:
        draws = super().__getitem__(name)
        return Marginal(draws, self.fit.marginals[name]) if name in self.fit.marginals else draws

    def _some_draws(self, count: int) -> dict[str, NDArray[Any]]:
        """Draws of the parameters, evenly spaced among those that are possible."""
        rows = np.flatnonzero(self.is_possible)
        rows = rows[(np.arange(count) * (len(rows) / count)).astype(np.intp)]
        return {name: self.values[name][rows] for name in self.fit.values}

    def predictive(self, data: Any = None, *, draws: int | None = None, seed: int | None = None) -> Simulation:
        """What the model expects at new values of its predictors. With no `data`, it simulates the same data set again.

        There is one simulation for each draw of the parameters, or fewer if they would not fit in memory.

        >>> model = Model(b=Normal(0, 10), mu=lambda b, x: b * x, y=lambda mu: Normal(mu, 1))
        >>> posterior = model.update({"x": [1, 2, 3], "y": [2.1, 3.9, 6.0]}, seed=1)
        >>> posterior.predictive({"x": [4, 5]})["y"].mean().round().tolist()
        [8.0, 10.0]
        """
        trace = self.trace if data is None else at_new_data(self.trace, data, self._some_draws(1))
        if draws is None:
            largest = max(each.size for each in trace.variables.values())
            draws = min(int(self.is_possible.sum()), max(limits.VALUES // largest, 1))
        limits.check("draws", draws := checks.count(draws, "draws", least=1), limits.DRAWS)
        shared = {name for name, each in trace.variables.items() if each is self.trace.variables[name]}
        known = {name: each for name, each in self._some_draws(draws).items() if name in shared}
        values = draw_forwards(trace, known, draws, generator(self._random if seed is None else seed, trace))
        return Simulation(trace, values, self.chains if draws == self.draws else 1)

    def loo(self) -> Loo:
        """How well the model predicts each row when that row is left out, by Pareto-smoothed importance sampling.

        >>> model = Model(mean=Normal(0, 10), y=lambda mean: Normal(mean, 1))
        >>> round(model.update({"y": [0.3, -0.5, 1.2, 0.8, -0.1]}, seed=1).loo().elpd)
        -6
        """
        draws = self.draws if self.diagnostics else min(int(self.is_possible.sum()), 4000)
        efficiency = min(self.diagnostics.bulk.mean() / draws, 1) if self.diagnostics else 1
        return Loo(self.trace, self._some_draws(draws), efficiency)

    def plot_chains(self, *names: str | Draws) -> Chart:
        """The path of each MCMC chain. Chains that agree make one even band.

        >>> chart = Model(p=Beta(1, 1), k=lambda p: Binomial(9, p)).update({"k": 6}, seed=1).plot_chains()
        """
        return view("models.marginals.plot_chains", self, names)

    def plot_fit(self, predictor: str, outcome: str | None = None, *, mass: float = 0.9) -> Chart:
        """The data against a predictor, with the fitted mean, its interval, and the interval for new observations.

        Other predictors are held at their medians. One with a few categories gets a line for each.

        >>> model = Model(b=Normal(0, 10), y=lambda b, x: Normal(b * x, 1))
        >>> chart = model.update({"x": [1, 2, 3], "y": [2.1, 3.9, 6.0]}, seed=1).plot_fit("x")
        """
        return view("models.fits.plot_fit", self, predictor, outcome, checks.interval_mass(mass))

    def plot_check(self, outcome: str | None = None) -> Chart:
        """The data among data sets simulated from the posterior. If the model is good, it looks like one of them.

        >>> model = Model(rate=Gamma(2, 1), goals=lambda rate: Poisson(rate))
        >>> chart = model.update({"goals": [1, 0, 3, 2, 1, 1]}, seed=1).plot_check()
        """
        return view("models.replicates.plot_check", self, outcome)
