"""Finds the notebook commands that students paste in, such as `%pip install`, `%timeit` and `!ls`.

The build uses this too, so it needs nothing of the worker. The commands themselves are in notebook/commands.py.
"""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple

from posteriori.kernel.host.parsing import parsed

COMMAND = re.compile(
    r"(?P<indent>[ \t]*)(?:[%!]?\s*(?:python3? -m )?pip3?\s+(?P<pip>\w.*)"
    r"|(?P<target>[\w, ]+=\s*)?(?P<name>%%?[A-Za-z]\w*|!)\s*(?P<rest>.*))"
)
TIMEIT_OPTIONS = re.compile(r"(?:-[nrp]\s*\d+(?:\s+|$)|-[oqtc]+(?:\s+|$))*")
# These set up a notebook, and have nothing to do here.
IDLE = ("%matplotlib", "%config", "%load_ext", "%reload_ext", "%autoreload", "%xmode", "%colors")
SHOWING = ("%time", "%timeit", "%%time", "%%timeit", "%%capture", "%%writefile", "%%html", "%%markdown", "%%latex")


class Command(NamedTuple):
    indent: str
    target: str  # Such as "result = ".
    name: str
    rest: str
    written: str


def translate(code: str) -> str:
    """`code` as Python that carries its commands out in the worker, line for line."""
    return _rewritten(code, _as_call)


def as_plain_python(code: str) -> str:
    """`code` for any Python, line for line. What a command would time runs once, and other commands become comments."""
    return _rewritten(code, _as_plain)


def for_lesson(code: str) -> str:
    """`code` with only the commands that show something. A lesson installs nothing, so the rest become comments."""
    return _rewritten(code, lambda it, below: [it.written, *below] if it.name in SHOWING else _as_plain(it, below))


def _rewritten(code: str, rewrite: Callable[[Command, list[str]], list[str]]) -> str:
    """`rewrite` gets a command and the lines below it, and returns them all. A line in a string is left alone."""
    lines = code.split("\n")
    as_python = list(lines)  # A command that is kept would stop the lines above the next one from parsing.
    for number in range(len(lines)):
        line = lines[number]
        found = COMMAND.fullmatch(line)
        if found and not parsed(line.strip()) and _starts_statement(as_python[:number], found["indent"]):
            name, rest = ("%pip", found["pip"]) if found["pip"] else (found["name"], found["rest"])
            command = Command(found["indent"], found["target"] or "", name, rest.strip(), line.strip())
            first, *below = rewrite(command, lines[number + 1 :])
            lines[number:] = [command.indent + first, *below]
            as_python[number:] = [command.indent + "pass", *below]
    return "\n".join(lines)


def _as_call(command: Command, below: list[str]) -> list[str]:
    _, target, name, rest, _ = command
    module = "__import__('importlib').import_module('posteriori.kernel.session.{}')"
    commands = module.format("notebook.commands")
    if name in IDLE:
        return ["pass", *below]
    if name == "%pip":
        return [f"await {module.format('packages')}.pip({rest!r})", *below]
    if name in ("%%time", "%%capture"):
        bound = re.findall(r"(?:^|\s)(\w+)$", rest) if name == "%%capture" else []
        return [f"{''.join(f'{it} = ' for it in bound)}{commands}.around_cell({name!r}); pass", *below]
    takes_cell = name.startswith("%%")
    body = "\n".join(below) if takes_cell else ""
    call = f"{target}{commands}.run({name!r}, {rest!r}, {body!r}, globals(), locals())"
    return [call, *([""] * len(below) if takes_cell else below)]


def _as_plain(command: Command, below: list[str]) -> list[str]:
    indent, target, name, rest, written = command
    if name in ("%time", "%timeit", "%%timeit") and (statement := split_options(rest)[1]):
        return [target + statement, *below]
    if name.startswith("%%") and name not in ("%%time", "%%timeit", "%%capture"):
        below = [f"# {line}" for line in below]
    comment = f"# pip {rest}" if name == "%pip" else f"# {written}"
    return [f"pass  {comment}" if indent else comment, *below]


def split_options(rest: str) -> tuple[str, str]:
    """What follows `%timeit`, as its options and its statement."""
    options = TIMEIT_OPTIONS.match(rest)
    assert options
    return options[0], rest[options.end() :]


def _starts_statement(above: list[str], indent: str) -> bool:
    start = "\n".join([*above, f"{indent}pass"])
    try:
        ast.parse(start)
    except SyntaxError as error:
        return "expected 'except' or 'finally'" in error.msg
    return True
