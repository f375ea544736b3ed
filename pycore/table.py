"""Where release 0.1.0 had this function, which the notebooks downloaded from it import."""

from pycore.tables.columns import without_accents

__all__ = ["without_accents"]
