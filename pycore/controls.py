"""Sliders, choices, text boxes and buttons for any function."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from pycore.base.display import show
from pycore.language import say

MOST_OPTIONS = 100
Field = dict[str, Any]


class Control:
    """`field` describes the control as plain data; `argument` turns its state into what the function receives."""

    field: Field

    def argument(self, state: Any) -> object:
        return state


class Slider(Control):
    """A number from `low` to `high`: a whole number if both ends and the step are whole.

    >>> interact(lambda p: 1 - p, p=Slider(0, 1, step=0.05, value=0.25, label="probability of rain"))
    0.75
    """

    def __init__(
        self, low: float, high: float, step: float | None = None, *, value: float | None = None, label: str = ""
    ) -> None:
        given = [number for number in (low, high, step, value) if number is not None]
        if not all(isinstance(number, Real) and math.isfinite(number) for number in given) or low >= high:
            raise ValueError(say("controls.slider_ends", low=repr(low), high=repr(high)))
        self.number = int if all(isinstance(number, Integral) for number in given) else float
        if step is None:
            step = 1 if self.number is int else 10 ** math.floor(math.log10((high - low) / 50))
        if step <= 0:
            raise ValueError(say("controls.slider_step", step=repr(step)))
        if value is None:
            value = round(low + round((high - low) / step, 9) // 2 * step, 12)
        if not low <= value <= high:
            raise ValueError(say("controls.slider_value", value=repr(value), low=repr(low), high=repr(high)))
        numbers = {"low": low, "high": high, "step": step, "value": value}
        self.field = {"type": "slider", "label": label} | {name: self.number(x) for name, x in numbers.items()}

    def argument(self, state: Any) -> object:
        return self.number(state)


class Choice(Control):
    """One of several values. A dictionary gives each value the name to show.

    >>> interact(lambda n: n + 1, n=Choice({"few": 5, "many": 100}, value=100))
    101
    """

    def __init__(self, options: Sequence[Any] | Mapping[str, Any], *, value: Any = None, label: str = "") -> None:
        if not 0 < len(options) <= MOST_OPTIONS:
            raise ValueError(say("controls.options", count=len(options), most=MOST_OPTIONS))
        self.values = list(options.values() if isinstance(options, Mapping) else options)
        chosen = 0 if value is None else self._position(value)
        self.field = {"type": "choice", "label": label, "options": [str(name) for name in options], "value": chosen}

    def _position(self, value: object) -> int:
        for position, option in enumerate(self.values):
            same: Any = option is value or option == value
            if same.all() if hasattr(same, "all") else same:  # Arrays compare item by item.
                return position
        raise ValueError(say("controls.choice_value", value=repr(value)))

    def argument(self, state: Any) -> object:
        return self.values[state]


class TextBox(Control):
    """A line of text.

    >>> interact(lambda message: len(message.split()), message=TextBox("you won a prize", label="Message"))
    4
    """

    def __init__(self, value: str = "", *, label: str = "") -> None:
        self.field = {"type": "text", "label": label, "value": str(value)}


class Checkbox(Control):
    """True or False.

    >>> interact(lambda exact: not exact, exact=Checkbox(True, label="Show the exact curve"))
    False
    """

    def __init__(self, value: bool = False, *, label: str = "") -> None:
        self.field = {"type": "checkbox", "label": label, "value": bool(value)}


class Buttons(Choice):
    """Buttons, and one more to start again. The function receives the list of all the presses so far.

    >>> interact(lambda presses: sum(presses), presses=Buttons({"Toss once": 1, "Toss ten times": 10}))
    0
    """

    def __init__(self, options: Sequence[Any] | Mapping[str, Any], *, label: str = "") -> None:
        super().__init__(options, label=label)
        self.field |= {"type": "buttons", "value": []}

    def argument(self, state: Any) -> object:
        return [self.values[index] for index in state]


class Controls:
    """A function with its controls. A host that can draw them calls it again whenever they change."""

    def __init__(self, function: Callable[..., object], controls: dict[str, Control]) -> None:
        self.function, self.controls = function, controls

    def fields(self) -> list[Field]:
        return [
            control.field | {"name": name, "label": str(control.field["label"])}
            for name, control in self.controls.items()
        ]

    def arguments(self, states: Sequence[Any]) -> dict[str, Any]:
        pairs = zip(self.controls.items(), states, strict=True)
        return {name: control.argument(state) for (name, control), state in pairs}

    def call(self, states: Sequence[Any]) -> object:
        return self.function(**self.arguments(states))

    def show_once(self) -> None:
        result = self.call([field["value"] for field in self.fields()])
        if result is not None:
            show(result)


presenter: Callable[[Controls], None] = Controls.show_once


def interact(function: Callable[..., object], /, **controls: object) -> None:
    """Give a function a control for each argument, and show what it returns or prints as they change.

    `(low, high)` or `(low, high, step)` makes a slider, a list or a dictionary a choice, a string a text box, and
    True or False a checkbox. Each starts at the argument's default, if it has one. Slider, Choice, TextBox,
    Checkbox and Buttons also take a label. Outside the site, the function runs once, with the starting values.

    >>> def share(k=6, n=10):
    ...     return k / n
    >>> interact(share, k=(0, 10), n=[10, 20, 50])
    0.6
    """
    if not callable(function):
        raise TypeError(say("controls.not_a_function", value=repr(function)))
    parameters = inspect.signature(function).parameters
    defaults = {name: each.default for name, each in parameters.items() if each.default is not each.empty}
    controls = {name: it for name, it in defaults.items() if isinstance(it, Control)} | controls
    defaults = {name: it for name, it in defaults.items() if not isinstance(it, Control)}
    presenter(Controls(function, {name: _control(name, it, defaults.get(name)) for name, it in controls.items()}))


def _control(name: str, given: object, default: Any) -> Control:
    match given:
        case Control():
            return given
        case bool():
            return Checkbox(given)
        case str():
            return TextBox(given)
        case tuple((Real(), Real()) | (Real(), Real(), Real())):
            ends: tuple[Any, ...] = given
            return Slider(*ends, value=default)
        case list() | tuple() | dict() | range():
            return Choice(given, value=default)
    raise TypeError(say("controls.unknown", name=name, value=repr(given)))
