"""Names, modules and files that Python cannot find."""

import difflib
import re
import sys
from collections.abc import Iterable
from pathlib import Path

import pycore
from posteriori.kernel.host import packs, scripts
from posteriori.kernel.host.desktop_only import NEEDS_A_COMPUTER, SAMPLERS
from posteriori.kernel.host.imports import HOSTED_MODULES
from posteriori.kernel.output.explanations.rules import Failure, Rule, Values, looked_up

CONSTANTS = {
    "TRUE": "True", "true": "True", "T": "True", "VERDADEIRO": "True",
    "FALSE": "False", "false": "False", "F": "False", "FALSO": "False",
    "NULL": "None", "null": "None", "none": "None", "NA": "np.nan", "NaN": "np.nan", "Inf": "np.inf",
    "length": "len", "cat": "print", "choose": "math.comb", "sd": "np.std(x, ddof=1)", "which": "np.flatnonzero",
}  # fmt: skip
NICKNAMES = {
    "np": "import numpy as np",
    **dict.fromkeys(["plt", "pyplot"], "import matplotlib.pyplot as plt"),
    "pd": "import pandas as pd",
    "sns": "import seaborn as sns",
    "stats": "from scipy import stats",
    **dict.fromkeys(["scikit", "scikit_learn", "scikitlearn"], "import sklearn"),
}
USUAL_MODULES = [*HOSTED_MODULES, "math", "random", "statistics", "time", "itertools"]
USUAL_IMPORTS = {
    **{name: line for name, line in NICKNAMES.items() if line.endswith(f" {name}")},
    **{name: f"import {name}" for name in USUAL_MODULES},
    **{name: f"from numpy import {name}" for name in ("sqrt", "exp", "log", "pi", "mean", "array", "linspace")},
    **{name: f"from IPython.display import {name}" for name in ("Markdown", "Math", "Latex")},
    **{name: f"from pycore import {name}" for name in dir(pycore)},
    "Fraction": "from fractions import Fraction",
    "Counter": "from collections import Counter",
}
MODULE = "No module named '(?P<name>[^'.]+)'"
SAVING = r"""savefig\(|\.to_\w+\(|\.save\w*\(|,\s*(mode=)?["'][wax]"""


def _closest(name: str, known: Iterable[str]) -> Values:
    by_spelling = {re.sub(r"[\s-]", "_", it).casefold(): it for it in known}
    close = difflib.get_close_matches(name.casefold(), by_spelling, 1, 0.78)
    return {"close": by_spelling[close[0]]} if close else None


def _is_from_r(failure: Failure) -> Values:
    import pycore.r

    name = failure.error.name
    return {"name": name, "instead": f"from pycore.r import {name}"} if name in pycore.r.__all__ else None


def _needs_a_computer(failure: Failure) -> Values:
    return {} if failure.error.name in NEEDS_A_COMPUTER | sys.stdlib_module_names else None


def _built_for_browsers(failure: Failure) -> Values:
    built = packs.pyodide_distribution().items()
    return next(({"distribution": name} for name, entry in built if failure.error.name in entry["imports"]), None)


def _saved_script(failure: Failure) -> Values:
    return _closest(failure.error.name, (name.removesuffix(".py") for name in scripts.names))


def _close_module(failure: Failure) -> Values:
    """A slip of the fingers must not end in installing a stranger's package of that name."""
    return _closest(failure.error.name, [*USUAL_MODULES, *(path.stem for path in Path().glob("*.py"))])


def _close_file(failure: Failure) -> Values:
    path = failure.error.filename or failure.message.removesuffix(" not found.")
    name = re.split(r"[\\/]", str(path))[-1]
    # A shared ending, such as ".csv", must not make two short names look alike.
    alike = [it.name for it in Path().iterdir() if it.is_file() and _closest(_stem(name), [_stem(it.name)])]
    return _closest(name, alike)


def _stem(name: str) -> str:
    return name.partition(".")[0]


RULES = [
    Rule("other_spelling", NameError, check=looked_up(CONSTANTS)),
    Rule("not_imported", NameError, check=looked_up(USUAL_IMPORTS)),
    Rule("not_imported", NameError, check=_is_from_r),
    Rule("name", NameError, r"name '(?P<name>\w+)'"),
    Rule("ipython", ImportError, "(named|from) 'IPython"),
    Rule("suffix", ModuleNotFoundError, r"No module named '(?P<name>\w+)\.py'"),
    Rule("submodule", ModuleNotFoundError, r"No module named '(?P<package>\w+)\.(?P<name>[\w.]+)'"),
    Rule("nickname", ModuleNotFoundError, MODULE, check=looked_up(NICKNAMES)),
    Rule("saved_script", ModuleNotFoundError, MODULE, check=_saved_script),
    Rule("use_model", ModuleNotFoundError, f"No module named '(?P<name>{'|'.join(sorted(SAMPLERS))})'"),
    Rule("not_in_browsers", ModuleNotFoundError, MODULE, check=_needs_a_computer),
    Rule("install", ModuleNotFoundError, MODULE, check=_built_for_browsers),
    Rule("module_spelling", ModuleNotFoundError, MODULE, check=_close_module),
    Rule("module", ModuleNotFoundError, MODULE),
    Rule("import_name", ImportError, r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'"),
    Rule("saving", OSError, "No such file|non-existent directory", step=SAVING),
    Rule("file_spelling", FileNotFoundError, check=_close_file),
    Rule("file", FileNotFoundError),
]
