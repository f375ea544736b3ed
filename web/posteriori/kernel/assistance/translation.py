"""Docstrings in the page's language. Their file is fetched when help is first wanted, and never for English."""

import functools
import json
from pathlib import Path

from posteriori.kernel.host import help_texts
from pycore.language import get_language


def of_pycore(docstring: str) -> str | None:
    return _texts().get(help_texts.key_of(docstring))


def of_library(path: str) -> str | None:
    """A sentence about one of the commonest functions of Python and its libraries, such as "numpy.linspace"."""
    return _texts().get(path)


def _texts() -> dict[str, str]:
    path = Path("/", help_texts.file_name(get_language()))
    return _read(path) if path.exists() else {}


@functools.cache
def _read(path: Path) -> dict[str, str]:
    texts: dict[str, str] = json.loads(path.read_bytes())
    return texts
