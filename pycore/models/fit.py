"""What each of the three methods hands back."""

from __future__ import annotations

from dataclasses import dataclass, field

from pycore.base.checks import Floats
from pycore.distributions.distribution import Distribution
from pycore.models.diagnostics import Diagnostics


@dataclass
class Fit:
    """Draws of each parameter, a sentence on how they were made, and the reasons not to trust them, if any."""

    values: dict[str, Floats]
    account: str
    problems: list[str]
    chains: int = 1
    diagnostics: Diagnostics | None = None
    marginals: dict[str, Distribution] = field(default_factory=dict)  # Those that the method knows exactly.
