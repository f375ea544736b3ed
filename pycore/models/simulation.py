"""Draws of all of a model's variables, by name."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.display import Displayable, Output, view
from pycore.distributions.draws import Draws
from pycore.models import limits, say
from pycore.models.definitions import suggestion
from pycore.models.trace import Trace, naming
from pycore.tables.columns import Unquoted

if TYPE_CHECKING:
    from pycore.charts.chart import Chart
    from pycore.tables.table import Table


class Simulation(Displayable):
    """What a model expects, before the data or after it. `simulation["height"]` gives one variable's `Draws`.

    >>> simulation = Model(p=Beta(2, 2), k=lambda p: Binomial(9, p)).simulate(draws=500, seed=1)
    >>> simulation["k"].values.shape
    (500,)
    """

    def __init__(self, trace: Trace, values: dict[str, NDArray[Any]], chains: int = 1) -> None:
        self.trace, self.values, self.chains = trace, values, chains
        self.draws = len(next(iter(values.values())))

    def __iter__(self) -> Iterator[str]:
        return (name for name, each in self.trace.variables.items() if name in self.values or each.law is None)

    def __getitem__(self, name: str) -> Draws:
        if name not in list(self):
            raise KeyError(Unquoted(self._why_not(name)))
        variable = self.trace.variables[name]
        values = self.values.get(name)
        if values is None:
            limits.check("values", self.draws * variable.size, limits.VALUES, name)
            [values] = self.trace.evaluate([variable.value], self.values)
        with naming(name):
            return Draws(
                np.broadcast_to(values, (self.draws, *variable.shape)), self.chains, variable.labels or None, name
            )

    def _why_not(self, name: str) -> str:
        if name in self.trace.lacking:
            return say("model.needs_column", name=name, column=self.trace.lacking[name])
        if name in self.trace.variables:
            return say("model.was_observed", name=name)
        return say("model.unknown_variable", name=name, hint=suggestion(name, self))

    def summary(self, mass: float = 0.9, names: list[str] | None = None) -> Table:
        """A table of the mean, standard deviation and interval of each variable, or of those in `names`.

        >>> Model(a=Normal(0, 1)).simulate(seed=1).summary()
        Variable ...
        """
        if isinstance(mass, str | list):
            raise TypeError(say("model.names_by_name", names=[mass] if isinstance(mass, str) else mass))
        return view("models.tables.summary", self, checks.interval_mass(mass), names)

    def plot(self, *names: str, mass: float = 0.9) -> Chart:
        """The distribution of each variable, or of those named. One with many values shows an interval for each.

        >>> chart = Model(a=Normal(0, 1), b=Normal(5, 2)).simulate(seed=1).plot()
        """
        return view("models.marginals.plot_marginals", self, names, checks.interval_mass(mass))

    def plot_joint(self, x: str | Draws, y: str | Draws) -> Chart:
        """How two quantities go together. Each is a variable's name, or draws such as `posterior["a"]["T7"]`.

        >>> chart = Model(a=Normal(0, 1), b=lambda a: Normal(a, 1)).simulate(seed=1).plot_joint("a", "b")
        """
        return view("models.marginals.plot_joint", *(self[each] if isinstance(each, str) else each for each in (x, y)))

    def _outputs_(self) -> list[Output]:
        return self.summary()._outputs_()

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def __repr__(self) -> str:
        return repr(self.summary())


def draw_forwards(
    trace: Trace, known: dict[str, NDArray[Any]], draws: int, random: np.random.Generator, outcomes: bool = True
) -> dict[str, NDArray[Any]]:
    """Draw, in order, each random variable that is not known. One draw of the parameters makes one whole data set."""
    values = dict(known)
    for name, variable in trace.variables.items():
        if name not in values and (variable.is_unknown or (variable.is_observed and outcomes)):
            values[name] = trace.draw(variable, values, draws, random)
    return values


def generator(seed: Any, trace: Trace) -> np.random.Generator:
    """The model and its data go into the seed. Otherwise two groups, each fitted with seed=1, would get the same
    random numbers, and their difference would look far more certain than it is."""
    laws = [
        (name, repr(each.law.distribution) if each.law and each.law.is_fixed else "")
        for name, each in trace.variables.items()
    ]
    salt = zlib.crc32(repr(laws).encode())
    for _, column in sorted(trace.columns.items()):
        is_numeric = column.dtype.kind in "bif"
        salt = zlib.crc32(column.astype(float).tobytes() if is_numeric else repr(column.tolist()).encode(), salt)
    return np.random.default_rng([salt, *checks.generator(seed).bytes(16)])
