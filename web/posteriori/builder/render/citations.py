"""Citations and their reference list, formatted by Pandoc's citeproc."""

import json
import re
from pathlib import Path

from posteriori.builder.course.files import bibtex_files, find_path, read_text
from posteriori.builder.course.folder import BUILT_IN, Course
from posteriori.builder.document.from_pandoc import Converter
from posteriori.builder.document.front_matter import as_list
from posteriori.builder.document.parsing import Document
from posteriori.builder.document.tree import Node, element, walk
from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.toolchain.pandoc import Json, convert

AUTHOR_YEAR = Path(__file__).parent / "author-year.csl"
FORMATS = {".bib": "biblatex", ".json": "csljson"}


def formatted(
    citations: list[Node], document: Document, course: Course, language: str
) -> tuple[list[list[Node] | None], list[Node]]:
    """What each citation becomes, or None if it has an unknown key; and the items of the reference list."""
    works = _works(document, course) if citations else {}
    known = [each for each in citations if _is_known(each, works, document)]
    if not known:
        return [None] * len(citations), []
    cited = {item.name.lower(): works[item.name.lower()] for each in known for item in _items(each)}
    style = _file_named(str(document.setting("csl", "")), (".csl",), document, course) or AUTHOR_YEAR
    tree = {
        "pandoc-api-version": [1, 23, 1],
        "meta": {"lang": {"t": "MetaString", "c": language}, "link-citations": {"t": "MetaBool", "c": True}},
        "blocks": [{"t": "Para", "c": [_for_pandoc(each, cited)]} for each in known],
    }
    options = {"from": "json", "citeproc": True, "bibliography": ["works.json"], "csl": "style.csl"}
    files = {"works.json": json.dumps(list(cited.values())), "style.csl": read_text(style)}
    try:
        blocks = Converter().nodes(convert(json.dumps(tree), options, files)[0]["blocks"])
    except BuildError as problem:
        document.report_at("error", (style, 1), say("lesson.not_style", problem=problem))
        return [None] * len(citations), []
    for node in walk(blocks):
        node.name = "citation" if node.kind == "link" and node.text.startswith("#") else node.name
    texts = {id(citation): block.children for citation, block in zip(known, blocks, strict=False)}
    return [texts.get(id(each)) for each in citations], [
        _entry(each) for it in blocks[len(known) :] for each in it.children
    ]


def _items(citation: Node) -> list[Node]:
    return [child for child in citation.children if child.kind == "cited"]


def _is_known(citation: Node, works: dict[str, Json], document: Document) -> bool:
    unknown = [item.name for item in _items(citation) if item.name.lower() not in works]
    for key in unknown:
        document.report("note", citation.line, say("lesson.unknown_key", key=key))
    return not unknown


def _for_pandoc(citation: Node, works: dict[str, Json]) -> Json:
    def inlines(text: str) -> list[Json]:
        parts = filter(None, re.split(r"([ \n]+)", text))
        return [{"t": "Space"} if part[0] in " \n" else {"t": "Str", "c": part} for part in parts]

    items = [
        {
            "citationId": works[item.name.lower()]["id"],
            "citationPrefix": inlines(item.attributes["prefix"]),
            "citationSuffix": inlines(item.attributes["suffix"]),
            "citationMode": {"t": item.attributes["mode"]},
            "citationNoteNum": 0,
            "citationHash": 0,
        }
        for item in _items(citation)
    ]
    return {"t": "Cite", "c": [items, []]}


def _entry(block: Node) -> Node:
    item = element("li", [each for paragraph in block.children for each in paragraph.children])
    item.id = block.id
    return item


def _works(document: Document, course: Course) -> dict[str, Json]:
    """By their keys, in lower case."""
    paths = bibtex_files(BUILT_IN) if course.borrows(document.path) else list(course.bibliography)
    paths += bibtex_files(document.path.parent)
    for name in map(str, as_list(document.setting("bibliography", None))):
        paths += filter(None, [_file_named(name, tuple(FORMATS), document, course)])
    return {str(work["id"]).lower(): work for path in dict.fromkeys(paths) for work in _read(path, document)}


def _file_named(name: str, suffixes: tuple[str, ...], document: Document, course: Course) -> Path | None:
    path = name and (find_path(document.path.parent, name) or find_path(course.folder, name))
    if path and path.suffix.lower() in suffixes:
        return path
    if name:
        document.report(
            "note", 1, say("lesson.no_style" if ".csl" in suffixes else "lesson.no_bibliography", name=name)
        )
    return None


def _read(path: Path, document: Document) -> list[Json]:
    # BibTeX has no comments, but people write them.
    text = re.sub(r"(?m)^[ \t]*%.*", "", read_text(path))
    form = FORMATS.get(path.suffix.lower(), "biblatex")
    if form == "biblatex":
        # Pandoc would take "70% water" for a comment, put a title's "Bayes" in lower case, and cite "de Finetti"
        # as "Finetti".
        text = re.sub(r"(?im)^.*\b(?:url|doi)\s*=.*|(?<=\d)(%)", lambda it: "\\%" if it[1] else it[0], text)
        text = re.sub(
            r"(?i)@(?!string|comment|preamble)\w+\s*\{[^,{}=]+,",
            r"\g<0>langid={brazil},options={useprefix=true},",
            text,
        )
    try:
        works: list[Json] = convert(text, {"from": form, "to": "csljson"})[0]
    except BuildError as problem:
        line = int(found[1]) if (found := re.search(r"line (\d+)", str(problem))) else 1
        document.report_at("error", (path, line), say("lesson.not_bibtex", problem=" ".join(str(problem).split())))
        return []
    return works
