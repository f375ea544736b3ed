"""The modules that belong to the program, not to a library: `__main__`, and those of the working folder."""

import ast
import contextlib
import sys
import types
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from posteriori.kernel.session import files, libraries

R_MODULES = "pycore.r."  # `set_seed` keeps its stream there, so they count as the program's own.

main = sys.modules["__main__"] = types.ModuleType("__main__")  # A real one, which pickle and dataclasses look for.
own: dict[str, Any] = {"__main__": main}
_looked_at: set[str] = set()


def review(code: ast.AST | None = None) -> None:
    """Take note of the modules that the program has just imported, and of what they and `code` do to the libraries."""
    libraries.note_run()
    new = {name: sys.modules[name] for name in sys.modules.keys() - _looked_at}
    _looked_at.update(new)
    own.update({name: it for name, it in new.items() if f"{name}.".startswith(R_MODULES) or _path(it)})
    for module in new.values():
        if path := _path(module):
            files.note_use(path.relative_to(files.HOME).as_posix())
            with contextlib.suppress(OSError, SyntaxError, ValueError):
                libraries.review(ast.parse(path.read_bytes()), vars(module), own)
    if code:
        libraries.review(code, vars(main), own)


def restore(saved: Mapping[str, Any]) -> None:
    """Importing one of the others will run it again."""
    for name in own.keys() - saved.keys():
        del own[name]
        _looked_at.discard(name)
        sys.modules.pop(name, None)
        parent, _, child = name.rpartition(".")
        if parent in sys.modules:
            vars(sys.modules[parent]).pop(child, None)
    own.update(saved)
    _looked_at.update(saved)
    sys.modules.update(saved)


def _path(module: object) -> Path | None:
    name = getattr(module, "__dict__", {}).get("__file__")
    return Path(name) if isinstance(name, str) and name.startswith(f"{files.HOME}/") else None
