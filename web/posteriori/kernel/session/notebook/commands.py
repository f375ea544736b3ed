"""Carries out the notebook commands that magics.py finds."""

import ast
import contextlib
import re
import statistics
import time
import timeit
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from posteriori.kernel import say
from posteriori.kernel.output import display, outputs, reporting
from posteriori.kernel.output.rich.forms import Bundle
from posteriori.kernel.session import magics
from pycore.base.display import Output
from pycore.language import format_number

USUAL_RUNS = 7
SMALLEST_SPREAD = 1e-6  # Seconds. Runs that differ by less took the same number of the clock's ticks.
UNITS = {"s": 1, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}


class UsageError(Exception):
    __module__ = "builtins"


def run(name: str, rest: str, body: str, scope: dict[str, Any], local: dict[str, Any]) -> object:
    """`rest` follows the command on its line, and `body` is the cell below a command that starts with `%%`."""
    if name == "%time":
        return _time(rest, scope, local)
    if name in ("%timeit", "%%timeit"):
        options, statement = magics.split_options(rest)
        statement, setup = (body, statement) if name == "%%timeit" else (statement, "")
        return _timeit(timeit.Timer(statement, setup, globals=scope if local is scope else scope | local), options)
    if name == "%%writefile" and rest:
        file_name = re.sub(r"^(-a|--append)\s+", "", rest)
        with Path(file_name).open("w" if file_name == rest else "a", encoding="utf-8") as file:
            file.write(body.removesuffix("\n") + "\n")
        print(say("notebook.written", name=file_name))
    elif name in ("%%html", "%%markdown", "%%latex"):
        display.display(Bundle({f"text/{name[2:]}": body}))
    elif name == "!":
        raise UsageError(say("notebook.no_download" if re.match(r"wget|curl", rest) else "notebook.no_shell"))
    else:
        raise UsageError(say("notebook.unknown", name=name))
    return None


def around_cell(name: str) -> object:
    return reporting.until_the_end(_stopwatch() if name == "%%time" else _capturing())


def _duration(seconds: float) -> str:
    if not seconds:
        return say("notebook.too_short")
    unit = next((unit for unit, size in UNITS.items() if seconds >= size), "ns")
    return f"{format_number(seconds / UNITS[unit], 3)} {unit}"


@contextlib.contextmanager
def _stopwatch() -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(say("notebook.wall_time", time=_duration(time.perf_counter() - start)))


def _time(statement: str, scope: dict[str, Any], local: dict[str, Any]) -> object:
    parts = ast.parse(statement, "<%time>").body
    compiled = compile(statement, "<%time>", "eval" if len(parts) == 1 and isinstance(parts[0], ast.Expr) else "exec")
    with _stopwatch():
        return eval(compiled, scope, local)


@dataclass
class TimeitResult:
    loops: int
    timings: list[float]  # Seconds for one loop, in each run.

    def __post_init__(self) -> None:
        self.repeat, self.best, self.worst = len(self.timings), min(self.timings), max(self.timings)
        self.average, self.stdev = statistics.fmean(self.timings), statistics.pstdev(self.timings)
        self.all_runs = [each * self.loops for each in self.timings]

    def __repr__(self) -> str:
        if not self.best:
            return say("notebook.too_few_loops", loops=self.loops)
        key = "timeit" if self.stdev * self.loops >= SMALLEST_SPREAD else "timeit_mean"
        times = {"mean": _duration(self.average), "deviation": _duration(self.stdev)}
        return say(f"notebook.{key}", runs=self.repeat, loops=self.loops, **times)


def _timeit(timer: timeit.Timer, options: str) -> TimeitResult | None:
    counts = {letter: int(count) for letter, count in re.findall(r"-([nr])\s*(\d+)", options)}
    loops = counts.get("n") or timer.autorange()[0]
    result = TimeitResult(loops, [seconds / loops for seconds in timer.repeat(counts.get("r") or USUAL_RUNS, loops)])
    if "q" not in options:
        print(result)
    return result if "o" in options else None


@dataclass
class Captured:
    outputs: list[Output] = field(default_factory=list)

    @property
    def stdout(self) -> str:
        return "".join(each["text"] for each in self.outputs if each.get("stream") == "stdout")

    @property
    def stderr(self) -> str:
        return "".join(each["text"] for each in self.outputs if each.get("stream") == "stderr")

    def show(self) -> None:
        for output in self.outputs:
            if output["kind"] == "text":
                outputs.channel.write(output["text"], output["stream"])
            elif outputs.channel.admit_rich_output():
                outputs.channel.emit(output)

    __call__ = show


@contextlib.contextmanager
def _capturing() -> Iterator[Captured]:
    captured = Captured()
    with outputs.channel.diverted(captured.outputs.append):
        yield captured
