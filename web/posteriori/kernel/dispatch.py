"""Starts the kernel, and routes each call from the page."""

import asyncio
import builtins
import contextvars
import importlib
import inspect
import json
from typing import Any

import pycore.controls
from posteriori.kernel.host import integers, packs
from posteriori.kernel.output import display, outputs
from posteriori.kernel.session import chance, console, controls, opening
from pycore.base.display import set_viewer
from pycore.language import set_language

# numpy keeps its print options in context variables, which must last from cell to cell.
_context = contextvars.copy_context()


def install() -> None:
    """Once for an interpreter. A snapshot already holds all that this does."""
    chance.install()
    opening.install()
    packs.install()
    integers.install()
    outputs.install()
    console.install()
    vars(builtins)["help"] = help
    set_viewer(display.display)
    pycore.controls.presenter = controls.present


def start(language: str, loaded_packs: str, can_wait: bool) -> None:
    """In every worker, whether or not it comes from a snapshot."""
    opening.put_the_folder_last()
    set_language(language)
    packs.start(json.loads(loaded_packs), can_wait)
    chance.start()


def help(*topics: object) -> None:
    """Explain a function, a class, a module or a value, as in help(Beta) or help(np.linspace)."""
    from posteriori.kernel.assistance import manual

    print(manual.manual(*topics))


def handle(name: str, arguments: str, attachment: Any = None) -> asyncio.Task[str | bytes]:
    """Call "module.function" with JSON arguments, plus `data` if bytes are attached. It may return JSON or bytes."""

    async def call() -> str | bytes:
        module, _, function = name.rpartition(".")
        keywords = json.loads(arguments) | ({} if attachment is None else {"data": attachment.to_bytes()})
        result = getattr(importlib.import_module(f"posteriori.kernel.{module}"), function)(**keywords)
        if inspect.isawaitable(result):
            result = await result
        return result if isinstance(result, bytes) else json.dumps(result, allow_nan=False)

    return asyncio.Task(call(), loop=asyncio.get_event_loop(), context=_context)
