"""Fits libraries to the browser as they are imported, so that none is imported, or fetched, before code wants it."""

import functools
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import PurePosixPath
from types import ModuleType
from typing import Any


def install() -> None:
    sys.meta_path.insert(0, _Finder())
    for name in ADAPTERS.keys() & sys.modules.keys():
        ADAPTERS[name](sys.modules[name])
    # These libraries would otherwise keep their downloads among the student's files.
    os.environ.update(SEABORN_DATA="/tmp/seaborn", SCIKIT_LEARN_DATA="/tmp/scikit-learn")


def _adapted_by(name: str) -> Callable[[ModuleType], None]:
    return lambda _: importlib.import_module(f"posteriori.kernel.{name}").adapt()


def _adapt_numpy(datasource: Any) -> None:
    """numpy would leave a copy of each URL in the working folder, and report any failure as a missing file."""
    open_file = datasource.open

    @functools.wraps(open_file)
    def open_file_or_url(path: Any, *arguments: Any, **options: Any) -> Any:
        if isinstance(path, str) and path.lower().startswith(("http://", "https://")):
            from urllib.request import urlretrieve

            path, _ = urlretrieve(path, f"/tmp/for-numpy{PurePosixPath(path.partition('?')[0]).suffix}")
        return open_file(path, *arguments, **options)

    datasource.open = open_file_or_url


def _adapt_tqdm(notebook: Any) -> None:
    """Its bar for notebooks needs widgets. The one for terminals needs only a carriage return."""
    terminal = sys.modules["tqdm.std"]
    notebook.tqdm = notebook.tqdm_notebook = terminal.tqdm
    notebook.trange = notebook.tnrange = terminal.trange


ADAPTERS: dict[str, Callable[[Any], None]] = {
    "numpy": _adapted_by("host.integers"),
    "urllib.request": _adapted_by("session.web"),
    "matplotlib.animation": _adapted_by("output.rich.animations"),
    "numpy.lib._datasource": _adapt_numpy,
    "tqdm.std": lambda module: setattr(module.tqdm, "monitor_interval", 0),  # It would warn that there are no threads.
    "tqdm.notebook": _adapt_tqdm,
}


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name == "IPython":
            return PathFinder.find_spec(name, importlib.import_module(f"{__package__}.notebook").__path__)
        if name not in ADAPTERS:
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec: Any = next(filter(None, (finder.find_spec(name, path) for finder in later)), None)
        if spec is None:
            return None
        run = spec.loader.exec_module

        def run_and_adapt(module: ModuleType) -> None:
            run(module)
            ADAPTERS[name](module)

        spec.loader.exec_module = run_and_adapt
        return spec  # type: ignore[no-any-return]
