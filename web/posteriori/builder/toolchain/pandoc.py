"""Pandoc, which reads Markdown and bibliographies and formats citations. It is a tool of the build, never of a site."""

import functools
import json
from typing import Any

from posteriori.builder.support.cache import cached_file, digest, digest_files
from posteriori.builder.support.errors import BuildError
from posteriori.builder.toolchain.node import APP, npm_package
from posteriori.builder.toolchain.tool_process import ToolProcess

Json = Any

_PANDOC = ToolProcess("pandoc")


def convert(text: str, options: dict[str, object], files: dict[str, str] | None = None) -> tuple[Json, list[Json]]:
    """The result, in a format that is JSON, and the warnings. Pandoc is only started for what is not in the cache."""
    question = {"options": {"to": "json"} | options, "text": text, "files": files or {}}
    stored = cached_file("pandoc", digest(_version(), json.dumps(question)), lambda: _PANDOC.ask(question).encode())
    answer = json.loads(stored.read_bytes())
    if "problem" in answer:
        raise BuildError(answer["problem"].strip().removeprefix("ERROR: "))
    return answer["result"], answer["warnings"]


def warm_up(markdown: str) -> None:
    """Pandoc takes seconds to start and to read its first text. A build that is all in the cache never starts it."""
    _PANDOC.ask({"options": {"from": "markdown", "to": "json"}, "text": markdown, "files": {}})


@functools.cache
def _version() -> str:
    return digest_files([npm_package("pandoc-wasm") / "package.json", APP / "tools/pandoc.mjs"])
