"""Compiling and tracing in Pyodide under Node. Compiling .py files is most of stock Pyodide's start-up."""

import contextlib
import json
import os
import re
import shutil
import tempfile
import zipfile
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from posteriori.builder.support.cache import cached_file, cached_folder, digest, digest_files
from posteriori.builder.support.errors import say
from posteriori.builder.support.progress import report
from posteriori.builder.toolchain.node import npm_package, run_program, tool_command
from posteriori.builder.toolchain.runtime.compiler import Compiler, compiler_version

STDLIB = "lib/python3.14"
SITE_PACKAGES = f"{STDLIB}/site-packages"
SCRIPTS = Path(__file__).parent / "in_pyodide"
COMPILERS = min(os.cpu_count() or 1, 4)


def compiled_tree(label: str, key: str, lay_out: Callable[[Path], object], compiler: Compiler | None = None) -> Path:
    """The files that `lay_out` writes, named as in the worker, with a .pyc beside each .py."""

    def fill(folder: Path) -> None:
        report(say("toolchain.compiling", name=label))
        lay_out(folder)
        with contextlib.nullcontext(compiler) if compiler else Compiler() as ready:
            ready.compile_tree(folder)

    return cached_folder("compiled", digest(key, compiler_version(), python_version()), fill)


def python_version() -> str:
    """Bytecode depends on this, and not on the release of Pyodide around it."""
    return str(json.loads(npm_package("pyodide/pyodide-lock.json").read_bytes())["info"]["python"])


def compiled_archive(archive: Path, destination: str = SITE_PACKAGES, compiler: Compiler | None = None) -> Path:
    def extract(folder: Path) -> None:
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(folder / destination)

    return compiled_tree(archive.name, digest_files([archive]), extract, compiler)


def compiled_archives(archives: Mapping[str, tuple[Path, str]]) -> dict[str, Path]:
    """Each archive's tree, given where it goes. Every core has one compiler, and the largest archives come first."""
    waiting = deque(sorted(archives, key=lambda name: -archives[name][0].stat().st_size))
    trees = {}

    def work(_: int) -> None:
        with Compiler() as compiler, contextlib.suppress(IndexError):
            while name := waiting.popleft():
                trees[name] = compiled_archive(*archives[name], compiler)

    with ThreadPoolExecutor(COMPILERS) as pool:
        list(pool.map(work, range(COMPILERS)))
    return {name: trees[name] for name in archives}


def trace_stages(trees: list[Path], start_imports: list[str]) -> dict[str, str]:
    """For each file that a common job uses, named as in a tree, the first job that does."""
    script = SCRIPTS / "trace_use.py"

    def trace() -> bytes:
        report(say("toolchain.tracing"))
        with tempfile.TemporaryDirectory() as scratch:
            for tree in trees:
                shutil.copytree(tree, scratch, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.py"))
            Path(scratch, "imports.json").write_text(json.dumps(start_imports))
            mounts = [f"/trace={scratch}", f"/{SITE_PACKAGES}={Path(scratch, SITE_PACKAGES)}"]
            run_program([*tool_command("stock-pyodide"), str(script), *mounts])
            return Path(scratch, "stages.json").read_bytes()

    stock_library = digest_files([npm_package("pyodide/python_stdlib.zip")])
    key = digest(script.read_bytes(), stock_library, *start_imports, *(tree.name for tree in trees))
    stages: dict[str, str] = {}
    for path, stage in json.loads(cached_file("traces", key, trace).read_bytes()).items():
        name = os.path.normpath(path).replace("\\", "/").lstrip("/").replace("lib/python314.zip", STDLIB)
        stages.setdefault(re.sub(r"\.py$", ".pyc", name), stage)
    return stages
