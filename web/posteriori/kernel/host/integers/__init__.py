"""Gives students the 64-bit integers of a desktop, where the browser's numpy has 32 bits and wraps without a word.

numpy's own default cannot change, as compiled libraries index with it. So an integer is made 64 bits wide at the
moment that it reaches code which expects a desktop, and arithmetic then runs untouched, at full speed.
"""

import builtins
import types
from collections.abc import Callable
from typing import Any

from posteriori.kernel.host.adapting import after_import
from posteriori.kernel.host.integers import callers

_import = builtins.__import__
_stand_in: Callable[[types.ModuleType, callers.Kind], types.ModuleType]


def install() -> None:
    builtins.__import__ = _import_wide


def adapt() -> None:
    """Once numpy is imported, which some lessons never need."""
    global _stand_in
    from posteriori.kernel.host.integers import arrays, libraries, namespace, promotion

    promotion.install()
    arrays.install()
    after_import(libraries.ADAPTERS)
    _stand_in = namespace.stand_in


def _import_wide(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> types.ModuleType:
    module = _import(name, globals, locals, fromlist, level)
    if name.startswith("numpy") and not level and globals and (caller := callers.kind_of(globals)):
        return _stand_in(module, caller)
    return module
