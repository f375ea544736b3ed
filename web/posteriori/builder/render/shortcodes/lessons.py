"""`{{< lessons >}}` lists the lessons by part, with the student's progress; `{{< lessons a b >}}` lists those named."""

from posteriori.builder.course.parts import Part
from posteriori.builder.render.document_html import Page
from posteriori.builder.render.exercise_pages import exercises_in_lesson
from posteriori.builder.render.site import render_template
from posteriori.builder.support.errors import BuildError, say, suggestion


def render(argument: str, page: Page) -> str:
    site, language = page.site, page.language
    slugs = argument.replace(",", " ").split()
    if unknown := [slug for slug in slugs if slug not in site.course.lessons]:
        raise BuildError(say("course.not_in_course", name=unknown[0]) + suggestion(unknown[0], site.course.lessons))
    lessons = {
        slug: {
            "number": site.course.lessons.index(slug) + 1,
            "document": site.document("lessons", slug, language),
            "exercises": [exercise.data["id"] for exercise in exercises_in_lesson(site, slug, language)],
        }
        for slug in slugs or site.course.lessons
    }
    parts = [Part(None, {}, slugs)] if slugs else site.course.parts
    page.scripts.append("progress")
    values = {"parts": parts, "lessons": lessons, "root": page.root, "is_route": bool(slugs)}
    return render_template("lesson_list.html", language, **values)
