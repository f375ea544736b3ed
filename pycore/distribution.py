"""Where release 0.1.0 had this class, which the notebooks downloaded from it import."""

from pycore.distributions.distribution import Distribution

__all__ = ["Distribution"]
