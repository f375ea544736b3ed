"""The site's own Pyodide and kernel, under Node. It has no JSPI, like the oldest browsers that we serve."""

import contextlib
import json
import subprocess
import tempfile
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from posteriori.builder.support.cache import cached_folder, digest, digest_files
from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.toolchain.bundle import Bundle
from posteriori.builder.toolchain.node import node_program, npm_package
from posteriori.builder.toolchain.runtime.assemble import Runtime
from pycore.base.display import Output

IN_A_SNAPSHOT = ("python.wasm", "python.start", "python.random", "numpy.", "posteriori.code")


class KernelProcess:
    def __init__(self, runtime: Runtime, bundle: Bundle, language: str, mounts: Mapping[str, Path] = {}) -> None:
        self._log = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        command = [node_program(), str(bundle.node_worker)]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=self._log, encoding="utf-8")
        folders = {point: str(folder) for point, folder in mounts.items()}
        self._send(**_setup(runtime, _snapshot(runtime, bundle)) | {"language": language, "mounts": folders})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()
        self._log.close()

    def call(self, name: str, seconds: float = 120, /, **arguments: object) -> tuple[Any, list[Output]]:
        """Call the kernel's "module.function". Returns its result and its outputs, or raises TimeoutError."""
        assert self._process.stdout
        self._send(name=name, arguments=arguments)
        timed_out = threading.Event()

        def give_up() -> None:
            timed_out.set()
            self._process.kill()

        timer = threading.Timer(seconds, give_up)
        timer.start()
        outputs: list[Output] = []
        try:
            for line in self._process.stdout:
                if timed_out.is_set():
                    break
                message = json.loads(line)
                if "result" in message:
                    return message["result"], outputs
                if "download" in message:
                    self._send(copy=str(self.copy_of(message["download"]) or ""))
                else:
                    outputs.append(message["output"])
        finally:
            timer.cancel()
        self._process.wait()
        if timed_out.is_set():
            raise TimeoutError
        self._log.seek(0)
        raise _crashed(self._log)

    def run(self, code: str, seconds: float = 120, /, **options: object) -> list[Output]:
        return self.call("session.execution.run", seconds, code=code, **options)[1]

    def copy_of(self, url: str) -> Path | None:
        """The file to give code that reads this URL. Without one, Node makes the request."""
        return None

    def _send(self, **message: object) -> None:
        with contextlib.suppress(OSError):  # Reading the answer is what finds that the process has ended.
            print(json.dumps(message), file=self._process.stdin, flush=True)


def _setup(runtime: Runtime, snapshot: Path) -> dict[str, object]:
    """A Setup of app/src/runtime/worker/node.ts."""
    packs = {name: str(pack.plain) for name, pack in runtime.packs.items()}
    return {
        "language": "en",
        "pyodide": str(npm_package("pyodide")),
        "packs": packs,
        "mounts": {},
        "snapshot": str(snapshot),
    }


def _snapshot(runtime: Runtime, bundle: Bundle) -> Path:
    """Every lesson of every course starts from the same Python, with the kernel and numpy already imported."""

    def make(folder: Path) -> None:
        setup = json.dumps(_setup(runtime, folder) | {"makesSnapshot": True})
        command = [node_program(), str(bundle.node_worker)]
        finished = subprocess.run(command, input=setup, capture_output=True, encoding="utf-8", check=False)
        if finished.returncode:
            raise _crashed(finished.stderr.splitlines(keepends=True))

    code = [pack.folder.name for name, pack in runtime.packs.items() if name.startswith(IN_A_SNAPSHOT)]
    return cached_folder("snapshots", digest(digest_files([bundle.node_worker]), *code), make)


def _crashed(log: Iterable[str]) -> BuildError:
    return BuildError(
        f"{say('toolchain.crashed')}\n" + "".join(line[:300] for line in log if not line.startswith("    at "))[-3000:]
    )
