"""`{{< resume >}}` is a button to the first lesson or, on a page with `{{< lessons >}}`, to the one in hand."""

from markupsafe import Markup

from posteriori.builder.render.document_html import Page
from posteriori.builder.support.messages import message


def render(argument: str, page: Page) -> str:
    link = Markup('<p class="resume"><a class="button primary" href="{}{}/lessons/{}/">{}</a></p>')
    return link.format(page.root, page.language, page.site.course.lessons[0], message("progress.start", page.language))
