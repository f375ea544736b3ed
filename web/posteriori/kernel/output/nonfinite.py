"""Explains a result that is nan or inf. A desktop's numpy warns of these, but WebAssembly has no flags to tell it."""

import contextlib
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

from posteriori.kernel.output import errors, outputs
from pycore.base.display import Output

WORDS = re.compile(r"\b(?:nan|NaN|inf)\b")

_watches: list[set[str]] = []


@contextlib.contextmanager
def explained(code: str, scope: dict[str, Any]) -> Iterator[None]:
    """Around a run of `code` in `scope` and the showing of its value. Ordinary results cost next to nothing."""
    names = set(re.findall(r"\w+", code))
    before = {name: scope[name] for name in names & scope.keys()}
    with _watching() as shown:
        yield
    spoilt = {name for name in names & scope.keys() if _is_all_nan(scope[name])}
    if shown or spoilt:
        _warn(lambda explanations: explanations.describe(code, before, scope, shown, spoilt))


@contextlib.contextmanager
def explained_call(function: Any, arguments: dict[str, Any]) -> Iterator[None]:
    """Around a call of a control's function and the showing of its value."""
    with _watching() as shown:
        yield
    if shown and hasattr(function, "__code__") and errors.is_students(function.__code__.co_filename):
        _warn(lambda explanations: explanations.describe_call(function, arguments, shown))


@contextlib.contextmanager
def _watching() -> Iterator[set[str]]:
    """Gathers the WORDS that are shown. Those under a control are its own to explain, and not also its cell's."""
    shown: set[str] = set()

    def look(output: Output) -> None:
        if _watches[-1] is shown and (output.get("stream") == "stdout" or output["kind"] == "table"):
            shown.update(WORDS.findall(str(output.get("text") or output.get("rows"))))

    _watches.append(shown)
    try:
        with outputs.channel.observed(look):
            yield shown
    finally:
        _watches.pop()


def _warn(describe: Callable[[Any], str]) -> None:
    # The explanation is fetched when first needed. The run went well, and must not fail for want of it.
    with contextlib.suppress(Exception):
        from posteriori.kernel.output.explanations import nonfinite

        outputs.channel.write(describe(nonfinite), "stderr")


def _is_all_nan(value: Any) -> bool:
    np = sys.modules.get("numpy")
    if np and type(value) is np.ndarray and value.dtype.kind == "f" and value.size:
        return bool(np.isnan(value.flat[0]) and np.isnan(value).all())
    return type(value) in (float, np and np.float64) and value != value
