"""The language of messages, labels and numbers."""

# ruff: noqa: PTH120, PTH123, PTH208 (pathlib alone takes about as long to import as a Grid and a Beta)

import functools
import os
import re

LANGUAGES = ("en", "pt-BR")
_current = "en"


def set_language(language: str) -> None:
    """Choose the language of tables, charts and errors. The site sets it to the page's own.

    >>> set_language("en")
    """
    global _current
    known = {spelling.lower(): name for name in LANGUAGES for spelling in (name, name[:2])}
    chosen = known.get(str(language).lower().replace("_", "-"))
    if chosen is None:
        raise ValueError(say("language.unknown", language=repr(language)))
    _current = chosen


def get_language() -> str:
    return _current


class Catalogue:
    """A folder of TOML files, one per area. The key "grid.coarse" is the table [coarse] of grid.toml."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = os.fspath(folder)

    def template(self, key: str, language: str) -> str:
        area, _, name = key.partition(".")
        return _read_area(self.folder, area)[name][language]

    def say(self, key: str, /, **values: object) -> str:
        """The message in the current language, with its {placeholders} filled in."""
        return self.template(key, _current).format(**values)

    def templates(self, language: str) -> dict[str, str]:
        areas = sorted(name.removesuffix(".toml") for name in os.listdir(self.folder) if name.endswith(".toml"))
        return {
            f"{area}.{name}": texts[language] for area in areas for name, texts in _read_area(self.folder, area).items()
        }


@functools.cache
def _read_area(folder: str, area: str) -> dict[str, dict[str, str]]:
    import tomllib  # Not at the top: most calls never need a message, and the import should be quick.

    with open(f"{folder}/{area}.toml", "rb") as file:
        return tomllib.load(file)


catalogue = Catalogue(f"{os.path.dirname(__file__)}/messages")
say = catalogue.say


def format_number(value: float, digits: int = 4) -> str:
    """A number for prose, tables and labels: `digits` significant digits, with the language's decimal mark.

    Code and error messages that quote code keep the decimal point, and use repr instead.
    """
    size = abs(value)
    if size == float("inf"):
        return "∞" if value > 0 else "-∞"
    text = f"{value:.0f}" if 10 ** (digits - 1) <= size < 1e15 else f"{value:.{digits}g}"
    if 0 < size < 1 and text.lstrip("-") == "1":
        return format_number(value, digits + 1)  # 0.99997 must not read as certainty.
    return text.replace(".", ",") if _current == "pt-BR" else text


def shortened(text: str, most: int) -> str:
    """At most `most` characters, of which the last is an ellipsis if any were left out."""
    return text if len(text) <= most else text[: most - 1] + "…"


def format_count(count: float) -> str:
    """Every whole digit, and up to two more. Thin spaces group a long number, and read alike in both languages."""
    text = format_number(float(count), len(str(int(count))) + 2)
    return re.sub(r"(?<=\d)(?=(\d{3})+\b)", "\N{NARROW NO-BREAK SPACE}", text) if count >= 10_000 else text


def format_percent(share: float) -> str:
    """Three digits, and more where that would round up to 100%."""
    digits = next((digits for digits in range(3, 15) if round(100 * share, digits - 2) < 100), 3)
    return f"{format_number(100 * float(share), digits)}%"
