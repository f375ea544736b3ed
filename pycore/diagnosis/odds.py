"""Where release 0.1.0 had this class, which the notebooks downloaded from it import."""

from pycore.inference.odds import Odds

__all__ = ["Odds"]
