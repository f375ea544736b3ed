"""Comparing two quantities, two models or two hypotheses."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pycore.base import checks
from pycore.distributions.beta import Beta
from pycore.distributions.continuous import Continuous
from pycore.distributions.distribution import Distribution
from pycore.distributions.evidence import MOST_OWN_LIKELIHOODS, Data
from pycore.distributions.gamma import Gamma
from pycore.distributions.normal import Normal
from pycore.inference.grid import Grid
from pycore.language import say
from pycore.numerics.densities import exp, log
from pycore.numerics.incomplete import BetaTails
from pycore.numerics.solvers import expectation
from pycore.numerics.truncation import TruncatedTails, log_between

NEAR_ZERO = 1e-280  # Below it a Beta's cdf is a power of x, and its quantiles soon underflow.


def probability_greater(first: Distribution, second: Distribution) -> float:
    """P(first > second) for two independent quantities, such as two proportions. No simulation is involved.

    Two `Draws` are compared draw by draw, as they may come from one posterior.

    >>> round(probability_greater(Beta(16, 6), Beta(11, 11)), 4)
    0.9446
    """
    _check_distributions(first=first, second=second)
    match first, second:
        case Beta(), Beta():
            # Values near 1 are counted from that end, where floats tell them apart.
            mirrored = Beta(first.beta, first.alpha), Beta(second.beta, second.alpha)
            across = first.sf(0.5) * second.cdf(0.5)
            greater = across + _greater_below_half(first, second) + _greater_below_half(mirrored[1], mirrored[0])
        case Gamma(), Gamma():
            greater = _greater_rate(first, second)
        case Normal(), Normal():
            greater = Normal(first.mean() - second.mean(), math.hypot(first.sd(), second.sd())).sf(0)
        case Continuous(), Continuous():
            greater = _greater_by_quadrature(first, second)
        case _ if first.goes_draw_by_draw and second.goes_draw_by_draw:
            greater = np.greater(first, second).mean()  # type: ignore[call-overload]
        case _ if not isinstance(second, Continuous):
            values, masses = second.masses()
            greater = masses @ first.sf(values)
            if second.spacing or first.spacing:  # A tie on a grid stands for either order.
                greater = (greater + masses @ first.at_least(values)) / 2
        case _:
            values, masses = first.masses()
            greater = masses @ second.cdf(values)
    return min(max(float(greater), 0.0), 1.0)


def _greater_rate(first: Gamma, second: Gamma) -> float:
    """At rate 1, the first's share of their sum is a Beta."""
    total = first.rate + second.rate
    if first.rate < second.rate:
        return float(BetaTails(float(first.shape), float(second.shape)).tail(float(first.rate / total), upper=True))
    return float(BetaTails(float(second.shape), float(first.shape)).tail(float(second.rate / total)))


def _greater_below_half(first: Beta, second: Beta) -> float:
    """P(second < first < 1/2), in three parts, by where each lies from NEAR_ZERO."""
    both_near = first.cdf(NEAR_ZERO) * second.cdf(NEAR_ZERO) * first.alpha / (first.alpha + second.alpha)
    first_far, second_far = first.between(NEAR_ZERO, 0.5), second.between(NEAR_ZERO, 0.5)
    both_far = first_far * second_far
    if both_far:
        both_far *= _greater_by_quadrature(first.truncate(NEAR_ZERO, 0.5), second.truncate(NEAR_ZERO, 0.5))
    return float(both_near + first_far * second.cdf(NEAR_ZERO) + both_far)


def _greater_by_quadrature(first: Continuous, second: Continuous) -> float:
    """Average the wider one's tail over the narrower one, within the range that they share: there it is smooth."""
    low, high = float(max(first.support[0], second.support[0])), float(min(first.support[1], second.support[1]))
    if first.quantile(0.9) - first.quantile(0.1) < second.quantile(0.9) - second.quantile(0.1):
        narrow, tail, certain = first, second.cdf, first.sf(high)
    else:
        narrow, tail, certain = second, first.sf, second.cdf(low)
    shared = math.exp(log_between(narrow.tails, low, high))
    return float(certain + (shared and shared * expectation(tail, TruncatedTails(narrow.tails, low, high).quantile)))


def bayes_factor(first: Any, second: Any, *, same_data: bool = False) -> float:
    """How many times better the first model predicted the data than the second. Update both with the same data.

    A model may be a conjugate prior, a Grid or a Pmf. `Pmf({0.5: 1})` is the hypothesis of one exact value.
    If the models have different likelihoods of your own, `same_data=True` vouches that each is the full probability
    of the same data, with no constant left out.

    >>> data = binomial_likelihood(k=9, n=10)
    >>> round(bayes_factor(Beta(1, 1).update(data), Beta(50, 50).update(data)), 2)
    7.28
    """
    for name, model in (("first", first), ("second", second)):
        if getattr(model, "record", None) is None:
            raise ValueError(say("families.not_updated", name=name, value=checks.quote(model)))
        _require_fine_enough(model)
    data, other = first.record.data, second.record.data
    vouched = checks.flag(same_data, "same_data") and bool(data.own or other.own)
    if not vouched:
        _require_same_data(data, other)
    # The same data may have come to one model in order, and to the other as totals.
    surplus = data.log_arrangements - other.log_arrangements if data.has_same_sums(other) else 0
    if not surplus and type(first.evidence) is not float and type(second.evidence) is not float:
        return first.evidence / second.evidence  # type: ignore[no-any-return]
    return float(exp(first.log_evidence - second.log_evidence - surplus))


def _require_same_data(first: Data, second: Data) -> None:
    if bool(first.own) != bool(second.own):
        raise ValueError(say("families.own_likelihood"))
    if not first.has_same_sums(second):
        raise ValueError(say("families.different_data", first=str(first), second=str(second)))
    pairs = zip(first.own, second.own, strict=True)
    if not (len(first.own) == len(second.own) <= MOST_OWN_LIKELIHOODS and all(a.matches(b) for a, b in pairs)):
        raise ValueError(say("families.unknown_data"))


def _require_fine_enough(model: object) -> None:
    if isinstance(model, Grid) and (reason := model.coarseness()):
        raise ValueError(f"{reason} {say('families.coarse_for_evidence')}")


def one_sided_bayes_factor(
    prior: Distribution, posterior: Distribution, *, below: float | None = None, above: float | None = None
) -> float:
    """By how much the data multiplied the odds that the value is `below` a threshold, or `above` it.

    >>> round(one_sided_bayes_factor(Beta(4, 6), Beta(18, 92), below=0.2), 1)
    60.0
    """
    _check_distributions(prior=prior, posterior=posterior)
    _require_fine_enough(posterior)
    if (below is None) == (above is None):
        raise TypeError(say("families.one_side"))
    threshold = checks.number(below, "below") if above is None else checks.number(above, "above")

    def log_odds(distribution: Distribution) -> float:
        if isinstance(distribution, Continuous):
            upper, log_tail = above is not None, distribution.tails.log_tail
            return log_tail(float(threshold), upper) - log_tail(float(threshold), not upper)
        holds, fails = _sides(distribution, threshold, above is not None)
        return float(log(holds) - log(fails))

    before = log_odds(prior)
    if not math.isfinite(before):
        raise ValueError(say("families.already_certain", name=checks.quote(prior), value=checks.quote(threshold)))
    return float(exp(log_odds(posterior) - before))


def _sides(distribution: Distribution, threshold: float, upper: bool) -> tuple[float, float]:
    """The probability of being strictly on one side, and that of not being. A grid's point lies half on each."""
    if distribution.spacing:
        lower = (distribution.below(threshold) + distribution.cdf(threshold)) / 2
        higher = (distribution.at_least(threshold) + distribution.sf(threshold)) / 2
        return (higher, lower) if upper else (lower, higher)
    if upper:
        return distribution.sf(threshold), distribution.cdf(threshold)
    return distribution.below(threshold), distribution.at_least(threshold)


def _check_distributions(**named: object) -> None:
    for name, value in named.items():
        if not isinstance(value, Distribution):
            raise TypeError(say("families.not_distribution", name=name, value=checks.quote(value)))
        value.require_single()
