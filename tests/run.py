"""Every check: `python build.py test`. With arguments, only pytest runs, and gets them."""

import functools
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from posteriori.builder.build import make_site
from posteriori.builder.course.folder import BUILT_IN
from posteriori.builder.support.errors import BuildError
from posteriori.builder.toolchain.node import APP
from tests.support.programs import chromium_for_tests, npm_tool

ROOT = Path(__file__).parents[1]


def python(*arguments):
    return [sys.executable, "-m", *arguments]


def main(arguments):
    checks = {
        "ruff": python("ruff", "check", "."),
        "ruff format": python("ruff", "format", "--check", "."),
        "import-linter": [shutil.which("lint-imports", path=Path(sys.executable).parent), "--no-cache"],
        "mypy": python("mypy"),
        "Biome": [npm_tool("biome"), "ci", "--error-on-warnings"],
        "tsc": [npm_tool("tsc"), "-p", str(APP)],
    }
    if arguments:
        chromium_for_tests()
        return subprocess.call(python("pytest", *arguments))
    failed = []
    with ThreadPoolExecutor(1) as pool:  # These take one core, and filling the cache takes little more than another.
        run = functools.partial(subprocess.run, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        browser = pool.submit(chromium_for_tests)  # Installed once, ahead of the test processes.
        results = pool.map(run, checks.values())
        make_site(BUILT_IN)  # Fills the cache once, ahead of the test processes.
        browser.result()
        for name, result in zip(checks, results, strict=True):
            print(f"== {name}\n{result.stdout}", end="", flush=True)
            failed += [name] if result.returncode else []
    print("== pytest", flush=True)
    options = ["-q", f"-n={min(os.cpu_count(), 4)}", "--dist=loadfile", "--durations=10"]
    failed += ["pytest"] if subprocess.call(python("pytest", *options), cwd=ROOT) else []
    print(f"Failed: {', '.join(failed)}" if failed else "All checks passed.")
    return bool(failed)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except BuildError as problem:
        sys.exit(f"error: {problem}")
