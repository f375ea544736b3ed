"""Runs `pyodide py-compile` on /work/sources.zip for each line of input, and names any file that it cannot compile."""

import json
import os
import py_compile
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path += map(str, Path("/work").glob("*.whl"))
    # With any date that a zip can hold, bytecode carries its source's hash and not today's date.
    os.environ["SOURCE_DATE_EPOCH"] = str(10**9)
    from pyodide_build.cli.py_compile import main

    for _ in sys.stdin:
        try:
            main(["--silent", "--compression-level=0", "/work/sources.zip"], standalone_mode=False)
            print(json.dumps(None), flush=True)
        except py_compile.PyCompileError as problem:
            print(json.dumps(problem.file), flush=True)
