"""The list of the exercises that the lessons show."""

from typing import get_args

from posteriori.builder.render.exercise_pages import Published, exercises_in_lesson
from posteriori.builder.render.site import MenuItem, Site
from posteriori.builder.support.messages import message
from posteriori.exercises.authoring import Type


def _by_lesson(site: Site, language: str) -> dict[str, list[Published]]:
    lessons = {slug: exercises_in_lesson(site, slug, language) for slug in site.course.lessons}
    return {slug: exercises for slug, exercises in lessons.items() if exercises}


def menu(site: Site, language: str) -> list[MenuItem]:
    return [MenuItem(30, "exercises/", message("exercise.list_title", language))] if _by_lesson(site, language) else []


def write(site: Site, language: str) -> None:
    lessons = _by_lesson(site, language)
    if not lessons:
        return
    used = {exercise.data["type"] for exercises in lessons.values() for exercise in exercises}
    site.add_page(
        language,
        "exercises/",
        "exercise_list.html",
        title=message("exercise.list_title", language),
        scripts=["exercise-list"],
        lessons=lessons,
        types=[name for name in get_args(Type) if name in used],
    )
