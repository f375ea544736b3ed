"""`{{< resume >}}` leads to the first lesson, and to practice. With `{{< lessons >}}`, it follows the student."""

from posteriori.builder.render.document_html import Page
from posteriori.builder.render.site import render_template
from posteriori.builder.support.messages import message


def render(argument: str, page: Page) -> str:
    # Only a course with exercises has that page, and its address gives way to a page of the course's own.
    paths = {item.label: item.path for item in sorted(page.site.menus[page.language], reverse=True)}
    practice = paths.get(message("practice/practice.title", page.language))
    first = page.site.course.lessons[0]
    return render_template("resume.html", page.language, root=page.root, first=first, practice=practice)
