"""Every check: `python build.py test`. With arguments, only pytest runs, and gets them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from posteriori.builder.build import make_site
from posteriori.builder.course import BUILT_IN
from posteriori.builder.errors import BuildError
from posteriori.builder.node import APP
from tests.support.programs import chromium, npm_tool


def python(*arguments):
    return [sys.executable, "-m", *arguments]


def main(arguments):
    os.environ["POSTERIORI_CHROMIUM"] = chromium()
    checks = {
        "ruff": python("ruff", "check", "."),
        "ruff format": python("ruff", "format", "--check", "."),
        "import-linter": [shutil.which("lint-imports", path=Path(sys.executable).parent), "--no-cache"],
        "mypy": python("mypy"),
        "Biome": [npm_tool("biome"), "ci", "--error-on-warnings"],
        "tsc": [npm_tool("tsc"), "-p", str(APP)],
        "pytest": python("pytest", "-q", f"-n={min(os.cpu_count(), 4)}", "--dist=loadfile", "--durations=10"),
    }
    if arguments:
        return subprocess.call(python("pytest", *arguments))
    make_site(BUILT_IN)  # Fills the cache once, ahead of the test processes.
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.call(command, cwd=Path(__file__).parents[1]):
            failed.append(name)
    print(f"Failed: {', '.join(failed)}" if failed else "All checks passed.")
    return bool(failed)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except BuildError as problem:
        sys.exit(f"error: {problem}")
