"""Stands in for IPython, of which tutorials use little more than `IPython.display`."""

from . import display as display

# Libraries that find IPython imported ask for these two.
version_info = (9, 0, 0, "")
__version__ = "9.0.0"


def get_ipython() -> None:
    """None, as in any Python that is not IPython's own shell."""
