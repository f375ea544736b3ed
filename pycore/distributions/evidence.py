"""What data a model has seen, so that two models' evidence is compared only where it is about the same data."""

from __future__ import annotations

import math
from collections.abc import Mapping

from pycore.distributions.likelihoods import Likelihood

OWN = "?"  # Marks a likelihood given as a function or as numbers, whose data nobody can tell.


class Seen:
    """The sums that identify the data of all updates so far, and how many ways of arranging them were counted."""

    def __init__(self, sums: Mapping[str, float], log_arrangements: float = 0.0) -> None:
        self.sums, self.log_arrangements = sums, log_arrangements

    def after(self, likelihood: object) -> Seen:
        if isinstance(likelihood, Likelihood):
            return self.plus(likelihood._statistics(), likelihood._log_arrangements)
        return Seen({**self.sums, OWN: 1}, self.log_arrangements)

    def plus(self, sums: dict[str, float], log_arrangements: float = 0.0) -> Seen:
        for name, earlier in self.sums.items():
            sums[name] = sums.get(name, 0) + earlier
        return Seen(sums, self.log_arrangements + log_arrangements)

    def same_as(self, other: Seen) -> bool:
        # Measurements around zero may sum to mere rounding, which depends on their order.
        noise = 1e-12 * math.sqrt(self.sums.get("sum(data**2)", 0) * self.sums.get("len(data)", 0))
        return self.sums.keys() == other.sums.keys() and all(
            math.isclose(total, other.sums[name], rel_tol=1e-12, abs_tol=noise if name == "sum(data)" else 0)
            for name, total in self.sums.items()
        )

    def __str__(self) -> str:
        return ", ".join(f"{name}={total:.12g}" for name, total in self.sums.items() if name != OWN)


NOTHING = Seen({})
