"""Each lesson as one Jupyter notebook, which carries the course's files that the lesson uses."""

import base64
import dataclasses
import functools
import json
import re
import zlib
from collections.abc import Iterator
from typing import Any

from markdown_it.token import Token

from posteriori.builder.course.data_files import DataFile, files_needed
from posteriori.builder.document.markdown import CALLOUT, attributes_in
from posteriori.builder.document.parsing import FRONT_MATTER, HEADING_ATTRIBUTES, Document
from posteriori.builder.document.source_text import outside_code
from posteriori.builder.render.links import ELSEWHERE, Links
from posteriori.builder.render.site import Site
from posteriori.builder.support.messages import message

NotebookCell = dict[str, Any]

LINK = r"(?P<text>(?P<image>!?)\[[^\]\n]*\])\((?P<target><[^>\n]+>|[^\s)]+)[^)\n]*\)(?:\{[^}\n]*\})?"
WRITE_FILES = """
import base64, pathlib, zlib
for _name, _packed in {files}.items():
    if not (_path := pathlib.Path(_name)).exists():
        _path.parent.mkdir(parents=True, exist_ok=True)
        _path.write_bytes(zlib.decompress(base64.b64decode(_packed)))"""


def write(site: Site, language: str) -> None:
    for slug in site.course.lessons:
        document = site.document("lessons", slug, language)
        made = notebook(document, language, site.course.data)
        # A copy: the lesson's own page reports what is broken.
        links = Links(site, dataclasses.replace(document, links=[], findings=[]), language, f"lessons/{slug}/")
        for cell in made["cells"]:
            if cell["cell_type"] == "markdown":
                cell["source"] = outside_code(LINK, functools.partial(_link_on_site, links), cell["source"])
        site.files[f"{language}/lessons/{slug}/{slug}.ipynb"] = json.dumps(made, ensure_ascii=False).encode()


def notebook(document: Document, language: str, data: list[DataFile]) -> dict[str, Any]:
    files = files_needed(data, "\n".join(cell.code for cell in document.cells))
    opening = [f"# {document.title}", document.subtitle, message("notebook/notebook.needs", language)]
    cells = [
        _markdown("\n\n".join(filter(None, [*opening, *(f"`{it.name}`: {it.credit}" for it in files if it.credit)]))),
        _code(_setup(files, language), jupyter={"source_hidden": True}),
        *_body(document, language),
    ]
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "cells": [cell | {"id": f"cell-{at}"} for at, cell in enumerate(cells) if cell["source"]],
    }


def _link_on_site(links: Links, found: re.Match[str]) -> str:
    """Starts with "./", which tells the page to put its own address in front."""
    target = found["target"].strip("<>")
    if ELSEWHERE.match(target):
        return found[0]
    url = links.image(target, 0) if found["image"] else (links.link(target, 0) or {}).get("href")
    return f"{found['text']}(./{url})" if url is not None else found["text"].strip("![]")


def _setup(files: list[DataFile], language: str) -> str:
    code = f'import pycore\npycore.set_language("{language}")'
    if not files:
        return code
    packed = {each.name: base64.b64encode(zlib.compress(each.content)).decode() for each in files}
    return f"{code}\n\n{message('notebook/notebook.writes_files', language)}{WRITE_FILES.format(files=packed)}"


def _body(document: Document, language: str) -> Iterator[NotebookCell]:
    lines = document.text.split("\n")
    done = found[0].count("\n") + 1 if (found := FRONT_MATTER.match(document.text)) else 0
    prose: list[str] = []
    for token in document.tokens:
        if token.type not in ("cell", "div", "shortcode") or not token.map:
            continue
        prose += map(_without_heading_attributes, lines[done : token.map[0]])
        done = token.map[1]
        if token.type != "cell":
            prose += ["", _marker_as_markdown(token, language), ""]
            continue
        yield _markdown("\n".join(prose))
        prose, cell = [], document.cells[token.meta["index"]]
        # The page finds a cell by its id, to put the student's edits in.
        if cell.is_run:
            yield _code(cell.code, posteriori=cell.id, tags=["raises-exception"] if cell.may_fail else [])
        else:
            yield _markdown(f"```python\n{cell.code}\n```", posteriori=cell.id)
    yield _markdown("\n".join([*prose, *map(_without_heading_attributes, lines[done:])]))


def _without_heading_attributes(line: str) -> str:
    return HEADING_ATTRIBUTES.sub("", line) if line.startswith("#") else line


def _marker_as_markdown(token: Token, language: str) -> str:
    if token.type == "shortcode":
        is_known = token.info in ("exercise", "files")
        return message(f"notebook/notebook.{token.info}", language, name=token.content) if is_known else ""
    if not (kind := CALLOUT.search(token.info)) or token.content:  # The latter's title is a heading, which follows.
        return ""
    return f"**{attributes_in(token.info).get('title') or message(f'lesson.{kind[1]}', language)}**"


def _markdown(text: str, **metadata: object) -> NotebookCell:
    return {"cell_type": "markdown", "metadata": metadata, "source": re.sub(r"\n{3,}", "\n\n", text).strip()}


def _code(code: str, **metadata: object) -> NotebookCell:
    return {"cell_type": "code", "metadata": metadata, "source": code, "outputs": [], "execution_count": None}
