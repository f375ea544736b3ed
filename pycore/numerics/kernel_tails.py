"""Both tails and the quantiles of the Beta and Gamma distributions, by one method.

A point is a pair (x, y): y = 1 - x for a Beta, so that neither end loses digits, and y = 1 for a Gamma.
The kernel is the density of t = log(x / y). The slope of its logarithm is the gap, which is positive below the mean.
The nearer tail is the kernel over a continued fraction, and the other tail is its complement.
"""

import math
from functools import cached_property

import numpy as np

from pycore.numerics.densities import Floats, Numbers, log_complement
from pycore.numerics.tails import Tails

CHUNK = 16_384  # Points at a time: the working arrays stay in the processor's cache.
# With large shapes the fractions are slow near the mean, so a power series covers this many standard deviations.
CENTRE_WIDTH = 2.5
CENTRE_FROM_SHAPE = 100.0
SMALLEST = 5e-324


class KernelTails(Tails):
    """What Beta(a, b) and Gamma(a) share. The Gamma is the Beta's limit for an infinite b."""

    end: float  # The largest x.

    def __init__(self, a: float, b: float, log_peak: float, switch: float) -> None:
        self.a, self.b, self._log_peak = a, b, log_peak
        self._switch = switch  # The gap above which the lower tail's fraction converges faster than the upper's.
        self._gap_sd = 1 / math.sqrt(1 / a + 1 / b)
        self._centre_gap = CENTRE_WIDTH * self._gap_sd if min(a, b) >= CENTRE_FROM_SHAPE else 0.0

    def _point(self, x: Numbers) -> tuple[Numbers, Numbers]:
        raise NotImplementedError

    def _mean_point(self) -> tuple[float, float]:
        raise NotImplementedError

    def _moved(self, x: float, y: float, factor: float) -> tuple[float, float]:
        """The point whose x / y is `factor` times this one's, kept within the floats."""
        raise NotImplementedError

    def _gap(self, x: Numbers, y: Numbers) -> Numbers:
        raise NotImplementedError

    def _log_kernel(self, x: Numbers, y: Numbers, gap: Numbers) -> Numbers:
        raise NotImplementedError

    def _fraction(self, x: Numbers, y: Numbers, gap: Numbers, upper: bool) -> Numbers:
        """The kernel divided by the tail."""
        raise NotImplementedError

    def log_tail(self, x: float, upper: bool = False) -> float:
        if not 0 < x < self.end:
            return 0.0 if (x <= 0) == upper else -math.inf
        x, y = self._point(x)
        gap = self._gap(x, y)
        return self._log_tail_at(x, y, gap, self._log_kernel(x, y, gap), upper)

    def _log_tail_at(self, x: float, y: float, gap: float, log_kernel: float, upper: bool) -> float:
        if abs(gap) < self._centre_gap:
            return math.log(self._central_tail(gap, upper))
        above = gap < self._switch
        nearer = min(log_kernel - math.log(self._fraction(x, y, gap, above)), 0.0)
        return nearer if above == upper else log_complement(nearer)

    def tail(self, x: Numbers, upper: bool = False) -> Numbers:
        if not isinstance(x, np.ndarray):
            return math.exp(self.log_tail(x, upper))
        points = x.ravel()
        tails = np.empty(points.size)
        with np.errstate(divide="ignore", over="ignore", under="ignore"):
            for start in range(0, points.size, CHUNK):
                tails[start : start + CHUNK] = self._chunk_tails(points[start : start + CHUNK], upper)
        return tails.reshape(x.shape)

    def _chunk_tails(self, points: Floats, upper: bool) -> Floats:
        points = np.clip(points, 0.0, self.end)
        gaps = self._gap(*self._point(points))
        tails = np.empty(points.size)
        central = np.abs(gaps) < self._centre_gap
        if central.any():
            tails[central] = self._central_tail(gaps[central], upper)
        for above in (False, True):
            places = np.flatnonzero(((gaps < self._switch) == above) & ~central)
            if places.size:
                (x, y), gap = self._point(points[places]), gaps[places]
                nearer = np.minimum(np.exp(self._log_kernel(x, y, gap)) / self._fraction(x, y, gap, above), 1.0)
                tails[places] = nearer if above == upper else 1 - nearer
        return tails

    def _central_tail(self, gap: Numbers, upper: bool) -> Numbers:
        between = self._mass_from_mean(gap)
        return 1 - self._below_mean + between if upper else self._below_mean - between

    def _mass_from_mean(self, gap: Numbers) -> Numbers:
        scaled = gap / self._centre_gap
        total = 0.0 * scaled
        for coefficient in self._central_series:
            total += coefficient
            total *= scaled
        return total

    @cached_property
    def _central_series(self) -> list[float]:
        """The density's Taylor series in the gap, from its differential equation, integrated. Highest power first."""
        r, s, width = 1 / self.a, 1 / self.b, self._centre_gap
        skew, cross, curve = (r - s) * width, r * s * width**2, (r + s - 2 * r * s) * width**2
        before, term = 0.0, math.exp(self._log_peak) * (r + s) * width
        series: list[float] = []
        while abs(before) + abs(term) > 1e-16:
            n = len(series)
            series.append(term / (n + 1))
            before, term = term, skew * term + (cross * (n - 1) - curve) * before / (n + 1)
        return series[::-1]

    @cached_property
    def _below_mean(self) -> float:
        x, y = self._moved(*self._mean_point(), math.exp(-CENTRE_WIDTH / self._gap_sd))
        gap = self._gap(x, y)
        edge = math.exp(self._log_kernel(x, y, gap)) / self._fraction(x, y, gap, upper=False)
        return float(edge + self._mass_from_mean(gap))

    def quantile(self, log_probability: float, upper: bool = False) -> float:
        x, _ = self.quantile_point(log_probability, upper)
        return x if x > SMALLEST else 0.0

    def quantile_point(self, log_probability: float, upper: bool) -> tuple[float, float]:
        """The quantile as a point.

        The log tail is concave in t, so Newton's method converges from any start. Each step also fits the
        curvature as an exponential, which is the shape of the far tails: two steps are usual.
        """
        if log_probability > -math.log(2):
            log_probability, upper = log_complement(log_probability), not upper
        if log_probability == -math.inf:
            return (self.end, 0.0) if upper else (0.0, 1.0)
        x, y = self._first_guess(math.exp(log_probability), upper)
        for attempt in range(200):
            gap = self._gap(x, y)
            log_kernel = self._log_kernel(x, y, gap)
            log_tail = self._log_tail_at(x, y, gap, log_kernel, upper)
            slope = math.exp(max(log_kernel - log_tail, -300.0)) * (-1 if upper else 1)
            step = (log_probability - log_tail) / slope
            bend = max((gap - slope) * step, -0.9)
            if bend and attempt < 30:
                step *= math.log1p(bend) / bend
            previous = x, y
            x, y = self._moved(x, y, math.exp(min(max(step, -200.0), 200.0)))
            if abs(step) * (1 + abs(gap) + abs(slope) + self._gap_sd) < 1e-4 or (x, y) == previous:
                break
        return x, y

    def _first_guess(self, probability: float, upper: bool) -> tuple[float, float]:
        """A normal approximation of t with a correction for skew, or the mean when a shape is below 1."""
        x, y = self._mean_point()
        if min(self.a, self.b) < 1:
            return x, y
        z = 4.91 * (probability**0.14 - (1 - probability) ** 0.14) * (-1 if upper else 1)
        r, s = 1 / (self.a - 1 / 3), 1 / (self.b - 1 / 3)
        return self._moved(x, y, math.exp(z * math.sqrt(r + s) + (s - r) * (z * z + 2) / 6))
