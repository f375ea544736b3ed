"""Mistakes in plain Python, and habits from R."""

import inspect

from posteriori.kernel.host import packs
from posteriori.kernel.output.explanations.rules import DECIMAL_COMMA, Failure, Rule, Values

PROPERTIES = "shape|size|ndim|dtypes?|columns|index|values|T"
NOT_WHOLE = r"'(numpy.)?float.*an integer|indices must.*float|only integers|slice indices|integer, got '[\d.e+]+'"
ARROW = r"^\s*(?P<name>[\w.]+)\s*<-"


def _differs_in_case(failure: Failure) -> Values:
    name, module = failure.error.name or "", failure.error.obj
    names = dir(module) if inspect.ismodule(module) else ()
    return next(({"name": name, "close": it} for it in names if it.lower() == name.lower() and it != name), None)


RULES = [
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
    Rule("not_called", AttributeError, "^'(builtin_function_or_)?(method|function)' object has no"),
    Rule("in_place", (TypeError, AttributeError), "'NoneType'", cell=r"(?m)^\s*\w+\s*=.*inplace\s*=\s*True"),
    Rule("none", (TypeError, AttributeError), "'NoneType'"),
    Rule("list_arithmetic", TypeError, "operand.*'list'|can only concatenate list|multiply sequence by non-int"),
    Rule("text_and_number", TypeError, "can only concatenate str|(operand|not supported between).*'str'"),
    Rule(
        "not_a_method",
        TypeError,
        "is not callable",
        step=rf"\.(?P<name>{PROPERTIES})\(\)$",
    ),
    Rule("round_brackets", TypeError, "'(DataFrame|Series|numpy.ndarray)' object is not callable"),
    Rule("module_called", TypeError, "'module' object is not callable"),
    Rule("not_callable", TypeError, "'(?P<kind>[\\w.]+)' object is not callable"),
    Rule("square_brackets", TypeError, "(method|function)' object is not subscriptable"),
    Rule("no_length", TypeError, r"type '(int|float|bool|numpy\.\w+)' has no len|len\(\) of unsized"),
    Rule("fixed_text", TypeError, "'str' object does not support item assignment"),
    Rule("fixed_tuple", TypeError, "'(tuple|range)' object does not support item assignment"),
    Rule("not_subscriptable", TypeError, "object is not subscriptable"),
    Rule("not_iterable", TypeError, "'(int|float|numpy.\\w+)' object is not iterable"),
    Rule("range_of_items", TypeError, "'(list|Series)' .* an integer|only integer scalar", step=r"^range\("),
    Rule("text_index", TypeError, "(list|string|tuple) indices must be integers.* not '?str"),
    Rule("needs_integer", (TypeError, IndexError), NOT_WHOLE),
    Rule("arguments", TypeError, r"\b(?P<name>[^\W_]\w*)(\.__init__)?\(\) (missing|takes|got an|got multiple)"),
    Rule("unpacking", ValueError, "values to unpack"),
    Rule("domain", ValueError, "math domain error|expected a (positive|nonnegative) input"),
    Rule("long_integer", ValueError, "for integer string conversion"),
    Rule("no_wheel", ValueError, "Can't find a pure Python 3 wheel"),
    Rule("no_package", ValueError, "Can't fetch metadata for"),
    Rule("index", IndexError, "out.of.(range|bounds)"),
    Rule("key", KeyError),
    Rule("capitals", AttributeError, check=_differs_in_case),
    Rule("attribute", AttributeError, "has no attribute '(?P<name>\\w+)'"),
    Rule("zero_division", ZeroDivisionError),
    Rule("past_32_bits", OverflowError, "too large to convert to C (long|ssize_t|int)|index-sized integer"),
    Rule("overflow", OverflowError),
    Rule("recursion", RecursionError),
    Rule("memory", MemoryError),
    Rule("no_input", EOFError, via=":input$", check=lambda _: {} if packs.can_wait else None),
    Rule("input_beforehand", EOFError, via=":input$"),
]
