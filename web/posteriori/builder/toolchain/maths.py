"""Maths, typeset at build time by KaTeX."""

import functools
import json
import re

from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.toolchain.tool_process import ToolProcess

_KATEX = ToolProcess("maths")


@functools.cache
def typeset(tex: str, display: bool) -> str:
    # KaTeX has neither of these.
    known = re.sub(r"\\label\{[^}]*\}", "", tex).replace("{eqnarray", "{align")
    answer: dict[str, str] = json.loads(_KATEX.ask({"tex": known, "display": display}))
    if "problem" in answer:
        raise BuildError(say("lesson.bad_maths", tex=" ".join(tex.split())[-80:], problem=answer["problem"]))
    return answer["html"]
