"""course.toml, read and checked."""

import re
import tomllib
from pathlib import Path
from typing import Any

from posteriori.builder.course.files import read_text
from posteriori.builder.support.errors import BuildError, say, suggestion
from posteriori.builder.toolchain.runtime.wheels import pinned_wheels
from posteriori.kernel.host.desktop_only import NEEDS_A_COMPUTER, SAMPLERS
from pycore.language import LANGUAGES

FORMAT_VERSION = 1
EXAMPLES = {
    "format": f"{FORMAT_VERSION}",
    "title": '"Bayes"',
    "languages": '["pt-BR", "en"]',
    "lessons": '["intro", "builtin:grid"]',
    "parts": '[{ title = "Probability", lessons = ["intro", "grid"] }]',
    "pages": '["builtin:glossary"]',
    "data": '["data", { path = "rain.csv", credit = "INMET" }]',
    "packages": '["sympy", "empiricaldist==0.10.0"]',
    "builtin_exercises": "true",
    "bibliography": '["references.bib"]',
}
PINNED = re.compile(r"[A-Za-z0-9][\w.-]*==\d[\w.!+]*")


class Settings:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "course.toml"
        if not self.path.is_file():
            raise BuildError(say("course.no_course", folder=folder))
        self._text = read_text(self.path)
        try:
            self.values: dict[str, Any] = tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as problem:
            line = found[1] if (found := re.search(r"at line (\d+)", str(problem))) else self._text.count("\n") + 1
            raise BuildError(f"{self.path}:{line}: {say('course.not_toml', problem=problem)}") from None
        if str(self.values.get("format", FORMAT_VERSION)) != str(FORMAT_VERSION):
            raise self.error("format", "other_format", version=FORMAT_VERSION)
        for name in self.values:
            if name not in EXAMPLES:
                hint = suggestion(name.lower(), EXAMPLES)
                raise self.error(name, "unknown_setting", name=name, known=", ".join(EXAMPLES), hint=hint)
        for name in ("format", "title", "languages"):
            if not self.values.get(name):
                raise self.misshapen(name)

    def error(self, setting: str, key: str, /, **values: object) -> BuildError:
        return BuildError(f"{self.place(setting)}: {say(f'course.{key}', **values)}")

    def place(self, setting: str) -> str:
        found = re.search(rf"(?m)^[ \t\[]*{re.escape(setting)}\b", self._text)
        line = self._text.count("\n", 0, found.start() if found else 0) + 1
        return f"{self.path}:{line}"

    def misshapen(self, name: str) -> BuildError:
        return self.error(name, "shape", name=name, example=EXAMPLES[name])

    def entries(self, name: str) -> list[Any]:
        """One entry needs no brackets."""
        value = self.values.get(name, [])
        return value if isinstance(value, list) else [value]

    def names(self, name: str) -> list[str]:
        if not all(isinstance(entry, str) and entry.strip() for entry in self.entries(name)):
            raise self.misshapen(name)
        return [entry.strip() for entry in self.entries(name)]

    def switch(self, name: str, default: bool) -> bool:
        value = self.values.get(name, default)
        if not isinstance(value, bool):
            raise self.misshapen(name)
        return value

    def languages(self) -> list[str]:
        return list(dict.fromkeys(self._language("languages", name) for name in self.names("languages")))

    def titles(self) -> dict[str, str]:
        return self.in_each_language("title", self.values["title"])

    def in_each_language(self, setting: str, title: Any) -> dict[str, str]:
        """A title is one text for all languages, or a table with one for each."""
        given = title if isinstance(title, dict) else dict.fromkeys(self.languages(), title)
        titles = {self._language(setting, name): text for name, text in given.items()}
        if not all(isinstance(text, str) for text in titles.values()):
            raise self.misshapen(setting)
        for language in self.languages():
            if language not in titles:
                raise self.error(setting, "no_title", language=language)
        return titles

    def packages(self) -> list[str]:
        packages = []
        for entry in self.names("packages"):
            requirement = entry.replace(" ", "")
            name = requirement.lower().replace("_", "-")
            if (bare := re.split(r"[<>=~!]", name)[0]) in NEEDS_A_COMPUTER:
                raise BuildError(f"{self.place('packages')}: {why_not_in_browsers(bare)}")
            if not (PINNED.fullmatch(requirement) or name in pinned_wheels()):
                hint = suggestion(name, pinned_wheels())
                raise self.error("packages", "unknown_package", name=bare, hint=hint)
            packages.append(requirement if "==" in requirement else name)
        return list(dict.fromkeys(packages))

    def _language(self, setting: str, name: str) -> str:
        if language := language_named(name):
            return language
        raise self.error(setting, "unknown_language", name=name, known=", ".join(LANGUAGES))


def why_not_in_browsers(package: str) -> str:
    """What to do instead, or "" for a package that a course may well list."""
    if package in NEEDS_A_COMPUTER:
        return say("cells.use_model" if package in SAMPLERS else "cells.needs_a_computer", name=package)
    return say("cells.use_posterior", name=package) if package == "arviz" else ""


def language_named(name: str) -> str | None:
    """Ours for any spelling of a language's code, such as "pt", "pt_br" or "en-GB"."""
    code = re.split(r"[-_]", name.lower())[0]
    return next((language for language in LANGUAGES if language[:2] == code), None)
