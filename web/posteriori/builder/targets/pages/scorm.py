"""The pages that a SCORM package frames: one for any assignment, and one beside each lesson that has exercises."""

from markupsafe import Markup

from posteriori.builder.document.parsing import Document
from posteriori.builder.render.document_html import Page
from posteriori.builder.render.exercise_pages import exercises_in_lesson
from posteriori.builder.render.markdown import render_inline
from posteriori.builder.render.site import Site
from posteriori.builder.support.messages import message
from posteriori.builder.targets.pages.assignment import exercise_urls

MESSAGES = ("assignment", "scorm")


def write(site: Site, language: str) -> None:
    site.add_page(
        language,
        "assignment/",
        "scorm.html",
        title=message("assignment/assignment.title", language),
        scripts=["scorm"],
        messages=MESSAGES,
        is_packaged=True,
        exercise_urls=exercise_urls(site, language),
    )


def add_packaged_lesson(document: Document, page: Page, body: Markup) -> None:
    """In the lesson's own folder, where the links and pictures of its `body` still lead to the same places."""
    shown = page.exercises()
    page.site.add_page(
        page.language,
        page.path,
        "document.html",
        title=document.title,
        scripts=["scorm" if script == "exercises" else script for script in page.scripts],
        messages=MESSAGES,
        is_packaged=True,
        layout="scorm.html",
        exercise_urls={name: urls for name, urls in exercise_urls(page.site, page.language).items() if name in shown},
        document=document,
        body=body,
        embeds={},
        previous=None,
        next=None,
    )


def packaging(site: Site, language: str) -> dict[str, object]:
    """What the teacher's page needs to make a package."""
    lessons = [
        {
            "path": f"lessons/{slug}/",
            "title": Markup(render_inline(site.document("lessons", slug, language).title)).striptags(),
            "exercises": [exercise.data["id"] for exercise in exercises],
        }
        for slug in site.course.lessons
        if (exercises := exercises_in_lesson(site, slug, language))
    ]
    return {"script": site.bundle.script("scorm-frame"), "lessons": lessons}
