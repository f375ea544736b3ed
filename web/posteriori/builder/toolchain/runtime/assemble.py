"""Everything that the worker runs on: the interpreter, the libraries, our own Python and a course's data."""

import json
import re
import shutil
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pycore
from posteriori.builder.support.cache import digest, digest_files, files_under
from posteriori.builder.toolchain.node import npm_package
from posteriori.builder.toolchain.reference.translations import help_packs
from posteriori.builder.toolchain.runtime.bytecode import SITE_PACKAGES, compiled_tree
from posteriori.builder.toolchain.runtime.libraries import Libraries, libraries
from posteriori.builder.toolchain.runtime.packs import BEST, QUICK, Pack, compress, zip_files
from posteriori.builder.toolchain.runtime.wheels import pyodide_cdn, pyodide_lock
from posteriori.kernel.host.imports import MODELS

HOME = "home/pyodide"
OWN = Path(__file__).parents[3]
# Our own modules and packages that start-up does without, each with its pack.
FETCHED_LATER = {
    "pycore.models": MODELS,
    "pycore.views.models": MODELS,
    "posteriori.kernel.output.explanations": "posteriori.rest",
    "posteriori.kernel.output.rich": "posteriori.rest",
    "posteriori.kernel.session.notebook": "posteriori.rest",
    "posteriori.kernel.session.web": "posteriori.rest",
}
# What the worker imports at the top of a module must be there before it can fetch anything.
# Anything else that our code imports is fetched when first used.
START_IMPORTS = """
ast asyncio base64 bisect collections.abc contextlib contextvars copy csv dataclasses datetime decimal difflib
enum fractions functools graphlib html importlib.machinery inspect io itertools json keyword linecache math numbers
numpy numpy.typing operator pathlib pyodide.code pyodide.ffi re reprlib string textwrap time tokenize tomllib
traceback types typing unicodedata warnings weakref
"""


@dataclass(frozen=True)
class Runtime:
    packs: dict[str, Pack]
    libraries: Libraries
    usual: dict[str, list[str]]  # As in Libraries, with our own packs too.
    whole: dict[str, list[str]]

    @property
    def key(self) -> str:
        return digest(*(pack.folder.name for pack in self.packs.values()))


def assemble_runtime(data_files: Mapping[str, bytes], extra_packages: Sequence[str]) -> Runtime:
    """`data_files` appear in the folder where students' code runs, each fetched when first opened."""
    with ThreadPoolExecutor() as pool:
        wasm = pool.submit(compress, "Python", npm_package("pyodide/pyodide.asm.wasm").read_bytes(), BEST)
        hosted = libraries(START_IMPORTS.split(), extra_packages)
    packs = {name: hosted.pack(name) for name in hosted.packs} | {"python.wasm": wasm.result()} | _own_code()
    usual, whole = (
        hosted.usual | {MODELS: [MODELS]},
        hosted.whole | {MODELS: [MODELS], "posteriori": ["posteriori.rest"]},
    )

    for name, files in help_packs().items():
        packs[name], whole[name] = compress(name, zip_files(files), BEST), [name]

    placeholders = dict(hosted.placeholders)
    for name, data in data_files.items():
        packs[f"data.{name}"] = compress(name, zip_files({f"{HOME}/{name}": data}), QUICK)
        placeholders[f"/{HOME}/{name}"] = f"data.{name}"
    index = {
        "modules": hosted.modules | FETCHED_LATER,
        "placeholders": placeholders,
        "usual": usual,
        "whole": whole,
        "data": {name: len(data) for name, data in data_files.items()},
    }
    index_files = {
        "lib/posteriori/packs.json": json.dumps(index).encode(),
        "lib/posteriori/pyodide-lock.json": json.dumps(_site_lock()).encode(),
        "lib/posteriori/hosted.json": json.dumps(hosted.distributions).encode(),
    } | {f"{HOME}/{name}": b"" for name in data_files}
    packs["posteriori.index"] = compress("posteriori.index", zip_files(index_files), BEST)
    return Runtime(packs, hosted, usual, whole)


def _site_lock() -> dict[str, object]:
    """Packages that the site does not host come from Pyodide's CDN, and only when a student installs one."""
    lock, cdn = pyodide_lock(), pyodide_cdn()
    packages = {name: entry | {"file_name": cdn + entry["file_name"]} for name, entry in lock["packages"].items()}
    return lock | {"packages": packages}


def _own_code() -> dict[str, Pack]:
    """pycore and the kernel, as bytecode for speed and as source for students to read."""
    sources = {"posteriori/__init__.py": OWN / "__init__.py"}
    for package, folder in {"pycore": Path(pycore.__file__).parent, "posteriori/kernel": OWN / "kernel"}.items():
        sources |= {f"{package}/{name}": path for name, path in files_under(folder).items()}

    def lay_out(folder: Path) -> None:
        for name, path in sources.items():
            (folder / SITE_PACKAGES / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, folder / SITE_PACKAGES / name)

    tree = compiled_tree("pycore, posteriori", digest(*sources, digest_files(sources.values())), lay_out)
    contents: dict[str, dict[str, bytes]] = {pack: {} for pack in ("posteriori.code", *FETCHED_LATER.values())}
    for name, path in files_under(tree).items():
        dotted = name.removeprefix(f"{SITE_PACKAGES}/").replace("/", ".")
        pack = next((it for module, it in FETCHED_LATER.items() if dotted.startswith(f"{module}.")), "posteriori.code")
        contents[pack][re.sub(r"([^/]+)\.pyc$", r"__pycache__/\1.cpython-314.pyc", name)] = path.read_bytes()
    return {name: compress(name, zip_files(files), BEST) for name, files in contents.items()}
