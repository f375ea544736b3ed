"""A lesson or page, parsed: its front matter, its headings and its cells, and what is wrong with it."""

import datetime
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from markdown_it.token import Token

from posteriori.builder.course.files import read_text, slugify
from posteriori.builder.document import chunks
from posteriori.builder.document.chunks import Cell
from posteriori.builder.document.inline_code import expressions_in
from posteriori.builder.document.markdown import CALLOUT, MARKDOWN, attributes_in
from posteriori.builder.document.notebook import read_notebook
from posteriori.builder.document.source_text import as_commonmark, without_comments
from posteriori.builder.support.errors import BuildError, Finding, Level, say
from posteriori.kernel.session import magics

__all__ = ["Cell", "Document", "Heading", "parse_document", "read_document"]

FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?:\s*[#\w\"'].*?\n)??)(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
HEADING_ATTRIBUTES = re.compile(r"\s*\{([#.-][^}]*)\}$")
SETTINGS = {"title", "subtitle", "author", "date", "lang", "bibliography", "number-sections", *chunks.OPTIONS}
SETTINGS |= {"toc", "toc-title", "toc-depth", "format", "html", "execute", "jupyter"}


@dataclass
class Heading:
    id: str
    depth: int
    number: str
    text: str


@dataclass
class Document:
    path: Path
    text: str  # The Markdown source, with front matter and without what is hidden. Tokens' `map` counts its lines.
    notebook_cells: dict[int, int] = field(default_factory=dict)  # For a notebook, each cell's number by its first line
    front_matter: dict[str, Any] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    expressions: list[tuple[Token, Cell]] = field(default_factory=list)  # Code inside sentences
    findings: list[Finding] = field(default_factory=list)
    links: list[tuple[int, str, str]] = field(default_factory=list)  # Line, as written, from the site's root

    @property
    def title(self) -> str:
        return str(self.front_matter.get("title") or self.path.stem)

    @property
    def subtitle(self) -> str:
        return str(self.front_matter.get("subtitle") or "")

    def byline(self, date_format: str) -> str:
        """The authors and the date, as Markdown."""
        names = [_name_of(author) for author in as_list(self.front_matter.get("author"))]
        date = str(self.front_matter.get("date") or "")
        date = str(datetime.date.today()) if date in ("today", "now", "last-modified") else date
        if found := re.fullmatch(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)", date):
            date = date_format.format(**found.groupdict())
        return " · ".join(filter(None, [*names, "" if date.startswith("`r ") else date]))

    def setting(self, name: str, default: object) -> Any:
        return next((place[name] for place in self.setting_groups() if place.get(name) is not None), default)

    def setting_groups(self) -> list[dict[str, Any]]:
        """Quarto takes a setting under `format: html:` or `execute:`, or at the top level."""
        formats = self.front_matter.get("format")
        groups = [isinstance(formats, dict) and formats.get("html"), self.front_matter.get("execute")]
        return [group for group in [*groups, self.front_matter] if isinstance(group, dict)]

    def place(self, line: int) -> str:
        if not self.notebook_cells:
            return f"{self.path}:{line}"
        # The line before a cell's text is its opening fence.
        start = max((start for start in self.notebook_cells if start <= line + 1), default=min(self.notebook_cells))
        return say("lesson.in_notebook", path=self.path, cell=self.notebook_cells[start], line=max(line - start + 1, 1))

    def report(self, level: Level, line: int, text: str) -> None:
        """A note is given once, where it first applies."""
        finding = Finding(level, self.place(line), text)
        if not any(each == finding or (level == "note" and each.text == text) for each in self.findings):
            self.findings.append(finding)


def read_document(path: Path) -> Document:
    if path.suffix.lower() != ".ipynb":
        return parse_document(read_text(path), path)
    try:
        notebook = read_notebook(read_text(path), path)
    except BuildError as problem:
        return Document(path, "", findings=[Finding("error", "", str(problem))])
    return parse_document("\n".join(notebook.lines), path, notebook.starts)


def parse_document(text: str, path: Path, notebook_cells: dict[int, int] | None = None) -> Document:
    """Never raises: problems go in `findings`, so that all of them can be listed together."""
    document = Document(path, "", notebook_cells or {})
    text = without_comments(text, lambda line: document.report("broken", line, say("lesson.open_comment")))
    head = ""
    if found := FRONT_MATTER.match(text):
        head = found[0]
        document.front_matter = _settings(found[1], document, text.count("\n", 0, found.start(1)) + 1)
        _check_settings(document)
    padding = "\n" * head.count("\n")  # Keeps the line numbers true.
    body = _without_hidden_blocks(padding + as_commonmark(text[len(head) :]), document)
    document.text, document.tokens = head + body[len(padding) :], MARKDOWN.parse(body)
    _take_title_from_heading(document)
    _move_headings_into_callout_titles(document.tokens)
    _number_headings(document)
    _find_chunks(document)
    document.expressions = expressions_in(document.tokens) if document.setting("eval", True) else []
    return document


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _name_of(author: Any) -> str:
    if not isinstance(author, dict):
        return str(author)
    name = author.get("name", "")
    return " ".join(map(str, name.values())) if isinstance(name, dict) else str(name)


def _settings(text: str, document: Document, line: int) -> dict[str, Any]:
    try:
        settings = yaml.load(text.expandtabs(2), chunks.SettingsLoader) or {}
    except yaml.YAMLError as problem:
        mark = getattr(problem, "problem_mark", None)
        line, settings = line + (min(mark.line, text.count("\n") - 1) if mark else 0), None
    if not isinstance(settings, dict):
        document.report("error", line, say("lesson.not_yaml"))
        return {}
    return {str(name).lower(): value for name, value in settings.items()}


def _check_settings(document: Document) -> None:
    names = [name for group in document.setting_groups() for name, value in group.items() if value is not None]
    if unknown := [str(name) for name in names if name not in SETTINGS]:
        document.report("note", 1, say("lesson.unused_settings", names=", ".join(unknown)))


def _without_hidden_blocks(text: str, document: Document) -> str:
    """Blanks the `:::` blocks that Quarto leaves out of HTML, and reports any that never closes."""
    lines = text.split("\n")
    opened: list[tuple[int, str]] = []
    for token in MARKDOWN.parse(text) if ":::" in text else []:
        if token.type == "div" and token.map and token.info:
            opened.append((token.map[0], token.info))
        elif token.type == "div" and token.map and opened:
            start, info = opened.pop()
            if _is_hidden(info):
                lines[start : token.map[1]] = [""] * (token.map[1] - start)
    for start, _ in opened:
        document.report("error", start + 1, say("lesson.open_block"))
    return "\n".join(lines)


def _is_hidden(info: str) -> bool:
    conditions = {name: value for name, value in attributes_in(info).items() if name.startswith(("when-", "unless-"))}
    holds = all(value.startswith("html") == name.startswith("when-") for name, value in conditions.items())
    return not holds if "content-visible" in info else holds and bool(re.search(r"(content-|\.)hidden\b", info))


def _take_title_from_heading(document: Document) -> None:
    tokens = document.tokens
    tops = [at for at, token in enumerate(tokens) if (token.type, token.tag) == ("heading_open", "h1")]
    is_first = bool(tops) and not any(token.type in ("heading_open", "fence") for token in tokens[: tops[0]])
    if not document.front_matter.get("title") and len(tops) == 1 and is_first:
        document.front_matter["title"] = HEADING_ATTRIBUTES.sub("", tokens[tops[0] + 1].content)
        del tokens[tops[0] : tops[0] + 3]


def _move_headings_into_callout_titles(tokens: list[Token]) -> None:
    for at in reversed(range(len(tokens) - 1)):
        if tokens[at].type == "div" and CALLOUT.search(tokens[at].info) and tokens[at + 1].type == "heading_open":
            tokens[at].content = tokens[at + 2].content
            del tokens[at + 1 : at + 4]


def _number_headings(document: Document) -> None:
    """The highest level in use becomes h2, under the title."""
    tokens = document.tokens
    starts = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
    top = min((int(tokens[at].tag[1]) for at in starts), default=1)
    # Headings that carry their own numbers would get two.
    is_numbered = document.setting(
        "number-sections", not any(tokens[at + 1].content[:1].isdigit() for at in starts[:1])
    )
    counters: list[int] = []
    taken = {"content", "contents", "messages", "site"}  # The page's own ids.
    for at in starts:
        opening, inline, closing = tokens[at : at + 3]
        depth = int(opening.tag[1]) - top + 1
        attributes = found[1].split() if (found := HEADING_ATTRIBUTES.search(inline.content)) else []
        text = HEADING_ATTRIBUTES.sub("", inline.content)
        if found and inline.children:
            inline.children[-1].content = HEADING_ATTRIBUTES.sub("", inline.children[-1].content)
        number = ""
        if is_numbered and not {"-", ".unnumbered"} & set(attributes):
            counters = [*counters, *[0] * depth][:depth]
            counters[-1] += 1
            number = ".".join(map(str, counters))
            label = Token("html_inline", "", 0, content=f'<span class="section-number">{number}</span> ')
            inline.children = [label, *(inline.children or [])]
        name = wanted = next((each[1:] for each in attributes if each.startswith("#")), slugify(text) or "section")
        repeats = 1
        while name in taken:
            repeats += 1
            name = f"{wanted}-{repeats}"
        taken.add(name)
        document.headings.append(Heading(name, depth, number, text))
        opening.tag = closing.tag = f"h{min(depth + 1, 6)}"
        opening.attrs["id"] = name


def _find_chunks(document: Document) -> None:
    section, in_section = "top", 0
    listings = []
    for token in document.tokens:
        if token.type == "heading_open":
            section, in_section = str(token.attrs["id"]), 0
        if token.type != "fence" or not token.map:
            continue
        line = token.map[0] + 1
        if token.content.count("\n") > token.map[1] - token.map[0] - 2 or f"\n{token.markup}{{" in token.content:
            document.report("broken", line, say("lesson.open_fence"))
        if token.info.strip().lower() == "python":
            listings.append(line)
        if not (chunk := chunks.CHUNK.match(token.info.strip())):
            continue
        header = found[0] if (found := chunks.OPTION_LINES.match(token.content)) else ""
        given = chunks.knitr_options(chunk[2]) | _settings(
            re.sub(r"(?m)^[ \t]*# ?\| ?", "", header), document, line + 1
        )
        options = {name: document.setting(name, None) for name in chunks.OPTIONS if name != "label"} | given
        token.content = token.content.removeprefix(header)
        if chunk[1].lower() in chunks.PYTHON:
            in_section += 1
            name = str(options.get("label") or f"{section}-{in_section}")
            token.type, token.meta = "cell", {"index": len(document.cells)}
            cell = Cell(name, str(len(document.cells) + 1), token.content.rstrip(), line + header.count("\n"), options)
            _add_cell(document, cell, line)
        else:
            token.type, token.info, token.meta = "listing", chunk[1].lower().lstrip("="), options
            document.report("note", line, say("lesson.not_run", language=chunk[1]))
    if listings and not document.cells:
        document.report("note", listings[0], say("lesson.only_listings"))


def _add_cell(document: Document, cell: Cell, line: int) -> None:
    if any(each.id == cell.id for each in document.cells):
        document.report("error", line, say("lesson.same_label", label=cell.id))
    for name, value in list(cell.options.items()):
        if name not in chunks.OPTIONS:
            document.report("note", line, say("lesson.unused_option", name=name))
        elif name in chunks.NUMBERS and not (value is None or (isinstance(value, int | float) and value > 0)):
            document.report("error", line, say("lesson.not_number", name=name))
            del cell.options[name]
        elif name in ("eval", "error", "include") and not isinstance(value, bool | None):
            document.report("error", line, say("lesson.not_switch", name=name))
    if cell.options.get("include") is False:
        cell.options |= {"echo": False, "output": False}
    if (code := magics.for_lesson(cell.code)) != cell.code:
        document.report("note", line, say("lesson.magic"))
        cell.code = code
    document.cells.append(cell)
