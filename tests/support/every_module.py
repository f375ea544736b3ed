"""Runs in Pyodide: imports each module named in /exchange/modules.txt, and writes down those that fail."""

import importlib
import pathlib
import warnings

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    failed = []
    for name in pathlib.Path("/exchange/modules.txt").read_text().split():
        try:
            importlib.import_module(name)
        except BaseException:
            failed.append(name)
    pathlib.Path("/exchange/failed.txt").write_text("\n".join(failed))
