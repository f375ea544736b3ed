"""Each family under R's names for its parameters, and the questions that d, p and q put to it."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.family import COUNT, POSITIVE, PROBABILITY, SHAPE, Domain
from pycore.distributions.gamma import Gamma
from pycore.distributions.hypergeometric import Hypergeometric
from pycore.distributions.poisson import NegativeBinomial
from pycore.language import say
from pycore.r.recycling import plain, recycled


class Call:
    """A family, with its parameters in its own order. They are checked here, so that errors have R's names."""

    def __init__(self, family: Any, **parameters: ArrayLike) -> None:
        pairs = zip(family.domains.values(), parameters.items(), strict=True)
        self.family, self.vectors = family, [_vector(domain, value, name) for domain, (name, value) in pairs]

    def distribution(self, vectors: list[Any]) -> Any:
        return self.family(**dict(zip(self.family.domains, map(plain, vectors), strict=True)))

    def density(self, x: ArrayLike, log: bool) -> Any:
        question = "log_" * checks.flag(log, "log") + ("pmf" if self.family.is_discrete else "pdf")
        return self._ask(question, checks.numbers(x, "x", infinite=True))

    def tail(self, q: ArrayLike, lower_tail: bool) -> Any:
        return self._ask(
            "cdf" if checks.flag(lower_tail, "lower_tail") else "sf", checks.numbers(q, "q", infinite=True)
        )

    def quantile(self, p: ArrayLike, lower_tail: bool) -> Any:
        lower = checks.flag(lower_tail, "lower_tail")
        levels, *vectors = np.broadcast_arrays(*recycled(checks.probabilities(p, "p"), *self.vectors))
        if any(vector.ndim for vector in self.vectors):
            members = [self.distribution(row) for row in zip(*(vector.flat for vector in vectors), strict=True)]  # type: ignore[arg-type]
        else:
            members = [self.distribution(self.vectors)] * levels.size
        pairs = zip(members, levels.ravel().tolist(), strict=True)
        found = [each.quantile(level) if lower else each.tail_quantile(level, upper=True) for each, level in pairs]
        return plain(np.reshape(found, levels.shape))

    def _ask(self, question: str, x: Floats) -> Any:
        x, *vectors = recycled(x, *self.vectors)
        return getattr(self.distribution(vectors), question)(x) if all(it.size for it in vectors) else np.empty(0)


def _vector(domain: Domain, values: ArrayLike, name: str) -> Floats:
    if isinstance(values, int | float):
        return np.array(float(domain.check(values, name)))
    floats = checks.numbers(values, name)
    if floats.size:
        domain.checked(plain(floats), name)
    return floats


def gamma(shape: ArrayLike, rate: ArrayLike | None, scale: ArrayLike | None) -> Call:
    if scale is None:
        return Call(Gamma, shape=shape, rate=1 if rate is None else rate)
    if rate is not None:
        raise TypeError(say("r.rate_or_scale"))
    return Call(Gamma, shape=shape, rate=1 / _vector(POSITIVE, scale, "scale"))


def hypergeometric(m: ArrayLike, n: ArrayLike, k: ArrayLike) -> Call:
    marked, others = recycled(_vector(COUNT, m, "m"), _vector(COUNT, n, "n"))
    return Call(Hypergeometric, population=marked + others, m=marked, k=k)


def negative_binomial(size: ArrayLike, prob: ArrayLike | None, mu: ArrayLike | None) -> Call:
    if mu is not None and prob is None:
        return Call(NegativeBinomial, size=size, mu=mu)
    if prob is None or mu is not None:
        raise TypeError(say("r.prob_or_mu"))
    sizes, p = recycled(_vector(SHAPE, size, "size"), _vector(POSITIVE, _vector(PROBABILITY, prob, "prob"), "prob"))
    return Call(NegativeBinomial, size=sizes, mu=sizes * (1 - p) / p)
