"""The incomplete beta and gamma functions: each one's kernel and continued fractions.

The Beta's fraction is that of DiDonato and Morris, rescaled so that the point enters only through gap / x.
The Gamma's two are its limits for an infinite shape.
"""

import math
from functools import partial

from pycore.numerics.densities import LARGEST_POINT, Numbers, clip, log_beta_peak, log_gamma_peak, log_ratio
from pycore.numerics.fraction import ContinuedFraction
from pycore.numerics.kernel_tails import SMALLEST, KernelTails
from pycore.numerics.solvers import rising_root

LARGEST_SHIFT = 200.0
NEGLIGIBLE_LOG = -36.0


class BetaTails(KernelTails):
    end = 1.0

    def __init__(self, a: float, b: float) -> None:
        super().__init__(a, b, log_beta_peak(a, b), switch=(a - b) / (a + b + 2))
        self._mean, self._rest = a / (a + b), b / (a + b)
        self._lower = ContinuedFraction(partial(_beta_term, a, b))
        self._upper = ContinuedFraction(partial(_beta_term, b, a))

    def _point(self, x: Numbers) -> tuple[Numbers, Numbers]:
        return x, 1 - x

    def _mean_point(self) -> tuple[float, float]:
        return self._mean, self._rest

    def _moved(self, x: float, y: float, factor: float) -> tuple[float, float]:
        total = x * factor + y
        return max(x * factor / total, SMALLEST), max(y / total, SMALLEST)

    def _gap(self, x: Numbers, y: Numbers) -> Numbers:
        return self.a * y - self.b * x

    def _log_kernel(self, x: Numbers, y: Numbers, gap: Numbers) -> Numbers:
        a, b = self.a, self.b
        return self._log_peak + a * log_ratio(-gap / a, x, self._mean) + b * log_ratio(gap / b, y, self._rest)

    def _fraction(self, x: Numbers, y: Numbers, gap: Numbers, upper: bool) -> Numbers:
        if upper:
            return self.b / (self.b + 1) * (1 - gap) + y * self._upper(-gap / y)
        return self.a / (self.a + 1) * (1 + gap) + x * self._lower(gap / x)

    def _log_tail_and_kernel(self, x: float, y: float, upper: bool) -> tuple[float, float]:
        gap = self._gap(x, y)
        log_kernel = self._log_kernel(x, y, gap)
        return self._log_tail_at(x, y, gap, log_kernel, upper), log_kernel


class GammaTails(KernelTails):
    """At rate 1."""

    end = math.inf

    def __init__(self, a: float) -> None:
        super().__init__(a, math.inf, log_gamma_peak(a), switch=-1.0)
        self._lower = ContinuedFraction(partial(_lower_gamma_term, a))
        self._upper = ContinuedFraction(partial(_upper_gamma_term, a))

    def _point(self, x: Numbers) -> tuple[Numbers, Numbers]:
        return clip(x, 0.0, LARGEST_POINT), 1.0

    def _mean_point(self) -> tuple[float, float]:
        return self.a, 1.0

    def _moved(self, x: float, y: float, factor: float) -> tuple[float, float]:
        return min(max(x * factor, SMALLEST), LARGEST_POINT), 1.0

    def _gap(self, x: Numbers, y: Numbers) -> Numbers:
        return self.a - x

    def _log_kernel(self, x: Numbers, y: Numbers, gap: Numbers) -> Numbers:
        return self._log_peak + self.a * log_ratio(-gap / self.a, x, self.a) + gap

    def _fraction(self, x: Numbers, y: Numbers, gap: Numbers, upper: bool) -> Numbers:
        if upper:
            return 1 - gap + self._upper(-gap)
        return self.a / (self.a + 1) * (1 + gap) + x * self._lower(gap / x)


def _beta_term(a: float, b: float, n: int) -> tuple[float, float]:
    total, even, back = a + b, a + 2 * n, n - 1
    odd, shared = even - 1, n * (b - n) * a
    c = (a + back) * (total + back) * shared / (odd * odd * even) * (a / (a + 2 * back))
    d = (n * total + shared / odd + (a + n) / (even + 1) * (total * (n + 1) + n * b)) / even
    return c, d


def _lower_gamma_term(a: float, n: int) -> tuple[float, float]:
    even, back = a + 2 * n, n - 1
    odd = even - 1
    c = (a + back) * n * a / (odd * odd * even) * (a / (a + 2 * back))
    return c, (n + n * a / odd + (a + n) * (2 * n + 1) / (even + 1)) / even


def _upper_gamma_term(a: float, n: int) -> tuple[float, float]:
    return n * (a - n), 2 * n + 1


def beta_below(first: BetaTails, second: BetaTails) -> float:
    """P(first < second), to full relative accuracy however small. One of them must have both shapes of 1 or more.

    It integrates the narrower one's kernel times the other's tail, over t = log(x / y). That product is smooth and
    log-concave, so the trapezoid rule, run outwards from its peak, converges exponentially.
    """
    upper = 1 / first.a + 1 / first.b < 1 / second.a + 1 / second.b
    narrow, wide = (first, second) if upper else (second, first)

    def at(shift: float) -> tuple[float, float, float]:
        """The integrand's logarithm, the slope of that, and a bound on its curvature."""
        x, y = narrow._moved(*narrow._mean_point(), math.exp(shift))
        gap, (tail, wide_kernel) = narrow._gap(x, y), wide._log_tail_and_kernel(x, y, upper)
        slope = gap + math.exp(wide_kernel - tail) * (-1 if upper else 1)
        return narrow._log_kernel(x, y, gap) + tail, slope, (first.a + first.b + second.a + second.b) * x * y

    peak = rising_root(lambda shift: -at(shift)[1], -LARGEST_SHIFT, LARGEST_SHIFT)
    top, _, curvature = at(peak)
    if top < math.log(SMALLEST):
        return 0.0
    step, total = 0.5 / math.sqrt(curvature + 9), 1.0
    for direction in (-step, step):
        shift = peak + direction
        while (height := at(shift)[0] - top) > NEGLIGIBLE_LOG:
            total += math.exp(height)
            shift += direction
    return min(math.exp(top) * total * step, 1.0)
