"""`{{< files >}}` is where students add their own files, and see, download or delete those that they have."""

from markupsafe import Markup

from posteriori.builder.render.document_html import Page


def render(argument: str, page: Page) -> str:
    return Markup('<div class="files-panel" data-testid="files"></div>')
