"""What the build tells a course's author."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from posteriori.builder.support.messages import message
from pycore.language import get_language

# An error fails the build. A broken link fails only `check`. A note names what is not supported, and fails nothing.
Level = Literal["error", "broken", "note"]


class BuildError(Exception):
    """A problem that the person building can fix. The command line prints it with no traceback."""


@dataclass(frozen=True)
class Finding:
    level: Level
    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text

    @property
    def order(self) -> tuple[bool, str]:
        """Notes come first, so that what must be mended is the last on the screen. Then by file and line."""
        return self.level != "note", with_numbers_in_order(self.place)

    @property
    def labelled(self) -> str:
        return f"{say(f'command.{self.level}')}: {self}"


def with_numbers_in_order(text: str) -> str:
    """A key for sorting that puts 2 before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), text)


def say(key: str, /, **values: object) -> str:
    """A message of messages/authoring/, in the author's language."""
    return message(f"authoring/{key}", get_language(), **values)


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to append when `word` looks like a misspelling."""
    close = difflib.get_close_matches(word, list(known), n=1)
    return " " + say("course.did_you_mean", name=close[0]) if close else ""
