"""Fits libraries to the browser, and puts a stand-in in IPython's place."""

import functools
import importlib
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import PurePosixPath
from typing import Any

from posteriori.kernel.host.adapting import Adapter, after_import


def install() -> None:
    sys.meta_path.insert(0, _IPythonFinder())
    after_import(ADAPTERS)
    # These libraries would otherwise keep their downloads among the student's files.
    os.environ.update(SEABORN_DATA="/tmp/seaborn", SCIKIT_LEARN_DATA="/tmp/scikit-learn")


def _adapted_by(name: str) -> Adapter:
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


ADAPTERS: dict[str, Adapter] = {
    "numpy": _adapted_by("host.integers"),
    "urllib.request": _adapted_by("session.web"),
    "matplotlib.animation": _adapted_by("output.rich.animations"),
    "numpy.lib._datasource": _adapt_numpy,
    "tqdm.std": lambda module: setattr(module.tqdm, "monitor_interval", 0),  # It would warn that there are no threads.
    "tqdm.notebook": _adapt_tqdm,
}


class _IPythonFinder:
    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name == "IPython":
            return PathFinder.find_spec(name, importlib.import_module(f"{__package__}.notebook").__path__)
        return None
