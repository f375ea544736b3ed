"""Where the lessons show each exercise, and the passages that exercises send a student back to."""

from dataclasses import dataclass

from posteriori.builder.document.tree import walk
from posteriori.builder.render.markdown import render_inline
from posteriori.builder.render.site import Site
from posteriori.builder.support.errors import BuildError, suggestion
from posteriori.builder.support.messages import message
from posteriori.exercises.compiler import Compiled
from posteriori.exercises.variants import Data
from pycore.language import get_language


@dataclass(frozen=True)
class Passage:
    lesson: str
    # A heading's id, or "" for the top of the lesson.
    section: str


def shown_in(site: Site, slug: str, language: str) -> dict[str, Passage]:
    """The ids of a lesson's exercises in order, each with the section that holds it."""
    section = ""
    shown: dict[str, Passage] = {}
    document = site.document("lessons", slug, language)
    sections = {heading.id for heading in document.headings}
    for node in walk(document.blocks):
        if node.id in sections:
            section = node.id
        elif (node.kind, node.name) == ("shortcode", "exercise"):
            shown.setdefault(node.text, Passage(slug, section))
    return shown


class Places:
    """An exercise that several lessons show belongs to the first."""

    def __init__(self, site: Site, language: str, exercises: dict[str, Compiled]) -> None:
        self._site, self._language = site, language
        self._order = {slug: number for number, slug in enumerate(site.course.lessons, 1)}
        self._homes: dict[str, Passage] = {}
        self._numbers: dict[str, str] = {}
        for slug, lesson_number in self._order.items():
            new = {name: home for name, home in shown_in(site, slug, language).items() if name not in self._homes}
            self._homes |= new
            self._numbers |= {name: f"{lesson_number}.{place}" for place, name in enumerate(new, 1)}
        self._mending: dict[str, list[Passage]] = {}
        for exercise in exercises.values():
            for slip in exercise.data[language]["slips"]:
                if passage := self._named(slip["see"], exercise):
                    self._mending.setdefault(slip["key"], []).append(passage)

    def placed(self, data: Data, exercise: Compiled) -> Data:
        """The exercise with its number, and with a passage for itself and for each slip."""
        home = self._homes.get(exercise.id)
        own = self._named(data["see"], exercise) or home

        def for_slip(slip: Data) -> Passage | None:
            # A lesson that the student has not reached mends nothing.
            reached = self._order[own.lesson] if own else len(self._order)
            shared = [each for each in self._mending.get(slip["key"], []) if self._order[each.lesson] <= reached]
            first = min(shared, key=lambda each: self._order[each.lesson], default=own)
            return self._named(slip["see"], exercise) or first

        return data | {
            "number": self._numbers.get(exercise.id, exercise.id),
            "passage": self._link(own),
            "slips": [slip | {"passage": self._link(for_slip(slip))} for slip in data["slips"]],
        }

    def _named(self, see: str, exercise: Compiled) -> Passage | None:
        """None if there is no `see`, or the course may have left its lesson out on purpose."""
        if not see:
            return None
        slug, _, section = see.partition("#")
        home = self._homes.get(exercise.id)
        slug = slug or (home.lesson if home else exercise.data[self._language]["lesson"])
        if slug not in self._order:
            known = list(self._order)
        elif section and section not in (headings := self._headings(slug)):
            known = [f"{slug}#{name}" for name in headings]
        else:
            return Passage(slug, section)
        if self._site.course.borrows(exercise.place.path) or (not home and slug not in self._order):
            return None
        problem = message("exercise.no_passage", get_language(), see=see, code=self._language) + suggestion(see, known)
        raise BuildError(f"{exercise.place}: {problem}")

    def _headings(self, slug: str) -> dict[str, str]:
        return {each.id: each.text for each in self._site.document("lessons", slug, self._language).headings}

    def _link(self, passage: Passage | None) -> Data | None:
        if not passage:
            return None
        title = self._site.document("lessons", passage.lesson, self._language).title
        return {
            "url": f"{self._language}/lessons/{passage.lesson}/#{passage.section}".rstrip("#"),
            "lesson": self._order[passage.lesson],
            "title": render_inline(self._headings(passage.lesson).get(passage.section, title)),
        }
