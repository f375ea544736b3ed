"""The page of daily review, mock exams and the student's own slips."""

from posteriori.builder.render.exercise_pages import exercises_in_lesson
from posteriori.builder.render.site import MenuItem, Site
from posteriori.builder.support.messages import message
from posteriori.exercises.variants import Data


def address(site: Site) -> str:
    """A course's own page called "practice" keeps its address."""
    return "daily-practice/" if "practice" in site.course.pages else "practice/"


def _listed(site: Site, language: str) -> list[Data]:
    """Only exercises that a lesson shows, and only the lesson's asset of each: the rest may be an assignment's."""
    listed: dict[str, Data] = {}
    for slug in site.course.lessons:
        for exercise in exercises_in_lesson(site, slug, language):
            if exercise.data["standalone"]:
                facts = {name: exercise.data[name] for name in ("id", "kind", "practised")}
                listed.setdefault(facts["id"], facts | {"lesson": slug, "url": exercise.url})
    return list(listed.values())


def menu(site: Site, language: str) -> list[MenuItem]:
    label = message("practice/practice.title", language)
    return [MenuItem(35, address(site), label)] if _listed(site, language) else []


def write(site: Site, language: str) -> None:
    if listed := _listed(site, language):
        site.add_page(
            language,
            address(site),
            "practice.html",
            title=message("practice/practice.title", language),
            scripts=["practice"],
            messages=("practice",),
            listed=listed,
            lessons=list(dict.fromkeys(exercise["lesson"] for exercise in listed)),
        )
