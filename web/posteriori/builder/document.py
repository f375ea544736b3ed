"""A lesson or page, parsed: its front matter, its headings and its cells."""

import builtins
import datetime
import re
import symtable
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from markdown_it.token import Token

from posteriori.builder.errors import BuildError
from posteriori.builder.markdown import CALLOUT, MARKDOWN

FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?)\n---[ \t]*$", re.DOTALL | re.MULTILINE)
CELL_OPTION = re.compile(r"\A(?:#\|.*\n)+")
HEADING_ATTRIBUTES = re.compile(r"\s*\{([#.-][^}]*)\}$")


@dataclass
class Cell:
    id: str
    label: str
    code: str
    line: int = 0
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def is_run(self) -> bool:
        return self.options.get("eval", True) is not False

    @property
    def may_fail(self) -> bool:
        return self.options.get("error") is True

    @property
    def stands_alone(self) -> bool:
        """Whether the code uses no name that another cell must define."""
        try:
            tables = [symtable.symtable(self.code, "cell", "exec")]
        except SyntaxError:
            return False
        symbols = tables[0].get_symbols()
        defined = {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
        used = set()
        for table in tables:
            tables.extend(table.get_children())
            used |= {each.get_name() for each in table.get_symbols() if each.is_global() and each.is_referenced()}
        return used <= defined | set(vars(builtins)) | {"display"}


@dataclass
class Heading:
    id: str
    depth: int
    number: str
    text: str


@dataclass
class Document:
    path: Path
    front_matter: dict[str, Any]
    tokens: list[Token]
    text: str  # The Markdown source, front matter included. Tokens' `map` counts its lines.
    headings: list[Heading] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)

    @property
    def title(self) -> str:
        return str(self.front_matter.get("title", self.path.stem))

    @property
    def subtitle(self) -> str:
        return str(self.front_matter.get("subtitle", ""))

    @property
    def byline(self) -> str:
        """The authors and the date, as Markdown."""
        authors = self.front_matter.get("author") or []
        names = [
            it["name"] if isinstance(it, dict) else it for it in (authors if isinstance(authors, list) else [authors])
        ]
        date = self.front_matter.get("date")
        date = datetime.date.today() if date == "today" else date
        return " · ".join(map(str, filter(None, [*names, date])))

    def setting(self, name: str, default: object) -> Any:
        """Quarto takes a setting at the top level, or under `format: html:` or `execute:`."""
        formats = self.front_matter.get("format")
        places = [
            self.front_matter,
            self.front_matter.get("execute"),
            isinstance(formats, dict) and formats.get("html"),
        ]
        return next((place[name] for place in places if isinstance(place, dict) and name in place), default)


def read_document(path: Path) -> Document:
    return parse_document(path.read_text(encoding="utf-8-sig"), path)


def parse_document(text: str, path: Path) -> Document:
    front_matter, source = {}, text
    if found := FRONT_MATTER.match(text):
        front_matter = _settings(found[1], path, 1)
        text = "\n" * found[0].count("\n") + text[found.end() :]  # Blank lines keep the line numbers true.
    document = Document(path, front_matter, MARKDOWN.parse(text), source)
    _move_headings_into_callout_titles(document.tokens)
    _number_headings(document)
    _find_cells(document)
    return document


def slugify(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")


def _settings(text: str, path: Path, line: int) -> dict[str, Any]:
    try:
        settings = yaml.safe_load(text) or {}
    except yaml.YAMLError as problem:
        raise BuildError(f"{path}:{line}: these settings are not valid YAML: {problem}") from None
    if not isinstance(settings, dict):
        raise BuildError(f"{path}:{line}: settings are written `name: value`, one a line.")
    return settings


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
    counters: list[int] = []
    seen = Counter[str]()
    for at in starts:
        opening, inline, closing = tokens[at : at + 3]
        depth = int(opening.tag[1]) - top + 1
        attributes = found[1].split() if (found := HEADING_ATTRIBUTES.search(inline.content)) else []
        text = HEADING_ATTRIBUTES.sub("", inline.content)
        number = ""
        if document.setting("number-sections", True) and not {"-", ".unnumbered"} & set(attributes):
            counters = [*counters, *[0] * depth][:depth]
            counters[-1] += 1
            number = ".".join(map(str, counters))
        name = next((each[1:] for each in attributes if each.startswith("#")), slugify(text) or "section")
        seen[name] += 1
        heading = Heading(name if seen[name] == 1 else f"{name}-{seen[name]}", depth, number, text)
        document.headings.append(heading)
        opening.tag = closing.tag = f"h{min(depth + 1, 6)}"
        opening.attrs["id"] = heading.id
        label = (
            [Token("html_inline", "", 0, content=f'<span class="section-number">{number}</span> ')] if number else []
        )
        inline.children = [*label, *(MARKDOWN.parseInline(text)[0].children or [])]


def _find_cells(document: Document) -> None:
    defaults = {name: document.setting(name, None) for name in ("eval", "echo", "code-fold", "fig-height")}
    section, in_section = "top", 0
    for token in document.tokens:
        if token.type == "heading_open":
            section, in_section = str(token.attrs["id"]), 0
        if token.type != "fence" or token.info.strip() != "{python}":
            continue
        in_section += 1
        line = (token.map or [0])[0] + 1
        header = found[0] if (found := CELL_OPTION.match(token.content)) else ""
        options = defaults | _settings(re.sub(r"(?m)^#\| ?", "", header), document.path, line)
        code = token.content.removeprefix(header).rstrip()
        name = str(options.get("label") or f"{section}-{in_section}")
        if any(cell.id == name for cell in document.cells):
            raise BuildError(f"{document.path}:{line}: two cells have the label '{name}'.")
        token.type, token.meta = "cell", {"index": len(document.cells)}
        document.cells.append(Cell(name, str(len(document.cells) + 1), code, line + header.count("\n"), options))
