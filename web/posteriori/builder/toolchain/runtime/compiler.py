"""pyodide-build's `py-compile`, run inside Pyodide, since bytecode must come from the Python that will load it."""

import contextlib
import json
import shutil
import subprocess
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import Self

from posteriori.builder.support.cache import digest_files, files_under
from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.toolchain.node import tool_command
from posteriori.builder.toolchain.runtime.wheels import pinned_pypi_wheel

SCRIPT = Path(__file__).parent / "in_pyodide/run_py_compile.py"
WHEELS = Path(__file__).with_name("compiler_wheels.toml")
# PEP 552's flags for bytecode that is trusted without reading its source. py-compile has no option for them.
UNCHECKED = (1).to_bytes(4, "little")


def compiler_version() -> str:
    return digest_files([SCRIPT, WHEELS])


class Compiler:
    """It starts when first used, which takes seconds, and then serves one folder after another."""

    def __init__(self) -> None:
        self._on_exit = contextlib.ExitStack()
        self._process: subprocess.Popen[str] | None = None

    def __enter__(self) -> Self:
        self._work = Path(self._on_exit.enter_context(tempfile.TemporaryDirectory()))
        return self

    def __exit__(self, *_: object) -> None:
        self._on_exit.close()

    def compile_tree(self, folder: Path) -> None:
        """Writes NAME.pyc beside each NAME.py. The folder mirrors the worker's, whose paths tracebacks must show."""
        sources = {f"/{name}": path for name, path in files_under(folder).items() if name.endswith(".py")}
        while not_python := self._compile(sources):
            del sources[not_python]  # A package may have a template, or code for Python 2, that it never imports.
        with zipfile.ZipFile(self._work / "sources.zip") as archive:
            for name, path in sources.items():
                bytecode = archive.read(f"{name}c")
                path.with_suffix(".pyc").write_bytes(bytecode[:4] + UNCHECKED + bytecode[8:])

    def _compile(self, sources: dict[str, Path]) -> str | None:
        with zipfile.ZipFile(self._work / "sources.zip", "w") as archive:
            for name, path in sources.items():
                archive.writestr(name, path.read_bytes())
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        with contextlib.suppress(OSError):  # Reading the answer is what finds that the process has ended.
            print(file=process.stdin, flush=True)
        if not (answer := process.stdout.readline()):
            log = (self._work / "log").read_text("utf-8", "replace")[-4000:]
            raise BuildError(f"{say('toolchain.program_failed', command='pyodide py-compile')}\n{log}")
        not_python: str | None = json.loads(answer)
        return not_python

    def _start(self) -> subprocess.Popen[str]:
        for name, entry in tomllib.loads(WHEELS.read_text("utf-8")).items():
            shutil.copy(pinned_pypi_wheel(name, entry), self._work)
        command = [*tool_command("stock-pyodide"), str(SCRIPT), f"/work={self._work}"]
        with (self._work / "log").open("w") as log:
            pipe = subprocess.PIPE
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, encoding="utf-8")
        self._on_exit.enter_context(process)
        self._on_exit.callback(process.kill)
        return process
