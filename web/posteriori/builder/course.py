"""A course folder: course.toml, and the lessons, pages and data that it names."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from posteriori.builder.data_files import DataFile, read_data_files
from posteriori.builder.errors import BuildError
from pycore.language import LANGUAGES

BUILT_IN = Path(__file__).parent.parent / "course"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Course:
    folder: Path
    titles: dict[str, str]
    languages: list[str]
    lessons: list[str]
    pages: list[str]
    data: list[DataFile]

    def source(self, kind: str, slug: str, language: str) -> Path:
        """The file of a lesson (`kind` "lessons") or of another page ("pages")."""
        path = self.folder / kind / language / f"{slug}.qmd"
        if not path.is_file():
            raise BuildError(f"{path} is missing: course.toml lists '{slug}' and the language {language}.")
        return path

    def exercise_folders(self) -> list[Path]:
        return [self.folder / "exercises"]


def load_course(folder: Path) -> Course:
    path = folder / "course.toml"
    try:
        settings: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as problem:
        raise BuildError(f"{path} cannot be read: {problem}") from None
    if settings.get("format") != FORMAT_VERSION:
        raise BuildError(f"{path} needs the line `format = {FORMAT_VERSION}`.")
    languages = settings["languages"]
    if unknown := set(languages) - set(LANGUAGES):
        raise BuildError(f"{path}: the languages {sorted(unknown)} are not among {list(LANGUAGES)}.")
    title = settings["title"]
    titles = title if isinstance(title, dict) else dict.fromkeys(languages, title)
    data = [each for entry in settings.get("data", []) for each in read_data_files(entry, folder)]
    return Course(folder, titles, languages, settings["lessons"], settings.get("pages", []), data)
