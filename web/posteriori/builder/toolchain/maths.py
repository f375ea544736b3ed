"""Maths, typeset at build time by one long-lived KaTeX process."""

import atexit
import functools
import json
import re
import subprocess
import threading

from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.toolchain.node import tool_command

_one_at_a_time = threading.Lock()


@functools.cache
def _katex() -> subprocess.Popen[str]:
    process = subprocess.Popen(tool_command("maths"), stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    atexit.register(process.communicate)
    return process


@functools.cache
def typeset(tex: str, display: bool) -> str:
    with _one_at_a_time:
        process = _katex()
        assert process.stdin and process.stdout
        # KaTeX has neither of these.
        known = re.sub(r"\\label\{[^}]*\}", "", tex).replace("{eqnarray", "{align")
        print(json.dumps({"tex": known, "display": display}), file=process.stdin, flush=True)
        answer: dict[str, str] = json.loads(process.stdout.readline())
    if "problem" in answer:
        raise BuildError(say("lesson.bad_maths", tex=" ".join(tex.split())[-80:], problem=answer["problem"]))
    return answer["html"]
