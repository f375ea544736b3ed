"""Plain advice for the mistakes that Python's own messages leave a teacher to guess at."""

import difflib
import re

import posteriori.exercises
from posteriori.exercises import authoring, slips
from posteriori.exercises.errors import catalogue


def advice(error: BaseException, line: str) -> str:
    """A sentence about `error`, which Python raised at this line of an exercise file, or nothing."""
    said = str(error)
    if isinstance(error, SyntaxError) and re.search("[“”‘’]", said):
        return catalogue.say("authoring.curly_quotes")
    if isinstance(error, SyntaxError | TypeError) and re.search(r"(?<![\d.])0,\d", re.sub(r'"[^"]*"', "", line)):
        return catalogue.say("authoring.decimal_comma")
    if isinstance(error, NameError) and error.name in posteriori.exercises.__all__:
        return catalogue.say("authoring.not_imported", name=error.name)
    if isinstance(error, FileNotFoundError):
        return catalogue.say("authoring.data_by_name")
    if isinstance(error, AttributeError) and error.obj is slips:
        return _nearest(error.name or "", dir(slips))
    if found := re.match(r"(\w+)\.__init__\(\) got an unexpected keyword argument '(\w+)'", said):
        return _nearest(found[2], list(getattr(getattr(authoring, found[1], None), "__dataclass_fields__", ())))
    if found := re.match(r"\w+\.__init__\(\) missing \d+ required [^']*'(\w+)'", said):
        return catalogue.say("authoring.missing_argument", name=found[1])
    return ""


def _nearest(word: str, known: list[str]) -> str:
    close = difflib.get_close_matches(word, known, n=1)
    return catalogue.say("authoring.did_you_mean", name=close[0]) if close else ""
