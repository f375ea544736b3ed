"""Keeps the functions that `interact` was given, and calls them again as their controls move."""

from typing import Any

from posteriori.kernel import errors, outputs
from posteriori.kernel.reporting import reporting, show_value
from pycore.controls import Controls
from pycore.display import Output

_by_cell: dict[str, list[Controls]] = {}
_running_cell = ""


def begin_cell(label: str) -> None:
    global _running_cell
    _running_cell = label
    _by_cell[label] = []


def present(controls: Controls) -> None:
    if not outputs.channel.admit_rich_output():
        return
    in_cell = _by_cell[_running_cell]
    in_cell.append(controls)
    index, fields = len(in_cell) - 1, controls.fields()
    shown = update(_running_cell, index, [field["value"] for field in fields])
    outputs.channel.emit({"kind": "controls", "index": index, "fields": fields, "outputs": shown})


def update(label: str, index: int, values: list[Any]) -> list[Output]:
    shown: list[Output] = []
    with outputs.new_channel(shown.append), reporting(errors.cell_file_name(label)):
        show_value(_by_cell[label][index].call(values))
    return shown
