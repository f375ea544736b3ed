"""Where release 0.1.0 had this class, which the notebooks downloaded from it import."""

from pycore.inference.diagnostic import DiagnosticTest

__all__ = ["DiagnosticTest"]
