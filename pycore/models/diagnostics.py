"""Whether chains can be trusted: rank-normalised R-hat, and bulk and tail effective draws.

The definitions are those of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), Bayesian Analysis 16(2).
Arrays are (quantity, chain, draw), with an even number of draws.
"""

from __future__ import annotations

import functools
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from pycore.base.checks import Floats

VALUES_AT_ONCE = 100_000
FIRST_LAGS = 16  # Good chains forget sooner than this, and a few lags cost less than a Fourier transform.


class Diagnostics(NamedTuple):
    """`r_hat`, `bulk` and `tail` have a value for each of `names`. `divergences` counts the paths that flew off."""

    names: list[str]
    r_hat: Floats
    bulk: Floats
    tail: Floats
    divergences: int


def diagnose(names: list[str], chains: Floats, divergences: int) -> Diagnostics:
    at_once = max(1, VALUES_AT_ONCE // chains[0].size)
    parts = [_diagnose(chains[start : start + at_once]) for start in range(0, len(chains), at_once)]
    r_hat, bulk, tail = np.concatenate(parts, axis=1)
    return Diagnostics(names, r_hat, bulk, tail, divergences)


def _diagnose(chains: Floats) -> Floats:
    # Each chain is cut in two, so that one that drifts disagrees with itself.
    halves = chains.reshape(len(chains), 2 * chains.shape[1], -1)
    scores, ordered = _normal_scores(halves)
    last = ordered.shape[1] - 1
    low, middle, high = (
        (ordered[:, int(place)] + place % 1 * (ordered[:, int(place) + 1] - ordered[:, int(place)]))[:, None, None]
        for place in (0.05 * last, 0.5 * last, 0.95 * last)
    )
    distances, _ = _normal_scores(np.abs(halves - middle))
    r_hat = np.maximum(_r_hat(scores), _r_hat(distances))
    tail = np.minimum(_effective_draws(1.0 * (halves <= low)), _effective_draws(1.0 * (halves <= high)))
    # Chains that never moved have no variance, and the formulas give NaN.
    return np.array([np.nan_to_num(r_hat, nan=np.inf, posinf=np.inf), *np.nan_to_num([_effective_draws(scores), tail])])


def _normal_scores(chains: Floats) -> tuple[Floats, Floats]:
    """Each draw replaced by the normal quantile of its rank, with ties sharing theirs; and the draws in order."""
    count, size = len(chains), chains[0].size
    order = (chains.reshape(count, size).argsort(axis=1) + size * np.arange(count)[:, None]).ravel()
    ordered = chains.take(order)
    is_new = np.append(True, ordered[1:] != ordered[:-1])
    is_new[::size] = True
    starts = np.flatnonzero(is_new)
    lengths = np.diff(starts, append=len(order))
    scores = np.empty(len(order))
    scores[order] = _scores_of_ranks(size)[2 * (starts % size) + lengths - 1].repeat(lengths)
    return scores.reshape(chains.shape), ordered.reshape(count, size)


@functools.lru_cache(maxsize=4)
def _scores_of_ranks(size: int) -> Floats:
    """For the ranks 1, 1.5, 2, ... size."""
    shares = (np.arange(2, size + 2) / 2 - 3 / 8) / (size + 1 / 4)
    lower = np.array(list(map(NormalDist().inv_cdf, shares.tolist())))
    return np.concatenate([lower, -lower[-2::-1]])


def _r_hat(chains: Floats) -> Floats:
    """The spread of all the draws over the spread within a chain. It nears 1 as the chains come to agree."""
    length = chains.shape[2]
    within, between = chains.var(axis=2, ddof=1).mean(axis=1), chains.mean(axis=2).var(axis=1, ddof=1)
    return np.asarray(np.sqrt((length - 1) / length + between / within))


def _effective_draws(chains: Floats, every_lag: bool = False) -> Floats:
    """The number of draws over the time that a chain takes to forget, by Geyer's initial monotone sequence."""
    _, count, length = chains.shape
    means = chains.mean(axis=2, keepdims=True)
    every_lag = every_lag or length < 2 * FIRST_LAGS
    covariances = _autocovariances(chains - means, every_lag) / (count * length)
    variance = covariances[:, :1]
    correlations = 1 - (variance * length / (length - 1) - covariances) / (variance + means.var(axis=1, ddof=1))
    correlations[:, 0] = 1

    # Correlations are summed in pairs, until noise makes a pair negative.
    lags = 2 * max((length - 1) // 2, 1) if every_lag else FIRST_LAGS
    even = correlations[:, 0:lags:2]
    pairs = even + correlations[:, 1:lags:2]
    positive = np.logical_and.accumulate(pairs > 0, axis=1)
    unfinished = positive[:, -1].copy()
    positive[:, -1] = False
    stop = np.arange(len(pairs)), positive.sum(axis=1)
    last = np.where(pairs[stop] >= 0, even[stop], np.maximum(even[stop], 0))
    time = 2 * (np.minimum.accumulate(pairs, axis=1) * positive).sum(axis=1) - 1 + last
    effective: Floats = count * length / np.maximum(time, 1 / np.log10(count * length))
    if unfinished.any() and not every_lag:
        effective[unfinished] = _effective_draws(chains[unfinished], every_lag=True)
    return effective


def _autocovariances(centred: Floats, every_lag: bool) -> Floats:
    """Sums over all chains of each draw times the draw `lag` later."""
    length = centred.shape[2]
    if every_lag:
        spectrum = np.fft.rfft(centred, 2 * length)
        return np.fft.irfft((spectrum.real**2 + spectrum.imag**2).sum(axis=1))[:, :length]
    sums = [np.vecdot(centred[..., lag:], centred[..., : length - lag]) for lag in range(FIRST_LAGS)]
    return np.asarray(np.sum(sums, axis=2).T)
