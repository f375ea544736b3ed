"""A Bayesian model, written as a textbook lists it.

The work is done in pycore.models, which is imported only when a model is made: `from pycore import *` stays quick,
and a page that has no model never downloads it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pycore.base.display import Displayable, Output, view

if TYPE_CHECKING:
    from pycore.models.posterior import Posterior
    from pycore.models.simulation import Simulation
    from pycore.tables.table import Table


class Model(Displayable):
    """Named variables, each a distribution or a function of the variables and data columns that it names.

    A function returns a distribution, or a formula's value. `.per(column)` repeats a distribution for each label.

    >>> Model(
    ...     a=Normal(178, 20),
    ...     b=Normal(0, 10),
    ...     sigma=Exponential(0.1),
    ...     mu=lambda a, b, weight: a + b * (weight - 45),
    ...     height=lambda mu, sigma: Normal(mu, sigma),
    ... )
         a ~ Normal(178, 20)
         b ~ Normal(0, 10)
     sigma ~ Exponential(0.1)
        mu = a + b * (weight - 45)
    height ~ Normal(mu, sigma)
    """

    def __init__(self, /, **variables: Any) -> None:
        from pycore.models.definitions import define

        self._names, self.definitions = list(variables), define(variables)

    def simulate(
        self, data: Any = None, *, draws: int = 1000, seed: int | None = None, observed: Sequence[str] | None = None
    ) -> Simulation:
        """What the model expects before it has seen any outcome. `data` holds the predictors.

        >>> model = Model(b=Normal(0, 1), y=lambda b, x: Normal(b * x, 1))
        >>> model.simulate({"x": [1, 2, 3]}, draws=100, seed=1)["y"].values.shape
        (100, 3)
        """
        from pycore.models.methods import simulate

        return simulate(self.definitions, data, draws, seed, observed)

    def update(
        self,
        data: Any,
        *,
        method: str = "mcmc",
        seed: int | None = None,
        draws: int | None = None,
        observed: Sequence[str] | None = None,
        points: int | None = None,
        check: bool = True,
    ) -> Posterior:
        """The posterior, given a dictionary, a Table or a DataFrame. The variables that it holds are observed.

        `method` is "mcmc", "laplace" or "grid". MCMC goes past `draws` until every parameter has an R-hat under 1.01
        and 400 effective draws. `points` fixes the points along each axis of a grid. A fit that cannot be trusted
        raises an error, unless `check=False`. `observed` lists the observed variables, where a name is ambiguous.

        >>> globe = Model(p=Beta(1, 1), water=lambda p: Binomial(9, p))
        >>> round(globe.update({"water": 6}, seed=1)["p"].mean(), 1)
        0.6
        >>> round(globe.update({"water": 6}, method="laplace")["p"].sd(), 3)
        0.157
        """
        from pycore.models.methods import update

        return update(self.definitions, data, method, seed, draws, observed, points, check)

    def __repr__(self) -> str:
        return str(view("models.equations.equations", {name: self.definitions[name] for name in self._names}))

    def _outputs_(self) -> list[Output]:
        return [{"kind": "text", "text": repr(self)}]


def compare(posteriors: Mapping[str, Posterior]) -> Table:
    """Models of the same data, from the best predictor to the worst, by their `loo()`.

    A difference of less than about two of its standard errors could be chance.

    >>> data = {"x": [1, 2, 3, 4, 5, 6], "y": [1.2, 1.9, 3.1, 4.2, 4.8, 6.1]}
    >>> flat = Model(a=Normal(0, 10), y=lambda a: Normal(a, 1)).update(data, seed=1)
    >>> line = Model(b=Normal(0, 10), y=lambda b, x: Normal(b * x, 1)).update(data, seed=1)
    >>> compare({"flat": flat, "line": line})
    Model ...
    line ...
    flat ...
    """
    from pycore.models.comparison import comparable_loos

    table: Table = view("models.tables.comparison", comparable_loos(posteriors))
    return table
