"""The page where a teacher sets, marks and prints assignments."""

from posteriori.builder.render.exercise_pages import Published, exercises_in_lesson, published_exercises
from posteriori.builder.render.site import MenuItem, Site
from posteriori.builder.support.messages import message
from posteriori.builder.targets.pages.assignment import exercise_urls
from posteriori.builder.targets.pages.scorm import packaging

Group = tuple[str, list[tuple[Published, str]]]


def menu(site: Site, language: str) -> list[MenuItem]:
    return [MenuItem(60, "teacher/", message("teacher/teacher.menu", language))]


def write(site: Site, language: str) -> None:
    site.add_page(
        language,
        "teacher/",
        "teacher.html",
        title=message("teacher/teacher.heading", language),
        scripts=["teacher"],
        messages=("teacher", "assignment", "package"),
        exercise_urls=exercise_urls(site, language),
        packaging=packaging(site, language),
        shelves=_shelves(site, language),
    )


def _shelves(site: Site, language: str) -> dict[str, list[Group]]:
    """The course's own exercises, and then the built-in ones that it borrows, each under the name of a message."""
    published = published_exercises(site)[language]
    shelves = {
        heading: _groups(site, language, {name: it for name, it in published.items() if it.is_borrowed == is_borrowed})
        for heading, is_borrowed in [("own_exercises", False), ("ready_made_exercises", True)]
    }
    return {heading: groups for heading, groups in shelves.items() if groups}


def _groups(site: Site, language: str, exercises: dict[str, Published]) -> list[Group]:
    """Each exercise once, with its note, under the first lesson that shows it. Those that none shows come last."""
    left = dict(exercises)
    groups = []
    for slug in site.course.lessons:
        names = [exercise.data["id"] for exercise in exercises_in_lesson(site, slug, language)]
        shown = [left.pop(name) for name in names if name in left]
        groups.append((site.document("lessons", slug, language).title, [(it, _note(it, True)) for it in shown]))
    groups.append((message("teacher/teacher.in_no_lesson", language), [(it, _note(it, False)) for it in left.values()]))
    return [group for group in groups if group[1]]


def _note(exercise: Published, is_in_lesson: bool) -> str:
    """Names a message. An assignment never uses a lesson's own figures, so one that "needs_vary" cannot be set."""
    kind, variants = exercise.data["kind"], exercise.data["variants"]
    if len(variants) > 1:
        return "you_mark" if kind == "written" else "own_figures"
    if is_in_lesson and kind == "number":
        return "needs_vary"
    return "you_mark" if kind == "written" else "solved_in_lesson" if is_in_lesson else "same_for_all"
