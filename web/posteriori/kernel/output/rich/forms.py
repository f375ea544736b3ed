"""The forms that an object offers to Jupyter, such as `_repr_latex_`, as typed outputs."""

import base64
import re
from collections.abc import Iterator, Mapping
from typing import Any

from posteriori.kernel import say
from posteriori.kernel.output.rich import images, markup
from pycore.base.display import Output
from pycore.tables.table import MOST_COLUMNS_SHOWN, MOST_ROWS_SHOWN

# Whole documents, such as statsmodels offers, are more than a typesetter of formulas can set.
DOCUMENT_LATEX = re.compile(r"\\begin\{(tabular|table|center|document|tikzpicture)")


class Bundle:
    """Forms by their type, as `display(..., raw=True)` takes them."""

    def __init__(self, forms: Mapping[str, Any]) -> None:
        self.forms = forms

    def _repr_mimebundle_(self, **_: object) -> Mapping[str, Any]:
        return self.forms

    def __repr__(self) -> str:
        return str(self.forms.get("text/plain", self.forms))


def richest(value: Any, methods: Mapping[str, str]) -> list[Output] | None:
    """None if the value is better shown as text."""
    # A library's HTML needs its style sheets and scripts, so its own repr reads better.
    wants_html = isinstance(value, Bundle) or not any("__repr__" in vars(each) for each in type(value).__mro__[:-1])
    ancestry = {f"{each.__module__}.{each.__name__}" for each in type(value).__mro__}
    if "PIL.Image.Image" in ancestry:
        return [images.from_pillow(value)]
    if "pandas.io.formats.style.Styler" in ancestry:
        return _styled_table(value)
    for kind, content, details in _offers(
        value, {name: it for name, it in methods.items() if wants_html or it != "text/html"}
    ):
        if kind.startswith("image/"):
            data = base64.b64decode(content) if isinstance(content, str) else bytes(content)
            return [images.from_bytes(data, details.get("width"), details.get("height"))]
        if kind == "text/markdown":
            return markup.from_markdown(content)
        if kind == "text/latex" and not DOCUMENT_LATEX.search(content):
            return markup.from_latex(content)
        if kind == "text/html":
            return markup.from_html(content)
    return None


def _offers(value: Any, methods: Mapping[str, str]) -> Iterator[tuple[str, Any, Mapping[str, Any]]]:
    """Each form's type, content and details. A method may give None, the content, or that and its details."""
    bundle = value._repr_mimebundle_(include=None, exclude=None) if hasattr(type(value), "_repr_mimebundle_") else {}
    bundle = (bundle[0] if isinstance(bundle, tuple) else bundle) or {}
    for method, kind in methods.items():
        offer = bundle.get(kind) or (getattr(value, method)() if hasattr(type(value), method) else None)
        content, details = offer if isinstance(offer, tuple) else (offer, {})
        if content is not None:
            yield kind, content, details or {}


def _styled_table(styler: Any) -> list[Output]:
    shown = markup.from_html(styler.to_html(max_rows=MOST_ROWS_SHOWN, max_columns=MOST_COLUMNS_SHOWN))
    rows, columns = styler.data.shape
    if rows > MOST_ROWS_SHOWN or columns > MOST_COLUMNS_SHOWN:
        shown.append({"kind": "notice", "text": say("rich.part_of_table", rows=rows, columns=columns)})
    return shown
