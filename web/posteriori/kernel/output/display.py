"""Shows a value in its richest form."""

import sys
from collections.abc import Callable, Iterable
from typing import Any

from posteriori.kernel import say
from posteriori.kernel.output import outputs, reprs
from pycore.base.display import Displayable, Output

LONGEST_REPR = 10_000
# Jupyter's methods, each with the type of what it gives, the most wanted first.
FORMS = {
    "_repr_png_": "image/png",
    "_repr_jpeg_": "image/jpeg",
    "_repr_markdown_": "text/markdown",
    "_repr_latex_": "text/latex",
    "_repr_html_": "text/html",
}


def show(*results: Any, clear: bool = False, raw: bool = False, **_: object) -> None:
    """Display results now, each in its richest form: a table, a picture, a formula or text."""
    if clear:
        outputs.channel.clear(wait=True)
    for result in results:
        if raw:
            from posteriori.kernel.output.rich.forms import Bundle

            result = Bundle(result)
        display(result)


def display(result: object) -> None:
    if _is_instance(result, "pandas", "DataFrame") or _is_instance(result, "pandas", "Series"):
        from posteriori.kernel.output import frames

        if outputs.channel.admit_rich_output():
            outputs.channel.emit(frames.as_table(result))
    elif isinstance(result, Displayable):
        _emit_rich(result._outputs_)
    elif _is_instance(result, "matplotlib.artist", "Artist"):
        from posteriori.kernel.output import figures

        figures.display_artist(result)
    elif _is_instance(result, "matplotlib.animation", "Animation"):
        from posteriori.kernel.output.rich import animations

        animations.show(result)
    elif not _show_own_form(result):
        _show_text(result)


def _is_instance(value: object, module: str, name: str) -> bool:
    """Without importing the module: until something else has, no value can be of its class."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _emit_rich(make: Callable[[], Iterable[Output]]) -> None:
    if outputs.channel.admit_rich_output():
        for position, output in enumerate(make()):
            if position == 0 or outputs.channel.admit_rich_output():
                outputs.channel.emit(output)


def _show_own_form(result: object) -> bool:
    if not any(hasattr(type(result), method) for method in (*FORMS, "_repr_mimebundle_")):
        return False
    from posteriori.kernel.output.rich import forms

    found = forms.richest(result, FORMS)
    if found:
        _emit_rich(lambda: found)
    return found is not None


def _show_text(result: object) -> None:
    channel = outputs.channel
    channel.clear_if_due()
    if not channel.spent.text_is_cut:
        text = result if isinstance(result, str) else reprs.beginning(result, LONGEST_REPR)
        channel.write(text[:LONGEST_REPR] + "\n", "stdout")
        if len(text) > LONGEST_REPR:
            channel.notice(say("outputs.long_value", shown=LONGEST_REPR))
