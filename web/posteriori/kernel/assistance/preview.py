"""What the Files panel shows of a file that the student has added."""

import json
import sys

import pycore
from posteriori.kernel import say
from posteriori.kernel.host import packs
from posteriori.kernel.session import files, libraries

PREVIEW_ROWS = 8


async def table(name: str) -> dict[str, object]:
    """Its first rows, and the code that reads it."""
    code = say("files.code", name=json.dumps(name, ensure_ascii=False))
    await packs.prepare(code)
    try:
        whole = pycore.read_table(files.HOME / name)
    except (ValueError, OSError, MemoryError) as problem:
        return {"problem": str(problem) or type(problem).__name__}
    first_rows = whole.head(PREVIEW_ROWS)
    first_rows.notes = whole.notes
    summary = say("files.summary", name=name, rows=len(whole), columns=len(whole.columns))
    return {"table": first_rows._outputs_()[0], "summary": summary, "code": code}


def library_names(names: list[str]) -> list[str]:
    """Those of these .py files that `import` would pass over, for a library of the same name."""
    taken = sys.stdlib_module_names | libraries.KNOWN | {"micropip"}
    return [name for name in names if name.removesuffix(".py") in taken]
