"""The teacher's guide, which every course's site carries."""

from pathlib import Path

from markupsafe import Markup

from posteriori.builder.document.parsing import read_document
from posteriori.builder.render.markdown import render_blocks
from posteriori.builder.render.site import Site

SOURCES = Path(__file__).parents[3] / "guide"


def write(site: Site, language: str) -> None:
    document = read_document(SOURCES / f"{language}.md")
    body = Markup(render_blocks(document.blocks, language))
    site.add_page(
        language,
        "teacher/guide/",
        "document.html",
        title=document.title,
        document=document,
        body=body,
        embeds={},
        previous=None,
        next=None,
    )
