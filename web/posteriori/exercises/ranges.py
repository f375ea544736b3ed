"""The values that pass for a number."""

import json
from dataclasses import dataclass
from typing import Any

# A sum that should give zero may leave this much. Nothing else has an absolute allowance.
_DUST = 1e-12
# 0.125 may be rounded either way.
_ROUNDING = 1e-8


def tidy(value: float) -> float:
    """Drops the last digits, which differ between machines and would change the fingerprint."""
    return float(f"{value:.10g}")


@dataclass(frozen=True)
class Range:
    value: float
    margin: float
    # No margin then reaches the next whole number.
    is_count: bool = False

    def bounds(self, dust: float = _DUST) -> list[float]:
        if self.value == 0:
            return [-max(self.margin, dust), max(self.margin, dust)]
        if self.is_count:
            margin = min(self.margin + _DUST * abs(self.value), 0.25)
            return [self.value - margin, self.value + margin]
        return self._widened(0)

    def __contains__(self, value: float) -> bool:
        low, high = self.bounds()
        return low <= value <= high

    def overlaps(self, slip: "Range") -> bool:
        """A slip that gives exactly zero is still apart from a tiny answer."""
        (low, high), (slip_low, slip_high) = self.bounds(), slip.bounds(dust=0)
        return low <= slip_high and slip_low <= high

    def as_fingerprinted(self) -> list[float]:
        """The first release's bounds. Hand-ins hold fingerprints made from them, so they are part of the format."""
        return self._widened(_DUST)

    def _widened(self, slack: float) -> list[float]:
        value = tidy(self.value)
        margin = self.margin + (_ROUNDING * abs(value) + slack)
        return [tidy(value - margin), tidy(value + margin)]


def with_bounds(marking: Any) -> Any:
    """A variant's marking as the page reads it."""
    return json.loads(json.dumps(marking, default=Range.bounds))


def tidied(data: Any) -> Any:
    """Data as it goes into a fingerprint, the same on every machine."""
    if isinstance(data, Range):
        return data.as_fingerprinted()
    if isinstance(data, list):
        return [tidied(item) for item in data]
    if isinstance(data, dict):
        return {key: tidied(item) for key, item in data.items()}
    return tidy(data) if isinstance(data, float) else data
