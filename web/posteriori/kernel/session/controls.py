"""Keeps the functions that `interact` was given, and calls them again as their controls move."""

from typing import Any

from posteriori.kernel import say
from posteriori.kernel.output import errors, outputs
from posteriori.kernel.output.reporting import reporting, show_value
from pycore.base.display import Output
from pycore.controls import Controls

_by_cell: dict[str, list[Controls]] = {}
_figure_heights: dict[str, float | None] = {}
_running_cell = ""


def begin_cell(label: str) -> None:
    global _running_cell
    _running_cell = label
    _by_cell[label] = []


def present(controls: Controls) -> None:
    if not outputs.channel.admit_rich_output():
        return
    in_cell = _by_cell.setdefault(_running_cell, [])
    in_cell.append(controls)
    _figure_heights[_running_cell] = outputs.channel.figure_height
    index, fields = len(in_cell) - 1, controls.fields()
    shown: list[Output] = []
    with outputs.channel.diverted(shown.append):
        _call(controls, [field["value"] for field in fields])
    outputs.channel.emit({"kind": "controls", "index": index, "fields": fields, "outputs": shown})


def update(label: str, index: int, values: list[Any]) -> list[Output]:
    global _running_cell
    _running_cell = label
    shown: list[Output] = []
    with outputs.new_channel(shown.append) as channel:
        channel.figure_height = _figure_heights.get(label)
        if index < len(_by_cell.get(label, ())):
            _call(_by_cell[label][index], values)
        else:  # After Stop the cell was run again unseen, and this time did not get as far.
            channel.notice(say("outputs.controls_gone"))
    return shown


def _call(controls: Controls, values: list[Any]) -> None:
    with reporting(errors.cell_file_name(_running_cell), outputs.channel.figure_height):
        show_value(controls.call(values))
