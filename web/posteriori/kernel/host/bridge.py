"""The only ways out of the worker. The other end is app/src/runtime/worker/interpreter.ts."""

import json
from typing import Any

import posteriori_host
from pyodide.ffi import to_js

from pycore.base.display import Output


def emit(output: Output) -> None:
    posteriori_host.emit(json.dumps(output, allow_nan=False, separators=(",", ":")))


async def ask(service: str, **details: object) -> Any:
    """Wait for the page to answer, through the `services` of the call in progress."""
    return json.loads(await posteriori_host.ask(service, json.dumps(details)))


def tell(service: str, **details: object) -> None:
    """Like `ask`, but it leaves at once, and nothing waits for the answer."""
    posteriori_host.ask(service, json.dumps(details))


async def unpack(packs: list[str]) -> None:
    await posteriori_host.unpack(json.dumps(packs))


async def download(wanted: dict[str, Any]) -> dict[str, Any]:
    """Takes a Wanted and gives an Answer, both of app/src/runtime/worker/web.ts."""
    return _answer(await posteriori_host.web.download(to_js(wanted)))


def download_now(wanted: dict[str, Any]) -> dict[str, Any]:
    return _answer(posteriori_host.web.downloadNow(to_js(wanted)))


def _answer(answer: Any) -> dict[str, Any]:
    if hasattr(answer, "problem"):
        return {"problem": answer.problem}
    return {"head": answer.head.to_py(), "body": answer.body.to_bytes()}
