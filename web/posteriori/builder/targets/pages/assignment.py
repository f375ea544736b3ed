"""The page that an assignment's link opens. The assignment itself is in the link."""

from posteriori.builder.render.exercise_pages import published_exercises
from posteriori.builder.render.site import Site
from posteriori.builder.support.messages import message


def exercise_urls(site: Site, language: str) -> dict[str, list[str]]:
    """Each exercise's asset for links of version 1, and of version 2."""
    return {name: [each.url, each.assigned_url] for name, each in published_exercises(site)[language].items()}


def write(site: Site, language: str) -> None:
    site.add_page(
        language,
        "assignment/",
        "assignment.html",
        title=message("assignment/assignment.title", language),
        scripts=["assignment"],
        messages=("assignment",),
        exercise_urls=exercise_urls(site, language),
    )
