"""Says in plain words what an error means. The first rule that fits wins, and an error that fits none gets nothing."""

import difflib
import linecache
import re
import sys
from traceback import FrameSummary
from typing import NamedTuple

import pycore
from posteriori.kernel import say
from posteriori.kernel.host import packs

LONGEST_TEXT_READ = 500
STRING_OR_COMMENT = re.compile(r"""'[^'\n]*'|"[^"\n]*"|#.*""")
DECIMAL_COMMA = r"(?<![\w.,])(?P<whole>\d+),(?P<decimals>\d+)(?![\w.]|,\d)"
ARROW = r"^\s*(?P<name>[\w.]+)\s*<-"


class Rule(NamedTuple):
    """Patterns for the error's message, its line and its whole cell. Their named groups fill in explanations.KEY."""

    key: str
    kind: type[BaseException] | tuple[type[BaseException], ...]
    message: str = ""
    line: str = ""
    cell: str = ""


RULES = [
    Rule("curly_quotes", SyntaxError, "invalid character '[“”‘’„´]'"),
    Rule("pasted_character", SyntaxError, r"invalid (non-printable )?character"),
    Rule("prompt", SyntaxError, line=r"^\s*>"),
    Rule("r_function", SyntaxError, line=r"\bfunction\s*\("),
    Rule("r_help", SyntaxError, line=r"^\s*(?=.*\?)\?*(?P<name>[\w.]+)\?*\s*$"),
    Rule("r_dollar", SyntaxError, line=r"(?P<table>\w+)\$(?P<column>\w+)"),
    Rule("r_braces", SyntaxError, line=r"^\s*(if|for|while|else|\})\b.*\{\s*$"),
    Rule("r_range", SyntaxError, line=r"(\bin|=|<-)\s*(?P<first>\d+):(?P<last>\w+)"),
    Rule("r_logic", SyntaxError, line=r"&&|\|\||!(?!=)\s*[\w(]"),
    Rule("r_dotted_argument", SyntaxError, "cannot contain assignment", r"[(,]\s*(?P<a>\w+)\.(?P<b>\w+)\s*=(?!=)"),
    Rule("decimal_comma", SyntaxError, "leading zeros|positional argument follows|':' expected", DECIMAL_COMMA),
    Rule("percent", SyntaxError, line=r"(?P<number>\d[\d.]*)\s*%\s*($|[,)\]}*])"),
    Rule("implied_product", SyntaxError, "invalid (decimal|imaginary) literal"),
    Rule("print", SyntaxError, "Missing parentheses in call to 'print'"),
    Rule("else_if", SyntaxError, line=r"^\s*else\s+if\b"),
    Rule("equals", SyntaxError, "Maybe you meant '=='|perhaps you meant \"==\"", r"^\s*(if|elif|while)\b"),
    Rule("colon", SyntaxError, "expected ':'"),
    Rule("unclosed_bracket", SyntaxError, "'(?P<bracket>.)' was never closed"),
    Rule("extra_bracket", SyntaxError, "(unmatched|closing parenthesis) '(?P<bracket>.)'"),
    Rule("unclosed_string", SyntaxError, "unterminated .*string"),
    Rule("missing_comma", SyntaxError, "Perhaps you forgot a comma"),
    Rule("needs_indent", IndentationError, "expected an indented block"),
    Rule("indent", IndentationError),
    Rule("reserved_word", SyntaxError, line=r"\b(?P<name>lambda|class|in|from|is|as|pass|del)\s*=(?!=)"),
    Rule("assignment_target", SyntaxError, "cannot assign to"),
    Rule("syntax", SyntaxError),
    Rule("local", UnboundLocalError, "variable '(?P<name>\\w+)'"),
    Rule("r_arrow", NameError, line=ARROW),
    Rule("r_vector", NameError, "name 'c' ", r"\bc\("),
    Rule("r_library", NameError, "name '(library|require)' "),
    Rule("r_set_seed", AttributeError, line=r"\bset\.seed\b"),
    Rule("caret", TypeError, r"for \^|'bitwise_xor'"),
    Rule("decimal_comma", TypeError, "tuple|multiply sequence", cell=rf"(?m)^\s*\w+\s*=[^(\[{{\n]*?{DECIMAL_COMMA}"),
    Rule("typed_comma", ValueError, r"convert string to float: .*'[-\d.]*\d,\d+'"),
    Rule("not_a_number", ValueError, "convert string to float|invalid literal for int"),
    Rule("not_called", TypeError, "operand.*'(builtin_function_or_)?(method|function)'|'method' and|and 'method'"),
    Rule("not_called", TypeError, r"method\.__format__|type method doesn't define"),
    Rule("none", (TypeError, AttributeError), "'NoneType'"),
    Rule("list_arithmetic", TypeError, "operand.*'list'|can only concatenate list|multiply sequence by non-int"),
    Rule("text_and_number", TypeError, "can only concatenate str|(operand|not supported between).*'str'"),
    Rule("not_callable", TypeError, "'(?P<kind>[\\w.]+)' object is not callable"),
    Rule("not_subscriptable", TypeError, "object is not subscriptable"),
    Rule("not_iterable", TypeError, "'(int|float|numpy.\\w+)' object is not iterable"),
    Rule("needs_integer", (TypeError, IndexError), "interpreted as an integer|indices must be integers|only integers"),
    Rule("one_number", TypeError, "arrays can be converted to Python scalars"),
    Rule("arguments", TypeError, r"(?P<name>\w+)(\.__init__)?\(\) (missing|takes|got an unexpected|got multiple)"),
    Rule("shapes", ValueError, "could not be broadcast|must have same first dimension"),
    Rule("array_truth", ValueError, "truth value of an? (array|Series)"),
    Rule("unpacking", ValueError, "values to unpack"),
    Rule("domain", ValueError, "math domain error|expected a (positive|nonnegative) input"),
    Rule("long_integer", ValueError, "for integer string conversion"),
    Rule("no_wheel", ValueError, "Can't find a pure Python 3 wheel"),
    Rule("no_package", ValueError, "Can't fetch metadata for"),
    Rule("too_big", ValueError, "array is too big|Maximum allowed (size|dimension)"),
    Rule("index", IndexError, "out of (range|bounds)"),
    Rule("key", KeyError),
    Rule("attribute", AttributeError, "has no attribute '(?P<name>\\w+)'"),
    Rule("import_name", ImportError, "cannot import name '(?P<name>\\w+)' from '(?P<module>[\\w.]+)'"),
    Rule("zero_division", ZeroDivisionError),
    Rule("overflow", OverflowError),
    Rule("file", FileNotFoundError),
    Rule("recursion", RecursionError),
    Rule("memory", MemoryError),
]
CONSTANTS = {
    "TRUE": "True", "true": "True", "T": "True", "VERDADEIRO": "True",
    "FALSE": "False", "false": "False", "F": "False", "FALSO": "False",
    "NULL": "None", "null": "None", "none": "None", "NA": "np.nan", "NaN": "np.nan", "Inf": "np.inf",
    "length": "len", "cat": "print", "choose": "math.comb", "sd": "np.std(x, ddof=1)", "which": "np.flatnonzero",
}  # fmt: skip
USUAL_IMPORTS = {
    "np": "import numpy as np",
    "plt": "import matplotlib.pyplot as plt",
    "pd": "import pandas as pd",
    "stats": "from scipy import stats",
    **{name: f"import {name}" for name in ("math", "random", "time", "numpy", "pycore", "micropip")},
    **{name: f"from numpy import {name}" for name in ("sqrt", "exp", "log", "pi", "mean", "array", "linspace")},
    **{name: f"from pycore import {name}" for name in dir(pycore)},
    "Fraction": "from fractions import Fraction",
}
USUAL_MODULES = ["numpy", "pycore", "matplotlib", "scipy", "pandas", "micropip", "math", "random", "statistics"]
NEEDS_A_COMPUTER = {"pymc", "pymc3", "stan", "pystan", "cmdstanpy", "jax", "numpyro", "torch", "tensorflow", "rpy2"}


def explain(error: BaseException, own_frame: FrameSummary | None, last_frame: FrameSummary) -> str:
    """`own_frame` is the student's last line on the way to the error, and `last_frame` the one that raised it."""
    if (last_frame.line or "").startswith("raise ") and _explains_itself(last_frame, own_frame):
        return ""
    if isinstance(error, SyntaxError):
        message, file_name, number = error.msg, error.filename, error.lineno
    else:
        message = _message(error)
        file_name, number = (own_frame.filename, own_frame.lineno) if own_frame else (None, None)
    source = [STRING_OR_COMMENT.sub("", line[:LONGEST_TEXT_READ]) for line in linecache.getlines(file_name or "")]
    line = source[number - 1] if number and number <= len(source) else ""
    texts = (str(message)[:LONGEST_TEXT_READ], line, "".join(source))
    for rule in RULES:
        if isinstance(error, rule.kind):
            found = [re.search(*pair) for pair in zip((rule.message, rule.line, rule.cell), texts, strict=True)]
            if all(found):
                values = {name: text for match in found if match for name, text in match.groupdict().items()}
                return say(f"explanations.{rule.key}", **values)
    if isinstance(error, NameError) and error.name:
        return _unknown_name(error.name)
    if isinstance(error, ModuleNotFoundError) and error.name:
        return _unknown_module(error.name)
    if isinstance(error, EOFError) and last_frame.name == "input":
        return say("explanations.no_input" if packs.can_wait else "explanations.input_beforehand")
    return ""


def _explains_itself(raiser: FrameSummary, own_frame: FrameSummary | None) -> bool:
    """pycore's errors are already plain and in the page's language, and a student's own need no gloss."""
    return raiser is own_frame or "/pycore/" in raiser.filename


def _message(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:  # A student's own exception may not even print.
        return ""


def _unknown_name(name: str) -> str:
    import pycore.r

    if name in CONSTANTS:
        return say("explanations.other_spelling", name=name, python=CONSTANTS[name])
    if name in USUAL_IMPORTS:
        return say("explanations.not_imported", name=name, line=USUAL_IMPORTS[name])
    if name in pycore.r.__all__:
        return say("explanations.not_imported", name=name, line=f"from pycore.r import {name}")
    return say("explanations.name", name=name)


def _unknown_module(name: str) -> str:
    package, _, inner = name.partition(".")
    if inner:
        return say("explanations.submodule", name=inner, package=package)
    if package == "IPython":
        return say("explanations.ipython")
    if package in NEEDS_A_COMPUTER or package in sys.stdlib_module_names:
        return say("explanations.not_in_browsers", name=package)
    lock = packs.pyodide_distribution()
    distribution = next((listed for listed, entry in lock.items() if package in entry["imports"]), None)
    # A slip of the fingers must not end in installing a stranger's package of that name.
    if not distribution and (close := difflib.get_close_matches(package.lower(), USUAL_MODULES, 1, 0.78)):
        return say("explanations.module_spelling", name=package, close=close[0])
    return say("explanations.install", name=package, distribution=distribution or package)
