"""Mistakes with scipy's distributions and scikit-learn's models."""

import sys

from posteriori.kernel.output.explanations.rules import Failure, Rule, Values


def _parameters(failure: Failure) -> Values:
    stats = sys.modules.get("scipy.stats")
    for frame in failure.frames if stats else ():
        family = frame.f_locals.get("self")
        if isinstance(family, stats.rv_continuous | stats.rv_discrete):  # type: ignore[union-attr]
            place = ["loc=0", "scale=1"] if hasattr(family, "pdf") else ["loc=0"]
            return {"name": family.name, "parameters": ", ".join(filter(None, [family.shapes, *place]))}
    return None


RULES = [
    Rule("parameters", TypeError, r"_parse_args\w*\(\)", check=_parameters),
    Rule("discrete", AttributeError, r"(_gen|discrete_frozen)' object has no attribute '(log)?pdf'"),
    Rule("continuous", AttributeError, r"(_gen|continuous_frozen)' object has no attribute '(log)?pmf'"),
    Rule("two_dimensions", ValueError, "Expected 2D array|Expected a 2-dimensional container", via="sklearn"),
    Rule("not_fitted", ValueError, "is not fitted yet"),
    Rule("lengths", ValueError, "inconsistent numbers of samples"),
    Rule("missing", ValueError, r"Input( \w+)? contains NaN"),
    Rule("texts", ValueError, "could not convert string to float|not compatible with arrays of bytes", via="sklearn"),
]
