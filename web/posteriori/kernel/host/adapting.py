"""Changes a library just after it is imported, so that none is imported, or fetched, before code wants it."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

Adapter = Callable[[Any], None]

_adapters: dict[str, Adapter] = {}


def after_import(adapters: Mapping[str, Adapter]) -> None:
    """Each is given the module of its name: now, if that is already imported."""
    if not _adapters:
        sys.meta_path.insert(0, _Finder())
    _adapters.update(adapters)
    for name in adapters.keys() & sys.modules.keys():
        adapters[name](sys.modules[name])


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name not in _adapters:
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (finder.find_spec(name, path) for finder in later)), None)
        if spec and (spec.origin or "").startswith("/lib/"):  # A student's module of the same name is left alone.
            loader: Any = spec.loader
            run = loader.exec_module

            def run_and_adapt(module: ModuleType) -> None:
                run(module)
                _adapters[name](module)

            loader.exec_module = run_and_adapt
        return spec
