"""Runs a short program one line at a time, and shows where it has got to. The lesson passes in the words."""

import ast
import contextlib
import io
import sys
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from pycore import Chart
from pycore.charts.marks import Axis, Panel, Rects, Rule
from pycore.language import format_percent

PROGRAM_NAME = "<program>"


@dataclass
class Moment:
    """`line` is the one that will run next, or None when the program has ended."""

    line: int | None = None
    variables: dict[str, Any] = field(default_factory=dict)
    printed: str = ""


class _Pause(BaseException):
    pass


def after_steps(program: str, steps: int) -> Moment:
    """The program is stopped after so many lines, so even an endless loop can be followed."""
    moment, screen, names = Moment(), io.StringIO(), dict[str, Any]()

    def before_each_line(frame: FrameType, event: str, _: object) -> Any:
        nonlocal steps
        if frame.f_code.co_filename != PROGRAM_NAME:
            return None
        if event == "line":
            if steps == 0:
                moment.line = frame.f_lineno
                raise _Pause
            steps -= 1
        return before_each_line

    other_tracer = sys.gettrace()
    with contextlib.redirect_stdout(screen), contextlib.suppress(_Pause):
        sys.settrace(before_each_line)
        try:
            exec(compile(program, PROGRAM_NAME, "exec"), names)
        finally:
            sys.settrace(other_tracer)
    moment.variables = {name: value for name, value in names.items() if not name.startswith("_")}
    moment.printed = screen.getvalue().strip()
    return moment


def step_through(program: str, steps: int, *, memory: str, question: str, ended: str) -> dict[str, Any]:
    """Prints the program with an arrow at its next line, and returns its variables.

    `question` takes a condition's test and its answer; `ended` takes what the program printed.
    """
    program = program.strip()
    moment = after_steps(program, steps)
    for number, line in enumerate(program.splitlines(), 1):
        print("->" if number == moment.line else "  ", line)
    print(f"\n{memory}")
    print(" ", ", ".join(f"{name} = {value!r}" for name, value in moment.variables.items()))
    # Always one line, so that the buttons and the chart do not jump.
    note = " " if moment.line else ended.format(printed=moment.printed)
    for node in ast.walk(ast.parse(program)):
        if isinstance(node, ast.While | ast.If) and node.lineno == moment.line:
            test = ast.unparse(node.test)
            note = question.format(test=test, answer=eval(test, moment.variables.copy()))
    print(note)
    return moment.variables


def climbing_bars(odds: list[float], goal: float, *, title: str, xlabel: str) -> Chart:
    """The probability at each of the odds so far, under a line at the goal's. `title` takes the latest."""
    probabilities = np.array(odds) / (1 + np.array(odds))
    places = np.arange(len(odds))
    bars = Rects(places - 0.4, places + 0.4, 0, probabilities, color="posterior")
    heading = title.format(format_percent(probabilities[-1]))
    x = Axis(xlabel, (-0.6, 10.6), {float(count): str(count) for count in range(11)})
    y = Axis("", (0, 1.05), {0.0: "0%", 0.5: "50%", 1.0: "100%"})
    return Chart(Panel((bars, Rule("y", goal / (1 + goal), color="muted")), x, y, heading, heading, aspect=0.3))
