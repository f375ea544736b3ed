"""The named parts that course.toml may group its lessons in."""

import itertools
from dataclasses import dataclass

from posteriori.builder.course.settings import Settings
from posteriori.builder.support.errors import Finding, say, suggestion


@dataclass(frozen=True)
class Part:
    """Lessons that are in no part come in runs with no number and no titles."""

    number: int | None
    titles: dict[str, str]
    lessons: list[str]


def read_parts(settings: Settings, lessons: list[str]) -> tuple[list[Part], list[Finding]]:
    """Every lesson, in order. A part may name one that is not published yet, which gets a note."""
    titles: dict[int, dict[str, str]] = {}
    numbers: dict[str, int] = {}
    for number, entry in enumerate(settings.entries("parts"), 1):
        if not (isinstance(entry, dict) and entry.keys() == {"title", "lessons"} and _are_names(entry["lessons"])):
            raise settings.misshapen("parts")
        titles[number] = settings.in_each_language("parts", entry["title"])
        for slug in entry["lessons"]:
            if numbers.setdefault(slug, number) != number:
                raise settings.error("parts", "in_two_parts", slug=slug)
    parts: list[Part] = []
    for found, run in itertools.groupby(lessons, numbers.get):
        part = Part(found, titles[found] if found else {}, list(run))
        if found and any(earlier.number == found for earlier in parts):
            raise settings.error("parts", "part_split", slug=part.lessons[0])
        parts.append(part)
    absent = [slug for slug in numbers if slug not in lessons]
    notes = [say("course.part_lacks", slug=slug) + suggestion(slug, lessons) for slug in absent]
    return parts, [Finding("note", str(settings.path), note) for note in notes]


def _are_names(lessons: object) -> bool:
    return isinstance(lessons, list) and all(isinstance(slug, str) for slug in lessons)
