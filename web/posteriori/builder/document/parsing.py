"""A lesson or page, parsed: its front matter, its tree, its headings and cells, and what is wrong with it."""

import functools
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from posteriori.builder.course.files import read_text
from posteriori.builder.document import chunks, numbering
from posteriori.builder.document.cells import CellFinder, expressions_in
from posteriori.builder.document.chunks import Cell
from posteriori.builder.document.front_matter import DECK_SETTINGS, FRONT_MATTER, SETTINGS, byline, read_settings
from posteriori.builder.document.hidden import FAILED_TO_HIDE, Audience
from posteriori.builder.document.includes import Origin, expanded
from posteriori.builder.document.macros import share_macros
from posteriori.builder.document.markdown import phrase, read_markdown
from posteriori.builder.document.notebook import read_notebook
from posteriori.builder.document.numbering import Heading
from posteriori.builder.document.setup_code import reduce_to_setup
from posteriori.builder.document.structure import find_callouts, find_structure
from posteriori.builder.document.tree import Node, plain_text, rewritten, walk
from posteriori.builder.document.unsupported import report_unsupported
from posteriori.builder.support.errors import BuildError, Finding, Level, say
from pycore.language import get_language

__all__ = ["Cell", "Document", "Heading", "parse_document", "read_document"]


@dataclass
class Document:
    """A line, here and in its nodes and cells, counts the lines of its includes too. `place` says where it is."""

    path: Path
    notebook_cells: dict[int, int] = field(default_factory=dict)  # For a notebook, each cell's number by its first line
    origins: list[Origin] = field(default_factory=list)  # Of each line
    front_matter: dict[str, Any] = field(default_factory=dict)
    blocks: list[Node] = field(default_factory=list)  # Nothing that the author hid is here.
    headings: list[Heading] = field(default_factory=list)
    numbers: dict[str, str] = field(default_factory=dict)  # Of its figures, tables, equations and theorems, by id
    cells: list[Cell] = field(default_factory=list)
    expressions: list[tuple[Node, Cell]] = field(default_factory=list)  # Code inside sentences and formulas
    findings: list[Finding] = field(default_factory=list)
    links: list[tuple[int, str, str]] = field(default_factory=list)  # Line, as written, from the site's root

    @property
    def title(self) -> str:
        return str(self.front_matter.get("title") or self.path.stem)

    @property
    def subtitle(self) -> str:
        return str(self.front_matter.get("subtitle") or "")

    @property
    def format(self) -> str:
        """The first that the front matter names."""
        formats = self.front_matter.get("format") or "html"
        return str(next(iter(formats)) if isinstance(formats, dict | list) else formats)

    @property
    def is_deck(self) -> bool:
        return self.format.endswith("revealjs")

    def byline(self, date_format: str) -> str:
        return byline(self.front_matter, date_format)

    def setting(self, name: str, default: object) -> Any:
        return next((place[name] for place in self.setting_groups() if place.get(name) is not None), default)

    def setting_groups(self) -> list[dict[str, Any]]:
        """Quarto takes a setting under `format: html:` or `execute:`, or at the top level."""
        formats = self.front_matter.get("format")
        own = isinstance(formats, dict) and formats.get(self.format if self.is_deck else "html")
        return [
            group for group in [own, self.front_matter.get("execute"), self.front_matter] if isinstance(group, dict)
        ]

    def place(self, line: int) -> str:
        return self._place_of(self._origin_of(line))

    def report(self, level: Level, line: int, text: str) -> None:
        self.report_at(level, self._origin_of(line), text)

    def report_at(self, level: Level, origin: Origin, text: str) -> None:
        """A note is given once, where it first applies."""
        finding = Finding(level, self._place_of(origin), text)
        if not any(each == finding or (level == "note" and each.text == text) for each in self.findings):
            self.findings.append(finding)

    def _origin_of(self, line: int) -> Origin:
        return self.origins[line - 1] if 0 < line <= len(self.origins) else (self.path, max(line, 1))

    def _place_of(self, origin: Origin) -> str:
        path, line = origin
        if not self.notebook_cells or path != self.path:
            return f"{path}:{line}"
        # The line before a cell's text is its opening fence.
        start = max((start for start in self.notebook_cells if start <= line + 1), default=min(self.notebook_cells))
        return say("lesson.in_notebook", path=path, cell=self.notebook_cells[start], line=max(line - start + 1, 1))


def read_document(path: Path) -> Document:
    if path.suffix.lower() != ".ipynb":
        return parse_document(read_text(path), path)
    try:
        notebook = read_notebook(read_text(path), path)
    except BuildError as problem:
        return Document(path, findings=[Finding("error", "", str(problem))])
    return parse_document("\n".join(notebook.lines), path, notebook.starts)


def parse_document(text: str, path: Path, notebook_cells: dict[int, int] | None = None) -> Document:
    """An author's mistakes raise nothing: they go in `findings`, so that all of them can be listed together."""
    document = Document(path, notebook_cells or {})
    lines = tuple(expanded(text, [path], document.report_at))
    try:
        parsed = _parsed(lines, path, tuple(document.notebook_cells.items()), get_language())
    except BuildError as problem:  # Pandoc gave up.
        document.report("error", 1, str(problem))
        return document
    # The tree is shared between builds, and what a build changes is copied.
    return replace(
        parsed,
        front_matter=dict(parsed.front_matter),
        cells=[replace(cell) for cell in parsed.cells],
        findings=document.findings + parsed.findings,
        links=[],
    )


@functools.lru_cache(maxsize=512)
def _parsed(
    lines: tuple[tuple[str, Origin], ...], path: Path, notebook_cells: tuple[tuple[int, int], ...], language: str
) -> Document:
    """`language` is that of the findings."""
    document = Document(path, dict(notebook_cells), [origin for _, origin in lines])
    report = document.report
    body = _take_front_matter(document, "\n".join(line for line, _ in lines))
    blocks = read_markdown(body, report, Audience(document.is_deck, document.front_matter))
    _take_title_from_heading(document, blocks)
    find_callouts(blocks)
    numbering.name_headings(blocks)
    defaults = {"echo": False} if document.is_deck else {}
    found = CellFinder(blocks, lambda name: document.setting(name, defaults.get(name)), report)
    find_structure(blocks, captions_images=path.suffix.lower() in (".qmd", ".rmd"))
    share_macros(blocks)
    document.expressions = expressions_in(blocks, document.setting("eval", True), report)
    if found.hidden:
        code = sorted([*found.cells, *(cell for _, cell in document.expressions)], key=lambda cell: cell.line)
        reduce_to_setup(code, found.hidden, report)
    document.cells = [cell for cell in found.cells if cell.code or cell not in found.hidden]
    is_numbered = document.setting("number-sections", False if document.is_deck else None)
    document.headings = numbering.number_headings(blocks, is_numbered)
    document.numbers = numbering.number_labelled(blocks, report)
    document.blocks = _without_leftovers(blocks, {cell.label for cell in document.cells})
    report_unsupported(document.blocks, report)
    return document


def _take_front_matter(document: Document, text: str) -> str:
    """Returns the text with blank lines in its place."""
    if not (found := FRONT_MATTER.match(text)):
        return text
    document.front_matter = read_settings(found[1], text.count("\n", 0, found.start(1)) + 1, document.report)
    known = {*SETTINGS, *chunks.OPTIONS, *(DECK_SETTINGS if document.is_deck else ())}
    names = [name for group in document.setting_groups() for name, value in group.items() if value is not None]
    if unknown := [str(name) for name in names if name not in known]:
        document.report("note", 1, say("lesson.unused_settings", names=", ".join(unknown)))
    for name in "title", "subtitle":
        written = str(document.front_matter.get(name))
        if "`{python}" in written:
            document.report("note", 1, say("lesson.inline_code"))
        if FAILED_TO_HIDE.search(written):  # The browser's tab shows a title as it is written.
            document.front_matter[name] = plain_text(phrase(written))
    return "\n" * found[0].count("\n") + text[found.end() :]


def _take_title_from_heading(document: Document, blocks: list[Node]) -> None:
    marks = [
        node
        for node in walk(each for each in blocks if each.kind != "hidden")
        if node.kind in ("heading", "code_block")
    ]
    tops = [node for node in marks if (node.kind, node.name) == ("heading", "1")]
    if not document.front_matter.get("title") and len(tops) == 1 and tops[0] is marks[0]:
        document.front_matter["title"] = numbering.markdown_of(tops[0])
        tops[0].kind, tops[0].children = "hidden", []


def _without_leftovers(blocks: list[Node], labels: set[str]) -> list[Node]:
    """Hidden code that sets nothing up, code that is not to be shown, and formulas that only defined macros."""

    def change(node: Node) -> list[Node] | None:
        if node.kind == "hidden":
            return [child for child in node.children if child.kind == "cell" and child.number in labels]
        is_empty = (node.kind == "maths" and not node.text.strip()) or (
            node.kind == "paragraph" and all(child.kind == "text" and not child.text.strip() for child in node.children)
        )
        return [] if is_empty or (node.kind == "listing" and node.attributes["shown"] == "not") else None

    return rewritten(blocks, change)
