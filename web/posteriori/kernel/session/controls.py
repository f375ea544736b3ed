"""Keeps the functions that `interact` was given, and calls them again as their controls move."""

from typing import Any, NamedTuple

from posteriori.kernel.output import errors, nonfinite, outputs
from posteriori.kernel.output.reporting import reporting, show_value
from pycore.base.display import Output
from pycore.controls import Controls


class Picture(NamedTuple):
    controls: Controls
    label: str
    figure_height: float | None


latest: list[Picture] = []  # Those of the cell that ran last.
_running_cell = ""


def begin_cell(label: str) -> None:
    global _running_cell
    _running_cell = label
    latest.clear()


def present(controls: Controls) -> None:
    if not outputs.channel.admit_rich_output():
        return
    latest.append(Picture(controls, _running_cell, outputs.channel.figure_height))
    index, fields = len(latest) - 1, controls.fields()
    shown: list[Output] = []
    with outputs.channel.diverted(shown.append):
        _call(latest[index], [field["value"] for field in fields])
    outputs.channel.emit({"kind": "controls", "index": index, "fields": fields, "outputs": shown})


def update(index: int, values: list[Any], unseen: bool = False) -> list[Output]:
    """`unseen` repeats an earlier move for its effects alone."""
    global _running_cell
    _running_cell = latest[index].label
    shown: list[Output] = []
    with outputs.new_channel(None if unseen else shown.append):
        _call(latest[index], values)
    return shown


def _call(picture: Picture, values: list[Any]) -> None:
    with reporting(errors.cell_file_name(picture.label), picture.figure_height):
        function, arguments = picture.controls.function, picture.controls.arguments(values)
        with nonfinite.explained_call(function, arguments):
            show_value(function(**arguments))
