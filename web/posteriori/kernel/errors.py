"""An exception as the student should see it: their own lines only."""

import traceback
from pathlib import Path

from posteriori.kernel import say
from pycore.display import Output

LONGEST_MESSAGE = 4_000


def describe(error: BaseException, file_name: str) -> Output:
    """`line` is the last line of the cell `file_name` that the error passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_students(frame.filename)]
    lines = [frame.lineno for frame in frames if frame.filename == file_name]
    if isinstance(error, SyntaxError) and error.filename == file_name:
        lines.append(error.lineno)
    # Through TracebackException, which adds Python's "Did you mean" suggestions.
    message = "".join(traceback.TracebackException.from_exception(error).format_exception_only())
    return {
        "kind": "error",
        "traceback": "".join(traceback.StackSummary.from_list(frames).format()),
        "message": message[:LONGEST_MESSAGE].rstrip(),
        "line": lines[-1] if lines else None,
    }


def cell_file_name(label: str) -> str:
    return f"<{say('errors.cell')} {label}>".replace(" >", ">")


def _is_students(file_name: str) -> bool:
    return file_name.startswith((cell_file_name("")[:-1], str(Path.home())))
