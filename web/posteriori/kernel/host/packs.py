"""Fetches the rest of Python as it is needed: a module when it is imported, a data file when it is opened."""

import importlib.machinery
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyodide_js
from pyodide.ffi import run_sync

from posteriori.kernel import say
from posteriori.kernel.host import bridge, help_texts
from posteriori.kernel.host.imports import MODELS, imported_by, named_imports
from posteriori.kernel.host.parsing import parsed
from pycore.language import get_language

SMALL_DATA_FILE = 300_000

_index: dict[str, Any] = {"modules": {}}
_placeholders: dict[str, str] = {}
_placeholder_names: set[str] = set()
_loaded: set[str] = set()
data_sizes: dict[str, int] = {}  # The course's files, by name.
can_wait = False  # Whether plain code can pause for the page, which takes the browser's JSPI.


def install() -> None:
    sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), _PackFinder())
    sys.addaudithook(_fill_placeholder)


def start(loaded: list[str], browser_can_wait: bool) -> None:
    """Reads the site's index, which may be newer than the snapshot that this worker comes from."""
    global _index, _placeholders, _placeholder_names, _loaded, data_sizes, can_wait
    _index = json.loads(Path("/lib/posteriori/packs.json").read_bytes())
    _placeholders, data_sizes = _index["placeholders"], _index["data"]
    _placeholder_names = {path.rpartition("/")[2] for path in _placeholders}
    _loaded, can_wait = set(loaded), browser_can_wait
    sys.path_importer_cache.clear()


async def prepare(code: str) -> None:
    """Fetch in one go what `code` is likely to need or, where it cannot pause later, all that it could need."""
    if not parsed(code):
        code = ""  # It will import nothing, and its syntax error should not wait for a download.
    if "help" in code:
        await load_whole([help_texts.pack_name(get_language())])
    if can_wait:
        await load(_packs_of(named_imports(code), "usual"))
        return
    await load_whole(["numpy", "charset_normalizer", "posteriori"])
    await load(f"data.{name}" for name, size in data_sizes.items() if size < SMALL_DATA_FILE or name.endswith(".py"))
    modules = imported_by(code, sys.modules, _read_script)
    with_helpers = code + "".join(_read_script(f"{module}.py") for module in modules)
    await load(f"data.{name}" for name in data_sizes if Path(name).stem in with_helpers)
    await load_whole(modules)
    # The name of a workbook may be in a variable.
    if "read_table" in code and any(path.suffix.lower() in (".xlsx", ".xlsm") for path in Path().iterdir()):
        await load_whole(["openpyxl"])


def _read_script(name: str) -> str:
    """A module of the working folder, or all of a package."""
    paths = [Path(name), *Path(name.removesuffix(".py")).rglob("*.py")]
    return "\n".join(path.read_text(errors="replace") for path in paths if path.is_file())


def pyodide_distribution() -> dict[str, Any]:
    """The packages built for this Pyodide, each with its `imports` and `depends`."""
    packages: dict[str, Any] = pyodide_js._api.lockfile_packages.to_py()
    return packages


def set_replaced(data_file: str, is_replaced: bool) -> None:
    """While a student's file has the name of one of the course's, the course's is not fetched over it."""
    (_loaded.add if is_replaced else _loaded.discard)(f"data.{data_file}")


async def load_whole(modules: Iterable[str]) -> None:
    """Fetch every pack that these top-level modules could need. Those that the site does not host are passed over."""
    await load(_packs_of(modules, "whole"))


async def load_for_import(modules: Iterable[str]) -> None:
    """Fetch what merely importing these modules needs."""
    names = list(modules)
    await load([*filter(None, map(_pack_holding, names)), *_packs_of([it.partition(".")[0] for it in names], "usual")])


def _pack_holding(module: str) -> str | None:
    while module and module not in _index["modules"]:
        module = module.rpartition(".")[0]
    pack: str | None = _index["modules"].get(module)
    return pack


def _packs_of(modules: Iterable[str], extent: str) -> list[str]:
    """Each module's own pack comes first, so that a failed download names it and not something that it depends on."""
    hosted = [module for module in modules if module in _index[extent]]
    own = [_index["modules"][module] for module in hosted if module in _index["modules"]]
    return own + [pack for module in hosted for pack in _index[extent][module]]


async def load(packs: Iterable[str]) -> None:
    if missing := [pack for pack in dict.fromkeys(packs) if pack not in _loaded]:
        await bridge.unpack(missing)
        _loaded.update(missing)
        sys.path_importer_cache.clear()  # Not importlib.invalidate_caches, which would itself import much.


def _load_now(pack: str, wanted: str) -> None:
    """`wanted` is the module or the file that needs it. A package's usual packs come along, to save round trips."""
    if pack in _loaded:
        return
    if not can_wait:
        name = MODELS if pack == MODELS else wanted.partition(".")[0]
        raise ImportError(say("packs.not_fetched", name=name), name=wanted)
    run_sync(load([pack, *_packs_of([wanted], "usual")]))


class _PackFinder:
    """Finds nothing itself: it makes sure that the files are there for the usual finder, which comes next."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "importlib.metadata":
            _load_now("python.metadata", name)
        if pack := _pack_holding(name):
            _load_now(pack, name)


def _fill_placeholder(event: str, details: tuple[object, ...]) -> None:
    if event in ("open", "os.rename", "os.remove") and isinstance(details[0], str | os.PathLike):
        path = Path(details[0])
        if path.name in _placeholder_names and (pack := _placeholders.get(str(path.resolve()))):
            _load_now(pack, path.name)
