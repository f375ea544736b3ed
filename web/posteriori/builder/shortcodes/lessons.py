"""`{{< lessons >}}` lists the course's lessons in order; `{{< lessons a b >}}` lists those named."""

from posteriori.builder.document_html import Page
from posteriori.builder.site import render_template


def render(argument: str, page: Page) -> str:
    slugs = argument.split() or page.site.course.lessons
    lessons = {slug: page.site.document("lessons", slug, page.language) for slug in slugs}
    return render_template("lesson_list.html", page.language, lessons=lessons, root=page.root)
