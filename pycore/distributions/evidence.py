"""The one record of what a distribution has seen: its latest update, all its data, and how probable they were."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from pycore.numerics.weights import Weights

MOST_OWN_LIKELIHOODS = 100


class Data:
    """What identifies the data of some updates, so that evidence is compared only where it is about the same data.

    `sums` come from built-in likelihoods. `log_arrangements` counts the orders in which those data could have come.
    `own` has an entry for each of the student's own likelihoods, whose data nobody can see.
    """

    def __init__(self, sums: Mapping[str, float], log_arrangements: float = 0.0, own: tuple[Any, ...] = ()) -> None:
        self.sums, self.log_arrangements, self.own = sums, log_arrangements, own

    def data(self) -> Data:
        return self

    def __add__(self, later: Data) -> Data:
        sums = {name: self.sums.get(name, 0) + later.sums.get(name, 0) for name in {**self.sums, **later.sums}}
        own = (self.own + later.own)[: MOST_OWN_LIKELIHOODS + 1]
        return Data(sums, self.log_arrangements + later.log_arrangements, own)

    def has_same_sums(self, other: Data) -> bool:
        # Measurements around zero may sum to mere rounding, which depends on their order.
        noise = 1e-12 * math.sqrt(self.sums.get("sum(data**2)", 0) * self.sums.get("len(data)", 0))
        return self.sums.keys() == other.sums.keys() and all(
            math.isclose(total, other.sums[name], rel_tol=1e-12, abs_tol=noise if name == "sum(data)" else 0)
            for name, total in self.sums.items()
        )

    def __str__(self) -> str:
        return ", ".join(f"{name}={total:.12g}" for name, total in self.sums.items()) or "?"


class Record:
    """One update, and the totals of those before it. A long run of updates takes no more memory than one.

    `seen` is the update's Data, or a likelihood that gives them. `probability` is that of those data. If it is not
    given, it is worked out when first asked for.
    """

    def __init__(self, prior: Any, likelihood: Any, seen: Any, probability: Weights | None = None) -> None:
        earlier: Record | None = prior.record
        self.likelihood, self._probability = likelihood, probability
        self._seen = seen if earlier is None else earlier.data + seen.data()
        self._earlier_evidence = None if earlier is None else earlier.evidence
        self.prior = object.__new__(type(prior))
        self.prior.__dict__ = {**prior.__dict__, "record": None}

    @property
    def data(self) -> Data:
        """All the data since the first prior."""
        data: Data = self._seen.data()
        return data

    @property
    def total_probability(self) -> Weights:
        """Of the latest data alone."""
        if self._probability is None:
            self._probability = self.prior.probability_of(self.likelihood)
        return self._probability

    @property
    def evidence(self) -> Weights:
        """Of all the data since the first prior."""
        earlier = self._earlier_evidence
        return self.total_probability if earlier is None else earlier * self.total_probability


def evidence(record: Record | None) -> Any:
    return 1.0 if record is None else record.evidence.numbers().item()


def log_evidence(record: Record | None) -> float:
    return 0.0 if record is None else float(record.evidence.logs[0])
