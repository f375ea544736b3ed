"""Draws of a parameter whose distribution is also known exactly."""

from __future__ import annotations

from typing import Any

from pycore.base.checks import Floats
from pycore.distributions.distribution import Distribution
from pycore.distributions.draws import Draws
from pycore.distributions.regions import Interval


class Marginal(Draws):
    """Questions about the parameter alone go to `exact`, and have no noise. Arithmetic goes draw by draw."""

    def __init__(self, draws: Draws, exact: Distribution) -> None:
        super().__init__(draws.values, name=draws.name)
        self.exact: Any = exact

    def mean(self) -> Any:
        return self.exact.mean()

    def var(self) -> Any:
        return self.exact.var()

    def mode(self) -> Any:
        return self.exact.mode()

    @property
    def support(self) -> Interval:
        low, high = self.exact.support
        return low, high

    def masses(self) -> Any:
        return self.exact.masses() if self.exact.is_discrete else super().masses()

    def _pdf(self, x: Floats) -> Any:
        return super()._pdf(x) if self.exact.is_discrete else self.exact.pdf(x)

    def _pmf(self, x: Floats) -> Any:
        return self.exact.pmf(x) if self.exact.is_discrete else super()._pmf(x)

    def _cdf(self, x: Floats) -> Any:
        return self.exact.cdf(x)

    def _sf(self, x: Floats) -> Any:
        return self.exact.sf(x)

    def _below(self, x: Floats) -> Any:
        return self.exact.below(x)

    def _at_least(self, x: Floats) -> Any:
        return self.exact.at_least(x)

    def _quantile(self, q: float) -> Any:
        return self.exact.quantile(q)

    def _hdi(self, mass: float) -> Any:
        return self.exact.hdi(mass)

    def _hdr(self, mass: float) -> Any:
        return self.exact.hdr(mass)
