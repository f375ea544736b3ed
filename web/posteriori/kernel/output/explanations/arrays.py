"""Mistakes with numpy's arrays and random numbers."""

import numpy as np

from posteriori.kernel.output.explanations.rules import Failure, Rule, Values, looked_up

RENAMED = {
    "trapz": "np.trapezoid", "in1d": "np.isin", "product": "np.prod", "cumproduct": "np.cumprod", "alltrue": "np.all",
    "round_": "np.round", "row_stack": "np.vstack", "NaN": "np.nan", "NAN": "np.nan", "Inf": "np.inf",
    "infty": "np.inf", "float": "float", "float_": "float", "int": "int", "str": "str", "object": "object",
    "math": "math", "mat": "np.array",
}  # fmt: skip
ELSEWHERE = {
    "factorial": "math.factorial", "comb": "math.comb", "len": "len", "length": "len", "ln": "np.log",
    "sd": "np.std(x, ddof=1)", "mode": "statistics.mode", "range": "np.arange", "rand": "np.random.rand",
    "randint": "np.random.randint", "choice": "np.random.choice", "normal": "np.random.normal",
    "seed": "np.random.seed", "avg": "np.mean",
}  # fmt: skip
NOT_METHODS = {
    "append": "x = np.append(x, 4)", "extend": "x = np.append(x, y)", "remove": "x = x[x != 4]",
    "pop": "x = x[:-1]", "count": "np.sum(x == 4)", "index": "np.flatnonzero(x == 4)", "len": "len(x)",
    "length": "len(x)", "values": "x", "head": "x[:5]", "sd": "x.std(ddof=1)",
    "value_counts": "np.unique(x, return_counts=True)",
}  # fmt: skip
GENERATORS = {"randint": "integers", "rand": "random", "randn": "standard_normal", "sample": "choice"}
COMPARISON = r"(?:[<>]=?|[=!]=)"
# `x > 1 & x < 3`, with no bracket closed between a comparison and the sign.
BARE_COMPARISON = rf"{COMPARISON}[^()&|,]*[&|]|[&|][^()&|,]*{COMPARISON}"
SEVERAL_NUMBERS = r"\b(?P<name>array|mean|median|sum|std|var|max|min|prod|cumsum|average|sort)\(\s*[-\w.]+\s*,[^=]*\)$"


def _is_numpys_function(failure: Failure) -> Values:
    return {} if callable(vars(np).get(failure.error.name)) else None


def _is_an_arrays_method(failure: Failure) -> Values:
    return {} if failure.error.name in (*dir(np.ndarray), "median") else None


RULES = [
    Rule("renamed", (AttributeError, ImportError), "(?i)numpy", check=looked_up(RENAMED)),
    Rule("elsewhere", (AttributeError, ImportError), "'numpy'", check=looked_up(ELSEWHERE)),
    Rule("generator", AttributeError, "Generator' object", check=looked_up(GENERATORS)),
    Rule("no_method", AttributeError, "'numpy.ndarray' object", check=looked_up(NOT_METHODS)),
    Rule("function", AttributeError, r"'numpy.ndarray' .*'(?P<name>\w+)'", check=_is_numpys_function),
    Rule("list", AttributeError, r"'(list|tuple|range)' .*'(?P<name>\w+)'", check=_is_an_arrays_method),
    Rule("list_comparison", TypeError, "not supported between instances of 'list' and '(int|float)'"),
    Rule("list_index", TypeError, "list indices must be integers or slices, not (tuple|list)"),
    Rule("square_call", TypeError, "not subscriptable", step=r"\barray\s*\["),
    Rule("random_module", TypeError, "'module' object is not callable", step=r"\brandom\([^()]*\)$"),
    Rule("shape", TypeError, "as a data type", step=r"\b(?P<name>zeros|ones|empty)\(\s*(?P<a>\w+),\s*(?P<b>\w+)"),
    Rule("pairwise", (TypeError, ValueError), "integer scalar|truth value", step=r"^(np\.)?(?P<name>max|min)\(.*,"),
    Rule("brackets", (TypeError, IndexError), r"data type|a dtype|dimension 0|array\(\) takes|'float' object c",
         step=SEVERAL_NUMBERS),
    Rule("join", TypeError, step=r"\b(?P<name>concatenate|[vh]?stack|column_stack)\(\s*\w+\s*,\s*\w+\s*[,)]"),
    Rule("linspace", TypeError, "'float' .* an integer", step=r"\blinspace\([^()]*\)$"),
    Rule("rand", TypeError, "'tuple' .* an integer", step=r"\b(?P<name>randn?)\(\("),
    Rule("ragged", ValueError, "inhomogeneous shape"),
    Rule("one_slot", ValueError, "setting an array element with a sequence"),
    Rule("reshape", ValueError, r"reshape array of size (?P<size>\d+) into"),
    Rule("matmul", ValueError, "mismatch in its core dimension|shapes .* not aligned"),
    Rule("stacking", ValueError, "input array dimensions|input arrays must have"),
    Rule("shapes", ValueError, r"could not (be )?broadcast|shape mismatch"),
    Rule("axis", np.exceptions.AxisError, r"axis (?P<axis>-?\d+) is out of bounds for array of dimension (?P<n>\d+)"),
    Rule("indices", IndexError, r"array is (?P<n>\d+)-dimensional, but (?P<given>\d+) were"),
    Rule("scalar_index", IndexError, "invalid index to scalar"),
    Rule("mask", IndexError, r"size of axis is (?P<size>\d+) but .* boolean axis is (?P<given>\d+)"),
    Rule("float_index", IndexError, "arrays used as indices must be of integer"),
    Rule("named_index", IndexError, "only integers, slices", step=r"""\[\s*["']"""),
    Rule("precedence", (TypeError, ValueError), r"bitwise_(and|or)|'r?(and|or)_'|for [&|]|truth value",
         BARE_COMPARISON),
    Rule("truth", ValueError, "truth value of an? (array|Series|DataFrame)"),
    Rule("in_place", TypeError, r"Cannot cast ufunc .* from dtype\('float\d+'\) to dtype\('u?int"),
    Rule("negative_power", ValueError, "Integers to negative integer powers"),
    Rule("huge_integer", TypeError, r"type int which has no callable (?P<name>\w+) method"),
    Rule("isnan", TypeError, "ufunc 'isnan' not supported"),
    Rule("texts", TypeError, r"dtype\('<U|flexible type|ufunc '(?!bitwise|invert)\w+' not supported for the input"),
    Rule("empty", ValueError, "zero-size array to reduction|of an empty sequence"),
    Rule("texts", TypeError, "type str which has no callable"),
    Rule("counting", TypeError, "integer scalar|'(list|Series)' .* an integer", step=r"(?P<name>comb|factorial)\("),
    Rule("one_number", TypeError, "arrays can be converted to Python scalars|real number, not (list|Series|tuple)"),
    Rule("one_format", TypeError, r"passed to (numpy.ndarray|Series|list).__format|ndarray doesn't define __round"),
    Rule("text_in_file", ValueError, "could not convert string (?P<text>'.*') to .* at row", via="loadtxt"),
    Rule("too_big", ValueError, "array is too big|Maximum allowed (size|dimension)"),
    Rule("quantile", ValueError, "(Quantiles|Percentiles) must be in the range|percentiles should all be"),
    Rule("where", ValueError, "both or neither of x and y"),
    Rule("options", ValueError, "^a must be (1-dimensional|a sequence or an integer)"),
    Rule("p_total", ValueError, "(?i)probabilities do not sum to 1"),
    Rule("p_length", ValueError, "'?a'? and '?p'? must have same size"),
    Rule("p_values", ValueError, "(?i)probabilities (are not non-negative|contain NaN)"),
    Rule("probability", ValueError, r"^p <=? 0, p >=? 1"),
    Rule("spread", ValueError, r"^(scale|sigma) < 0"),
    Rule("parameter", ValueError, r"^(?P<name>a|b|n|lam|shape|df) (?P<bound><=? 0)"),
    Rule("population", ValueError, "(?i)larger sample than population|sample larger than population"),
    Rule("low_high", ValueError, "^low >= high|^high <= 0"),
]  # fmt: skip
