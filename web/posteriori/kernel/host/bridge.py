"""The only ways out of the worker. The other end is app/src/runtime/worker/interpreter.ts."""

import json
from typing import Any

import posteriori_host

from pycore.base.display import Output


def emit(output: Output) -> None:
    posteriori_host.emit(json.dumps(output, allow_nan=False, separators=(",", ":")))


async def ask(service: str, **details: object) -> Any:
    """Wait for the page to answer, through the `services` of the call in progress."""
    return json.loads(await posteriori_host.ask(service, json.dumps(details)))


async def unpack(packs: list[str]) -> None:
    await posteriori_host.unpack(json.dumps(packs))
