"""A course's exercises as HTML, and as the assets that the page fetches to mark them."""

import functools
import itertools
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from markupsafe import Markup, escape

from posteriori.builder.document.markdown import read_ahead
from posteriori.builder.document.parsing import Cell
from posteriori.builder.render.document_html import cell_html
from posteriori.builder.render.exercise_places import Places, shown_in
from posteriori.builder.render.html import highlighted
from posteriori.builder.render.markdown import render_inline, render_markdown
from posteriori.builder.render.site import Site, render_template
from posteriori.builder.support.cache import cached_value, digest
from posteriori.builder.support.errors import BuildError
from posteriori.builder.support.messages import message
from posteriori.builder.toolchain.version import builder_version
from posteriori.exercises.compiler import Compiled, by_id
from posteriori.exercises.errors import ExerciseError
from posteriori.exercises.text import fill, slot, write_number
from posteriori.exercises.variants import Data

Rendered = tuple[Data, bytes, bytes]  # What pages know of an exercise, its asset, and its asset for assignments.


@dataclass(frozen=True)
class Published:
    """`data` is a PageExercise of app/src/model/exercise/data.ts, and `url` its asset, from the site's root.

    `assigned_url` has the figures of new assignments, which a lesson never downloads.
    """

    data: Data
    url: str
    assigned_url: str
    # A built-in exercise in a teacher's course.
    is_borrowed: bool

    def opening(self, text: str) -> Markup:
        """One of its texts, with the exercise's own figures."""
        return Markup(fill(text, self.data["variants"][0]["values"]))


@functools.lru_cache(maxsize=1)
def published_exercises(site: Site) -> dict[str, dict[str, Published]]:
    """Every exercise of the course, by language and then by id. The first call adds their assets to the site."""
    languages = site.course.languages
    if site.exercise_errors:
        raise BuildError("\n".join(map(str, site.exercise_errors)))
    try:
        compiled = by_id(site.exercises)
    except ExerciseError as problem:
        raise BuildError(str(problem)) from None
    places = {language: Places(site, language, compiled) for language in languages}
    published: dict[str, dict[str, Published]] = {language: {} for language in languages}
    for path, of_one_file in itertools.groupby(compiled.values(), lambda exercise: exercise.place.path):
        for (language, name), (data, *assets) in _rendered(list(of_one_file), places).items():
            url, assigned_url = (site.add_asset("exercise.json", content) for content in assets)
            published[language][name] = Published(data, url, assigned_url, site.course.borrows(path))
    return published


def exercises_in_lesson(site: Site, slug: str, language: str) -> list[Published]:
    exercises = published_exercises(site)[language]
    return [exercises[name] for name in shown_in(site, slug, language) if name in exercises]


def _rendered(exercises: list[Compiled], places: dict[str, Places]) -> dict[tuple[str, str], Rendered]:
    """One file's exercises, by language and id. They are rendered again only when they, or their places, change."""
    editions = [
        (exercise, language, [in_language.placed(it[language], exercise) for it in (exercise.data, exercise.assigned)])
        for language, in_language in places.items()
        for exercise in exercises
    ]

    def render() -> dict[tuple[str, str], Rendered]:
        _read_texts_together(exercises)
        return {(language, exercise.id): _render(exercise, language, *both) for exercise, language, both in editions}

    # Describing the variants, which are most of an exercise, at every save would be slow.
    described = [(exercise.version, language, own | {"variants": None}) for exercise, language, (own, _) in editions]
    key = digest(builder_version(), json.dumps(described))
    return cached_value("rendered", key, render)


def _render(exercise: Compiled, language: str, own: Data, assigned: Data) -> Rendered:
    def as_asset(edition: Data) -> tuple[Data, bytes]:
        data = _with_markup(_as_html(edition, lambda text: render_markdown(text, language), render_inline), language)
        return data, json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()

    try:
        data, content = as_asset(own)
        return data, content, content if exercise.assigned is exercise.data else as_asset(assigned)[1]
    except BuildError as problem:
        raise BuildError(f"{exercise.place}: {problem}") from None


def _read_texts_together(exercises: Iterable[Compiled]) -> None:
    """One call of Pandoc for a file's texts, so that an edit has only that file read again."""
    passages: dict[str, str] = {}
    phrases: dict[str, str] = {}
    for exercise in exercises:
        for data in [*exercise.data.values(), *exercise.assigned.values()]:
            _as_html(
                data | {"variants": []},
                lambda text: passages.setdefault(text, ""),
                lambda text: phrases.setdefault(text, ""),
            )
    read_ahead(sorted(passages), sorted(phrases))


def _as_html(data: Data, block: Callable[[str], str], inline: Callable[[str], str]) -> Data:
    html = data | {
        "title": inline(data["title"]),
        "prompt": block(data["prompt"]),
        "hints": [block(hint) for hint in data["hints"]],
        "solution": block(data["solution"])
        + (highlighted(data["source"].rstrip(), "python") if "source" in data else ""),
        "slips": [slip | {"name": inline(slip["name"]), "feedback": block(slip["feedback"])} for slip in data["slips"]],
        "variants": [each | {"values": [escape(value) for value in each["values"]]} for each in data["variants"]],
    }
    for name in {"options", "points"} & data.keys():
        html[name] = [inline(text) for text in data[name]]
    for name, text in [("fields", "label"), ("steps", "text")]:
        if name in data:
            html[name] = [item | {text: inline(item[text])} for item in data[name]]
    return html


def _with_markup(data: Data, language: str) -> Data:
    """Adds the widget's HTML, once for all variants: what else differs between them goes in further slots."""
    first_free = len(data["variants"][0]["values"])
    for variant in data["variants"]:
        variant["values"] += _parts_that_vary(data, variant, language)
    varying = [slot(index) for index in range(first_free, len(data["variants"][0]["values"]))]
    cell = cell_html(Cell(f"exercise-{data['id']}", data["number"], data.get("starter", "")), language, [])
    markup = render_template("exercise.html", language, exercise=data, varying=varying, cell=cell)
    return data | {"markup": markup}


def _parts_that_vary(data: Data, variant: Data, language: str) -> list[str]:
    if data["kind"] == "choice":
        return [fill(data["options"][option], variant["values"]) for option in variant["order"]]
    if data["kind"] == "number":
        return [
            escape(_precision(field["unit"], marking, language))
            for field, marking in zip(data["fields"], variant["fields"], strict=True)
        ]
    return []


def _precision(unit: str, marking: Data, language: str) -> str:
    if "within" in marking:
        return message("exercise.precision_within", language, margin=write_number(marking["within"], language))
    return message(f"exercise.precision_{unit}", language, digits=marking["digits"])
