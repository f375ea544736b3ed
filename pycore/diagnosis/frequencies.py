"""Where release 0.1.0 had these functions, which the notebooks downloaded from it import."""

from pycore.language import format_count, format_percent

__all__ = ["format_count", "format_percent"]
