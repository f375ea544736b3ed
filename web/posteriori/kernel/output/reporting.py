"""How a student's code ends: with a value to show, figures left open, or an error."""

import contextlib
import sys
from collections.abc import Iterator

from posteriori.kernel.output import display, errors, outputs


def show_value(value: object) -> None:
    figures = sys.modules.get("posteriori.kernel.output.figures")
    if value is not None and not (figures and figures.is_by_product(value)):
        display.display(repr(value[: display.LONGEST_REPR]) if isinstance(value, str) else value)


_until_the_end: list[contextlib.ExitStack] = []


def until_the_end(context: contextlib.AbstractContextManager[object]) -> object:
    """Enters `context`, and leaves it when the student's code has ended, as for `%%time`."""
    return _until_the_end[-1].enter_context(context)


class Outcome:
    ok = True


@contextlib.contextmanager
def reporting(file_name: str, figure_height: float | None = None) -> Iterator[Outcome]:
    """Around a student's code: shows the figures that it leaves open, or the error that it raises."""
    outcome = Outcome()
    outputs.channel.figure_height = figure_height
    _until_the_end.append(contextlib.ExitStack())
    try:
        with _until_the_end[-1]:
            try:
                yield outcome
            except SystemExit as leaving:
                if isinstance(leaving.code, str):
                    outputs.channel.write(leaving.code + "\n", "stderr")
            if figures := sys.modules.get("posteriori.kernel.output.figures"):
                figures.show()
    except BaseException as error:
        outcome.ok = False
        outputs.channel.emit(errors.describe(error, file_name))
        if figures := sys.modules.get("posteriori.kernel.output.figures"):
            figures.close_all()
    finally:
        _until_the_end.pop()
