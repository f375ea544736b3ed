"""Each lesson as one Jupyter notebook, which carries the course's files that the lesson uses."""

import base64
import json
import zlib
from collections.abc import Iterator
from typing import Any

from posteriori.builder.course.data_files import DataFile, files_needed
from posteriori.builder.document.markdown import phrase
from posteriori.builder.document.parsing import Document
from posteriori.builder.document.tree import Node, rewritten, walk
from posteriori.builder.render.document_html import Page
from posteriori.builder.render.exercise_pages import published_exercises
from posteriori.builder.render.markdown_text import MarkdownText, fenced, tidied
from posteriori.builder.support.messages import message

NotebookCell = dict[str, Any]

WRITE_FILES = """
import base64, pathlib, zlib
for _name, _packed in {files}.items():
    if not (_path := pathlib.Path(_name)).exists():
        _path.parent.mkdir(parents=True, exist_ok=True)
        _path.write_bytes(zlib.decompress(base64.b64decode(_packed)))"""


def add_notebook(document: Document, blocks: list[Node], page: Page) -> None:
    """`blocks` is the document's tree, resolved for its page."""

    def as_sentence(node: Node) -> list[Node] | None:
        if node.kind != "shortcode":
            return None
        if node.name == "files":
            return [Node("markdown", text=message("notebook/notebook.files", page.language))]
        if node.name != "exercise" or node.text not in page.exercises():
            return []
        number = published_exercises(page.site)[page.language][node.text].data["number"]
        return [Node("markdown", text=message("notebook/notebook.exercise", page.language, name=number, id=node.text))]

    made = notebook(document, rewritten(blocks, as_sentence), page.language, page.site.course.data)
    name = f"{page.language}/{page.path}{page.path.split('/')[-2]}.ipynb"
    page.site.files[name] = json.dumps(made, ensure_ascii=False).encode()


def notebook(document: Document, blocks: list[Node], language: str, data: list[DataFile]) -> dict[str, Any]:
    files = files_needed(data, "\n".join(cell.code for cell in document.cells))
    title, subtitle = (MarkdownText().render(phrase(text)) for text in (document.title, document.subtitle))
    opening = [f"# {title}", subtitle, message("notebook/notebook.needs", language)]
    cells = [
        _markdown("\n\n".join(filter(None, [*opening, *(f"`{it.name}`: {it.credit}" for it in files if it.credit)]))),
        _code(_setup(files, language), jupyter={"source_hidden": True}),
        *_body(document, blocks),
    ]
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "cells": [cell | {"id": f"cell-{at}"} for at, cell in enumerate(cells) if cell["source"]],
    }


def _setup(files: list[DataFile], language: str) -> str:
    code = f'import pycore\npycore.set_language("{language}")'
    if not files:
        return code
    packed = {each.name: base64.b64encode(zlib.compress(each.content)).decode() for each in files}
    return f"{code}\n\n{message('notebook/notebook.writes_files', language)}{WRITE_FILES.format(files=packed)}"


def _body(document: Document, blocks: list[Node]) -> Iterator[NotebookCell]:
    cells = {cell.label: cell for cell in document.cells}
    writer, prose = MarkdownText(), ""
    for node in _with_cells_at_the_top(blocks):
        if node.kind != "cell":
            prose += writer.block(node)
            continue
        yield _markdown(prose)
        prose, cell = "", cells[node.number]
        # The page finds a cell by its id, to put the student's edits in.
        if cell.is_run:
            yield _code(cell.code, posteriori=cell.id, tags=["raises-exception"] if cell.may_fail else [])
        else:
            yield _markdown(fenced(cell.code, "python"), posteriori=cell.id)
    yield _markdown(prose + writer.footnotes())


def _with_cells_at_the_top(nodes: list[Node]) -> Iterator[Node]:
    """A notebook cannot have a cell inside a callout or a list, so such a block gives way to its parts."""
    for node in nodes:
        if any(each.kind == "cell" for each in walk(node.children)):
            yield from _with_cells_at_the_top(node.children)
        else:
            yield node


def _markdown(text: str, **metadata: object) -> NotebookCell:
    return {"cell_type": "markdown", "metadata": metadata, "source": tidied(text)}


def _code(code: str, **metadata: object) -> NotebookCell:
    return {"cell_type": "code", "metadata": metadata, "source": code, "outputs": [], "execution_count": None}
