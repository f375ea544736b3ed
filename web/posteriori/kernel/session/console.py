"""What a terminal gives a program: `input()`, `display()`, warnings and the commands of a notebook."""

import builtins
import io
import re
import sys
import time
import warnings
from collections import deque
from collections.abc import Iterable
from typing import Any

from pyodide.ffi import run_sync

from posteriori.kernel.host import bridge, packs
from posteriori.kernel.output import display, outputs
from posteriori.kernel.session import adapters, magics

NEEDED_TO_SHOW = {r"\bImage\b|_jpeg|_png": "PIL", r"Markdown|_markdown": "markdown_it"}

_typed_beforehand: deque[str] = deque()
_sleep = time.sleep


def install() -> None:
    vars(builtins).update(input=input, display=display.show)
    sys.stdin = _Keyboard()
    time.sleep = sleep
    warnings.showwarning = _show_warning
    adapters.install()


async def prepare(code: str) -> str:
    """`code` with its notebook commands as Python. Where Python cannot pause later, what they need is fetched now."""
    plain = magics.as_plain_python(code)
    await packs.prepare(plain)
    if not packs.can_wait:
        await packs.load_whole(module for sign, module in NEEDED_TO_SHOW.items() if re.search(sign, code))
    if not packs.can_wait and "://" in code:
        from posteriori.kernel.session import web

        await web.download_ahead(plain)
    return magics.translate(code)


def begin_run(typed: Iterable[str]) -> None:
    _typed_beforehand.clear()
    _typed_beforehand.extend(typed)
    with warnings.catch_warnings():
        pass  # Makes Python forget which warnings it has shown, so that each run shows its own.


def input(prompt: object = "") -> str:
    """Ask for a line of text. To get a number, write float(input("How many? "))."""
    outputs.channel.flush()
    if packs.can_wait:
        line: str | None = run_sync(bridge.ask("input", prompt=str(prompt)))
    else:
        line = _typed_beforehand.popleft() if _typed_beforehand else None
    outputs.channel.write(f"{prompt}{line or ''}\n", "stdout")
    if line is None:
        raise EOFError("EOF when reading a line")
    return line


def sleep(seconds: Any) -> None:
    """Pause for a number of seconds."""
    outputs.channel.offer(pause=seconds)
    _sleep(seconds)


class _Keyboard(io.TextIOBase):
    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        try:
            return input() + "\n"
        except EOFError:
            return ""


def _show_warning(
    message: Warning | str, category: type[Warning], filename: str, lineno: int, *_: Any, **__: Any
) -> None:
    from posteriori.kernel.output import cautions

    outputs.channel.write(cautions.describe(str(message), category, filename, lineno), "stderr")
