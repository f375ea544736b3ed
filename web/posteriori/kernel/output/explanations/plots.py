"""Mistakes with matplotlib and seaborn."""

import re

from posteriori.kernel.output.explanations.rules import Failure, Rule, Values, looked_up

COLOURS = {
    "vermelho": "red", "azul": "blue", "verde": "green", "amarelo": "yellow", "preto": "black", "branco": "white",
    "cinza": "gray", "laranja": "orange", "roxo": "purple", "rosa": "pink", "marrom": "brown", "violeta": "violet",
    "ciano": "cyan", "dourado": "gold",
}  # fmt: skip
OPTIONS = {
    "colour": "color", "cor": "color", "col": "color", "colors": "color", "legend": "label", "labels": "label",
    "name": "label", "width": "linewidth", "lwd": "linewidth", "lty": "linestyle", "style": "linestyle",
    "pch": "marker", "bin": "bins", "breaks": "bins", "normed": "density",
}  # fmt: skip
SETTINGS = "title|xlabel|ylabel|xlim|ylim|xticks|yticks|xscale|yscale"
DRAWING = f"plot|hist|bar|barh|scatter|fill_between|boxplot|legend|grid|axvline|axhline|imshow|set_({SETTINGS})"
BAD_COLOUR = "valid (value for )?color|must be a color|Invalid RGBA"
UNKNOWN_OPTION = r"set\(\) got an unexpected keyword argument '(?P<name>\w+)'"


def _portuguese_colour(failure: Failure) -> Values:
    words = re.findall(r"\w+", f"{failure.message} {failure.step}".lower())
    return next(({"name": it, "instead": COLOURS[it]} for it in words if it in COLOURS), None)


RULES = [
    Rule("portuguese_colour", ValueError, f"{BAD_COLOUR}|valid format string", check=_portuguese_colour),
    Rule("colour", ValueError, BAD_COLOUR),
    Rule("format", ValueError, "not a valid format string"),
    Rule("lengths", ValueError, "x and y must (be the same size|have same first dimension)"),
    Rule("lengths", ValueError, "shape mismatch|inconsistent with 'x' and 'y'", via="matplotlib"),
    Rule("pyplot", AttributeError, "module 'matplotlib' has no attribute", step=r"^plt\."),
    Rule("pyplot", TypeError, "'module' object is not callable", step=r"^plt\.figure\("),
    Rule("setter", AttributeError, f"'Axes' object has no attribute '(?P<name>{SETTINGS})'"),
    Rule("setter", TypeError, "'Text' object is not callable", step=r"\.(?P<name>title)\("),
    Rule("no_setter", AttributeError, f"'matplotlib.pyplot' has no attribute 'set_(?P<name>{SETTINGS})'"),
    Rule("several_axes", AttributeError, f"'numpy.ndarray' .* '(?P<name>{DRAWING})'", cell="subplots"),
    Rule("pair", AttributeError, f"'(tuple|Figure)' .* '({DRAWING})'", cell=r"subplots|figure\("),
    Rule("replaced", TypeError, "object is not callable", step=f"^plt\\.(?P<name>{SETTINGS}|legend|grid)\\("),
    Rule("setting_as_option", AttributeError, f"keyword argument '(?P<name>{SETTINGS})'", via="matplotlib"),
    Rule("figure_size", AttributeError, "keyword argument 'figsize'", via="matplotlib"),
    Rule("other_option", AttributeError, UNKNOWN_OPTION, check=looked_up(OPTIONS)),
    Rule("option", AttributeError, UNKNOWN_OPTION),
    Rule("figure_size", TypeError, r"after \* must be an iterable|cannot unpack", step=r"figsize\s*=\s*\d"),
    Rule("marker", ValueError, "Unrecognized marker style"),
    Rule("function", TypeError, "real number, not '(function|method)'", via="matplotlib"),
    Rule("bins", (TypeError, ValueError), "`?bins`? must"),
    Rule("heights", TypeError, r"barh?\(\) missing 1 required positional argument: '(height|width)'"),
    Rule("subplot", ValueError, r"1 <= num <= (?P<last>\d+)"),
    Rule("legend_place", ValueError, "not a valid value for loc"),
    Rule("choice", ValueError, r"(?P<value>'.*') is not a valid value for (?P<name>\w+)", via="matplotlib"),
    Rule("maths", ValueError, "ParseFatalException|ParseException|ParseSyntaxException"),
    Rule("seaborn_column", ValueError, r"Could not interpret value `(?P<name>[^`]*)`", via="seaborn"),
    Rule("seaborn_names", TypeError, r"(?P<name>\w+plot)\(\) takes from 0 to 1 positional"),
]
