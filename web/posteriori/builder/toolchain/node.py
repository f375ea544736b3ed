"""Node and the npm packages, which live in the user's cache."""

import functools
import shutil
import subprocess
from pathlib import Path

from posteriori.builder.support.cache import cached_folder, digest_files
from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.support.progress import report

APP = Path(__file__).parents[2] / "app"
OLDEST_NODE = 20


@functools.cache
def node_program() -> str:
    node = shutil.which("node")
    if node is None:
        raise BuildError(say("toolchain.no_node", oldest=OLDEST_NODE))
    version = subprocess.run([node, "--version"], capture_output=True, text=True, check=True).stdout.strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(say("toolchain.old_node", oldest=OLDEST_NODE, version=version))
    return node


def npm(*arguments: str, folder: Path) -> None:
    node_program()
    program = shutil.which("npm")
    if program is None:
        raise BuildError(say("toolchain.no_node", oldest=OLDEST_NODE))
    run_program([program, *arguments, "--ignore-scripts", "--no-audit", "--no-fund"], folder)


@functools.cache
def npm_folder() -> Path:
    """A folder with node_modules and, beside it so that they can import from it, our Node scripts."""
    manifests = [APP / "package.json", APP / "package-lock.json"]

    def install(folder: Path) -> None:
        report(say("toolchain.installing"))
        for path in manifests:
            shutil.copy(path, folder)
        npm("ci", "--omit=dev", folder=folder)

    return cached_folder("npm", digest_files(manifests), install)


def npm_package(name: str) -> Path:
    return npm_folder() / "node_modules" / name


def tool_command(name: str) -> list[str]:
    """The command that runs app/tools/NAME.mjs with the npm packages in reach."""
    script = APP / "tools" / f"{name}.mjs"
    kind = npm_folder().relative_to(npm_folder().parent.parent) / "tools"
    copy = cached_folder(str(kind), digest_files([script]), lambda folder: shutil.copy(script, folder))
    return [node_program(), str(copy / script.name)]


def run_program(command: list[str], folder: Path | None = None) -> str:
    finished = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if finished.returncode:
        printed = (finished.stdout + finished.stderr)[-4000:]
        raise BuildError(f"{say('toolchain.program_failed', command=' '.join(command))}\n{printed}")
    return finished.stdout
