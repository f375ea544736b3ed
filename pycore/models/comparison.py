"""Judging models by how well they predict rows that they have not seen."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from pycore.base.checks import Floats, quote
from pycore.base.display import view
from pycore.models import algebra, say
from pycore.models.pareto import leave_one_out
from pycore.models.progress import Progress
from pycore.models.trace import Trace
from pycore.tables.table import ShownAsTable

if TYPE_CHECKING:
    from pycore.tables.table import Table

HIGHEST_K = 0.7
VALUES_AT_ONCE = 1_000_000


class Loo(ShownAsTable):
    """What `posterior.loo()` returns. `elpd` is the sum of each row's log density when left out: higher is better.

    `se` is its standard error, and `p` the effective number of parameters. `pointwise` and `pareto_k` have a value for
    each row. Where k is above 0.7, the row sways the fit so much that its estimate is not to be trusted.

    >>> model = Model(mean=Normal(0, 10), y=lambda mean: Normal(mean, 1))
    >>> model.update({"y": [0.3, -0.5, 1.2, 0.8, -0.1]}, seed=1).loo().pareto_k.shape
    (5,)
    """

    def __init__(self, trace: Trace, values: Mapping[str, Floats], efficiency: float) -> None:
        self.observed = np.concatenate([np.ravel(each.value) for each in trace.outcomes])
        self.is_discrete = [each.law.is_discrete for each in trace.outcomes]
        if len(self.observed) < 2:
            raise ValueError(say("comparison.one_row"))
        parts, done = [], 0
        with Progress() as progress, np.errstate(all="ignore"):
            for logs in _log_likelihoods(trace, values):
                progress.show("rows", done, len(self.observed))
                highest = logs.max(axis=1)
                in_sample = highest + np.log(np.exp(logs - highest[:, None]).mean(axis=1))
                parts.append([*leave_one_out(logs, efficiency), in_sample])
                done += len(logs)
        self.pointwise, self.pareto_k, in_sample = np.concatenate(parts, axis=1)
        self.elpd, self.se = float(self.pointwise.sum()), standard_error(self.pointwise)
        self.p = float(in_sample.sum()) - self.elpd

    def table(self) -> Table:
        """The figures, with a note on any rows whose k is too high."""
        return view("models.tables.loo_table", self)


def _log_likelihoods(trace: Trace, values: Mapping[str, Floats]) -> Iterator[Floats]:
    """As (row, draw), some rows at a time."""
    at_once = max(VALUES_AT_ONCE // len(next(iter(values.values()))), 1)
    for outcome in trace.outcomes:
        logs = algebra.flat(outcome.law.log_density(outcome.value))
        for start in range(0, outcome.size, at_once):
            rows = np.arange(start, min(start + at_once, outcome.size))
            yield np.ascontiguousarray(trace.evaluate([algebra.some_elements(logs, rows)], values)[0].T)


def standard_error(pointwise: Floats) -> float:
    """Of a sum of independent terms."""
    return math.sqrt(len(pointwise) * pointwise.var())


def comparable_loos(posteriors: Mapping[str, Any]) -> dict[str, Loo]:
    """Each model's `loo()`, if they are all about the same data."""
    if not isinstance(posteriors, Mapping) or len(posteriors) < 2:
        raise TypeError(say("comparison.not_a_mapping"))
    for name, each in posteriors.items():
        if not isinstance(each, Loo) and not hasattr(each, "loo"):
            raise TypeError(say("comparison.not_a_posterior", name=quote(name)))
    loos = {name: each if isinstance(each, Loo) else each.loo() for name, each in posteriors.items()}
    (first_name, first), *others = loos.items()
    for name, loo in others:
        if not np.array_equal(loo.observed, first.observed):
            raise ValueError(say("comparison.other_data", first=quote(first_name), second=quote(name)))
        if set(loo.is_discrete) != set(first.is_discrete):
            raise ValueError(say("comparison.other_kind", first=quote(first_name), second=quote(name)))
    return loos
