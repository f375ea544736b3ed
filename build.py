#!/usr/bin/env python3
"""Set this checkout up, then run a Posteriori command. Standard library only.

python build.py                  build the site, serve it, print its URL
python build.py test             run every check (more arguments go to pytest, which then runs alone)
python build.py test-browsers    run the main journey in Firefox and WebKitGTK
python build.py benchmark        measure the site and pycore against their peers
python build.py build --out DIR  or any other `posteriori` command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEVELOPER_COMMANDS = {"test": "tests.run", "test-browsers": "tests.browsers", "benchmark": "tests.benchmarks"}


def install(target: str) -> None:
    """Install `target` into .venv, unless the same pins are there already."""
    pins = ROOT / "requirements.lock"
    wanted = hashlib.sha256(bytes(ROOT) + pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / "installed"
    if stamp.exists() and stamp.read_text().startswith(wanted + target):  # ".[test]" includes "."
        return
    print("Installing the Python packages into .venv ...", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    if subprocess.run([*pip, "--constraint", str(pins), "--editable", target], cwd=ROOT, check=False).returncode:
        sys.exit("pip could not install the Python packages; its message is above.")
    stamp.write_text(wanted + target)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Posteriori needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    command, *options = sys.argv[1:] or ["serve"]
    if command in DEVELOPER_COMMANDS:
        install(".[test]")
        return subprocess.call([str(PYTHON), "-m", DEVELOPER_COMMANDS[command], *options], cwd=ROOT)
    install(".")
    return subprocess.call([str(PYTHON), "-m", "posteriori", command, *options])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
