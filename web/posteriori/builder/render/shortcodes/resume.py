"""`{{< resume >}}` leads to the first lesson, and to practice. With `{{< lessons >}}`, it follows the student."""

from posteriori.builder.render.document_html import Page
from posteriori.builder.render.site import render_template


def render(argument: str, page: Page) -> str:
    has_practice = any(item.path == "practice/" for item in page.site.menus[page.language])
    first = page.site.course.lessons[0]
    return render_template("resume.html", page.language, root=page.root, first=first, has_practice=has_practice)
