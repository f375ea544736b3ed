"""The page where a teacher sets, marks and prints assignments."""

from posteriori.builder.exercise_pages import Published, exercises_in_lesson, published_exercises
from posteriori.builder.messages import message
from posteriori.builder.pages.assignment import exercise_urls
from posteriori.builder.site import MenuItem, Site


def menu(site: Site, language: str) -> list[MenuItem]:
    return [MenuItem(60, "teacher/", message("teacher/teacher.menu", language))]


def write(site: Site, language: str) -> None:
    site.add_page(
        language,
        "teacher/",
        "teacher.html",
        title=message("teacher/teacher.heading", language),
        scripts=["teacher"],
        messages=("teacher", "assignment"),
        exercise_urls=exercise_urls(site, language),
        groups=_groups(site, language),
    )


def _groups(site: Site, language: str) -> list[tuple[str, list[Published]]]:
    """Each exercise once, under the title of the first lesson that shows it. Those that none shows come last."""
    left = dict(published_exercises(site)[language])
    groups = []
    for slug in site.course.lessons:
        names = [exercise.data["id"] for exercise in exercises_in_lesson(site, slug, language)]
        title = site.document("lessons", slug, language).title
        groups.append((title, [left.pop(name) for name in names if name in left]))
    groups.append((message("teacher/teacher.in_no_lesson", language), list(left.values())))
    return [group for group in groups if group[1]]
