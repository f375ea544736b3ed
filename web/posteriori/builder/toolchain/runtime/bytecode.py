"""Compiling and tracing in Pyodide under Node. Compiling .py files is most of stock Pyodide's start-up."""

import json
import os.path
import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from posteriori.builder.support.cache import cached_file, cached_folder, digest, digest_files
from posteriori.builder.support.progress import report
from posteriori.builder.toolchain.node import npm_package, run_program, tool_command

STDLIB = "lib/python3.14"
SITE_PACKAGES = f"{STDLIB}/site-packages"
SCRIPTS = Path(__file__).parent / "in_pyodide"


def compiled_tree(label: str, key: str, lay_out: Callable[[Path], object]) -> Path:
    """The files that `lay_out` writes, named as in the worker, with a .pyc beside each .py."""
    script = SCRIPTS / "compile_tree.py"

    def fill(folder: Path) -> None:
        report(f"Compiling {label} ...")
        lay_out(folder)
        run_program([*tool_command("stock-pyodide"), str(script), f"/tree={folder}"])

    return cached_folder("compiled", digest(key, script.read_bytes(), python_version()), fill)


def python_version() -> str:
    """Bytecode depends on this, and not on the release of Pyodide around it."""
    return str(json.loads(npm_package("pyodide/pyodide-lock.json").read_bytes())["info"]["python"])


def compiled_archive(archive: Path, destination: str = SITE_PACKAGES) -> Path:
    def extract(folder: Path) -> None:
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(folder / destination)

    return compiled_tree(archive.name, digest_files([archive]), extract)


def trace_stages(trees: list[Path], start_imports: list[str]) -> dict[str, str]:
    """For each file that a common job uses, named as in a tree, the first job that does."""
    script = SCRIPTS / "trace_use.py"

    def trace() -> bytes:
        report("Tracing what start-up imports ...")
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
