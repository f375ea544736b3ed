"""An exception as the student should see it: their own lines only, and what it means."""

import traceback
from pathlib import Path

from posteriori.kernel import say
from pycore.base.display import Output

LONGEST_MESSAGE = 4_000
CALLS_AT_EACH_END = 5


def describe(error: BaseException, file_name: str) -> Output:
    """`line` is the last line of the cell `file_name` that the error passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if is_students(frame.filename)]
    lines = [frame.lineno for frame in frames if frame.filename == file_name]
    if isinstance(error, SyntaxError) and error.filename == file_name:
        lines.append(error.lineno)
    calls = traceback.StackSummary.from_list(frames).format()
    if len(calls) > 2 * CALLS_AT_EACH_END:
        calls[CALLS_AT_EACH_END:-CALLS_AT_EACH_END] = ["  …\n"]
    # Through TracebackException, which adds Python's "Did you mean" suggestions.
    message = "".join(traceback.TracebackException.from_exception(error).format_exception_only())
    return {
        "kind": "error",
        "traceback": "".join(calls)[-LONGEST_MESSAGE:],
        "message": _shortened(message).rstrip(),
        "line": lines[-1] if lines else None,
        "explanation": _shortened(_explanation(error)),
    }


def _explanation(error: BaseException) -> str:
    try:
        from posteriori.kernel.output import explanations

        return explanations.explain(error, is_students)
    except Exception:  # The rules are fetched when first needed, and the error must show without them too.
        return ""


def cell_file_name(label: str) -> str:
    return f"<{say('errors.cell')} {label}>".replace(" >", ">")


def is_students(file_name: str) -> bool:
    return file_name.startswith((cell_file_name("")[:-1], str(Path.home())))


def _shortened(text: str) -> str:
    """Both ends are kept, as a syntax error names itself only after quoting its line."""
    half = LONGEST_MESSAGE // 2
    return text if len(text) <= LONGEST_MESSAGE else f"{text[: half - 1]}…{text[-half:]}"
