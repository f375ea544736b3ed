"""How results reach the reader, wherever the code runs."""

import importlib
import sys
from collections.abc import Callable
from typing import Any, TypeVar

# Plain JSON data with a "kind": "text" (with "text"), "table", "chart" or "controls". Never HTML.
Output = dict[str, Any]
Shown = TypeVar("Shown")


def view(name: str, /, *arguments: Any, **options: Any) -> Shown:  # type: ignore[type-var]
    """Call a function of `pycore.views`: "odds.ruler" is `ruler` in views/odds.py.

    This is the one way from the mathematics to its tables and plots, which load only when one is asked for.
    """
    module, _, function = name.rpartition(".")
    shown: Shown = getattr(importlib.import_module(f"pycore.views.{module}"), function)(*arguments, **options)
    return shown


class Displayable:
    """A result with a richer form than its repr."""

    def _outputs_(self) -> list[Output]:
        raise NotImplementedError

    def _show_on_desktop_(self) -> None:
        print(self)

    def show(self) -> None:
        """Display this now, as from inside a loop. The last line of a cell needs no call."""
        show(self)


def _show_locally(result: object) -> None:
    ipython = sys.modules.get("IPython")
    if ipython is not None and ipython.get_ipython() is not None:
        sys.modules["IPython.display"].display(result)
    elif isinstance(result, Displayable):
        result._show_on_desktop_()
    else:
        print(result)


_viewer: Callable[[object], None] = _show_locally


def set_viewer(viewer: Callable[[object], None]) -> None:
    """Let a host, such as the site, receive everything that is shown."""
    global _viewer
    _viewer = viewer


def show(*results: object) -> None:
    """Display results now, each in its richest form.

    >>> show("a", 1)
    a
    1
    """
    for result in results:
        _viewer(result)
