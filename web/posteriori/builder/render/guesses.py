"""What `{{< guess >}}` asks for, and how a shortcode's text says it."""

import math
import re
import shlex
from dataclasses import dataclass

from posteriori.builder.support.errors import BuildError, say, suggestion

MOST_OPTIONS = 8
MOST_STEPS = 100_000
NAME = re.compile(r"[\w-]+")
NUMBER = re.compile(r"-?\d+(\.\d+)?")


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    step: float
    unit: str

    def position(self, answer: str) -> float:
        value = _number("answer", answer)
        if not self.low <= value <= self.high:
            raise BuildError(say("guess.off_scale", answer=answer))
        return value


@dataclass(frozen=True)
class Options:
    options: list[str]

    def position(self, answer: str) -> int:
        if answer not in self.options:
            raise BuildError(say("guess.not_an_option", answer=answer) + suggestion(answer, self.options))
        return self.options.index(answer)


Guess = Scale | Options


def read_arguments(shortcode: str, argument: str, known: tuple[str, ...]) -> tuple[str, dict[str, str]]:
    """The guess's name, and the settings that follow it."""
    usage = say(f"guess.usage_of_{shortcode}")
    try:
        name, *pairs = shlex.split(argument)
        settings = dict(pair.split("=", 1) for pair in pairs)
    except ValueError:  # No name, an open quotation mark, or a word with no "=".
        raise BuildError(usage) from None
    if not NAME.fullmatch(name):
        raise BuildError(usage)
    for setting in settings:
        if setting not in known:
            raise BuildError(say("guess.unknown_setting", name=setting) + f"{suggestion(setting, known)} {usage}")
    return name, {setting: text.strip() for setting, text in settings.items()}


def read_guess(argument: str) -> tuple[str, Guess]:
    name, settings = read_arguments("guess", argument, ("from", "to", "step", "unit", "options"))
    if settings.keys() == {"options"}:
        options = [option.strip() for option in settings["options"].split("|")]
        if not (all(options) and 2 <= len(set(options)) == len(options) <= MOST_OPTIONS):
            raise BuildError(say("guess.options", most=MOST_OPTIONS))
        return name, Options(options)
    if "options" in settings or not {"from", "to"} <= settings.keys():
        raise BuildError(say("guess.usage_of_guess"))
    low, high = _number("from", settings["from"]), _number("to", settings["to"])
    if low >= high:
        raise BuildError(say("guess.ends"))
    step = _number("step", settings["step"]) if "step" in settings else 10 ** math.floor(math.log10((high - low) / 20))
    if not (high - low) / MOST_STEPS <= step <= high - low:
        raise BuildError(say("guess.step", most=MOST_STEPS))
    return name, Scale(low, high, step, settings.get("unit", ""))


def _number(setting: str, text: str) -> float:
    """A comma is refused, since 1,000 is a thousand to some authors and one to others."""
    if not NUMBER.fullmatch(text):
        raise BuildError(say("guess.not_a_number", name=setting, text=text))
    return float(text)
