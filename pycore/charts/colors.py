"""Which colour and line style each mark gets."""

from collections.abc import Iterable
from dataclasses import replace

from pycore.charts.marks import Band, Contour, Curves, Line, Mark, Rule, Text
from pycore.language import say

PALETTE = ("blue", "orange", "green", "purple", "red")
NEUTRALS = ("ink", "muted")
HUES = {"prior": "green", "likelihood": "orange", "posterior": "blue"}
ROLES = (*HUES, *PALETTE, *NEUTRALS)
_ROLE_DASHES = {"prior": "dashed", "likelihood": "dotted"}
_DASHES = ("solid", "dashed", "dotted")
_RULE_STYLES = [(color, dash) for color in ("ink", "red", "purple") for dash in ("dashed", "dotted", "solid")]


def check_color(color: str | None) -> None:
    if color is not None and color not in ROLES:
        raise ValueError(say("chart.unknown_color", color=repr(color), colors=", ".join(map(repr, ROLES))))


def _hue(color: str) -> str:
    return HUES.get(color, color)


def _colors(marks: Iterable[Mark]) -> list[str]:
    """The colours that stand for something, in order. Unlabelled ink and grey are only scenery."""
    own = (mark for mark in marks if not isinstance(mark, Band | Curves))  # These two share the colour of a line.
    return list(dict.fromkeys(m.color for m in own if m.color and (m.color not in NEUTRALS or m.label)))


def _least_used(taken: list[str]) -> str:
    return min(PALETTE, key=[_hue(color) for color in taken].count)


def _recolor(marks: tuple[Mark, ...], clashing: list[str], taken: list[str]) -> tuple[Mark, ...]:
    for old in clashing:
        new = _least_used(taken)
        taken.append(new)
        marks = tuple(replace(mark, color=new) if mark.color == old else mark for mark in marks)
    return marks


def combine(below: tuple[Mark, ...], above: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """Both sets of marks, in distinct colours. A plain colour gives way to a prior, likelihood or posterior."""
    old, new = _colors(below), _colors(above)
    claimed = {HUES[color] for color in new if color in HUES and color not in old}
    taken = [mark.color for mark in below if mark.color] + new
    below = _recolor(below, [color for color in old if color in claimed], taken)
    shown = {_hue(color) for color in _colors(below)}
    # A group's points and its line are one thing.
    shapes = {(mark.label, mark.color): type(mark) for mark in below if mark.label}
    kept = {mark.color for mark in above if shapes.get((mark.label, mark.color), type(mark)) is not type(mark)}
    return below + _recolor(above, [color for color in new if _hue(color) in shown and color not in kept], taken)


def _color_of_its_line(marks: tuple[Mark, ...], index: int) -> str | None:
    """A band goes with the line before it, or with the one after it in a chart that began with a band."""
    shapes = [mark for mark in marks if isinstance(mark, Line | Band | Curves)]
    before, after = marks[:index][::-1], marks[index:]
    nearest_first = before + after if isinstance(shapes[0], Line) else after + before
    return next((mark.color for mark in nearest_first if isinstance(mark, Line)), None)


def styles(marks: tuple[Mark, ...]) -> list[tuple[str, str]]:
    """The colour and dash of each mark. Named lines that share a colour differ in dash."""
    taken = _colors(marks)
    by_label: dict[str, str] = {}
    rule_labels = list(dict.fromkeys(mark.label for mark in marks if isinstance(mark, Rule)))
    line_labels: dict[str, list[str]] = {}
    result = []
    for index, mark in enumerate(marks):
        check_color(mark.color)
        if isinstance(mark, Rule):
            color, dash = _RULE_STYLES[rule_labels.index(mark.label) % len(_RULE_STYLES)]
            result.append((mark.color or color, dash))
            continue
        if isinstance(mark, Text):
            result.append((mark.color or "ink", "solid"))
            continue
        shared = _color_of_its_line(marks, index) if isinstance(mark, Band | Curves) else None
        color = mark.color or shared or by_label.get(mark.label) or _least_used(taken)
        if mark.color is None:
            taken.append(color)
        dash = "solid"
        if mark.label:
            by_label.setdefault(mark.label, color)
        if isinstance(mark, Line):
            if mark.label:
                sharing = line_labels.setdefault(_hue(color), [])
                sharing.append(mark.label)
                dash = _DASHES[sharing.index(mark.label) % len(_DASHES)]
            dash = mark.dash or _ROLE_DASHES.get(color, dash)
        if isinstance(mark, Contour):
            dash = _ROLE_DASHES.get(color, dash)
        result.append((color, dash))
    return result
