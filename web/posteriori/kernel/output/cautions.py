"""A warning as the student should see it: at their own line, and only if they can do something about it."""

import re
import traceback

from posteriori.kernel import say
from posteriori.kernel.output import errors

FOR_LIBRARY_AUTHORS = (DeprecationWarning, PendingDeprecationWarning, FutureWarning, ImportWarning, ResourceWarning)
ABOUT_THE_HOST = re.compile(
    r"More than \d+ figures have been opened|is non-interactive, and thus cannot be shown|JsProxy"
)
ADVICE = {
    "overflow encountered": "overflow",
    "was never awaited": "await",
    "invalid escape sequence": "escape",
    "No artists with labels": "legend",
}


def describe(message: str, category: type[Warning], file_name: str, line: int | None) -> str:
    if ABOUT_THE_HOST.search(message):
        return ""
    if not errors.is_students(file_name):
        callers = [frame for frame in traceback.extract_stack() if errors.is_students(frame.filename)]
        if issubclass(category, FOR_LIBRARY_AUTHORS) or not (callers or category is RuntimeWarning):
            return ""
        line = callers[-1].lineno if callers else None
    heading = say("cautions.at_line", line=line) if line else say("cautions.anywhere")
    if category.__name__ == "ChainedAssignmentError":
        return f"{heading} {say('cautions.chained_method' if 'inplace' in message else 'cautions.chained')}\n"
    advice = next((say(f"cautions.{key}") + "\n" for phrase, key in ADVICE.items() if phrase in message), "")
    return f"{heading} {message}\n{advice}"
