"""Explains a result that is nan or inf. A desktop's numpy warns of these, but WebAssembly has no flags to tell it."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from posteriori.kernel.output import outputs
from pycore.base.display import Output

WORDS = re.compile(r"\b(?:nan|NaN|inf)\b")


@contextlib.contextmanager
def explained(code: str, scope: dict[str, Any]) -> Iterator[None]:
    """Around a run of `code` in `scope` and the showing of its value. Ordinary results cost next to nothing."""
    names = set(re.findall(r"\w+", code))
    before = {name: scope[name] for name in names & scope.keys()}
    shown: set[str] = set()

    def look(output: Output) -> None:
        if output.get("stream") == "stdout" or output["kind"] == "table":
            shown.update(WORDS.findall(str(output.get("text") or output.get("rows"))))

    with outputs.channel.observed(look):
        yield
    spoilt = {name for name in names & scope.keys() if _is_all_nan(scope[name])}
    if shown or spoilt:
        # The explanation is fetched when first needed. The run went well, and must not fail for want of it.
        with contextlib.suppress(Exception):
            from posteriori.kernel.output.explanations.nonfinite import describe

            outputs.channel.write(describe(code, before, scope, shown, spoilt), "stderr")


def _is_all_nan(value: Any) -> bool:
    if type(value) is np.ndarray and value.dtype.kind == "f" and value.size:
        return bool(np.isnan(value.flat[0]) and np.isnan(value).all())
    return type(value) in (float, np.float64) and value != value
