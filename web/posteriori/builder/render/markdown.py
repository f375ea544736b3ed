"""Short texts as HTML: titles, exercises and the reference. They have no cells, and their links stay as written."""

import copy
import functools

from posteriori.builder.document.cells import name_languages
from posteriori.builder.document.macros import share_macros
from posteriori.builder.document.markdown import passage, phrase
from posteriori.builder.document.structure import find_callouts, find_structure
from posteriori.builder.document.tree import Node, rewritten
from posteriori.builder.render.html import Html
from posteriori.builder.render.labels import with_label


@functools.cache
def render_markdown(text: str, language: str) -> str:
    blocks = copy.deepcopy(passage(text))
    name_languages(blocks)
    find_callouts(blocks)
    find_structure(blocks, captions_images=False)
    share_macros(blocks)
    return render_blocks(blocks, language)


def render_blocks(blocks: list[Node], language: str) -> str:
    html = Html()
    return html.render(rewritten(blocks, lambda node: with_label(node, language))) + html.footnotes()


@functools.cache
def render_inline(text: str) -> str:
    return Html().render(phrase(text))
