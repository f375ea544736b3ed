"""Pandoc's tree as ours, with the line of each node."""

import bisect
import re
from collections.abc import Iterator
from contextlib import contextmanager

from posteriori.builder.document.raw_html import with_tags_paired
from posteriori.builder.document.source_text import CLOSE, MARK, OPEN, Source
from posteriori.builder.document.tree import Node, element, walk, words
from posteriori.builder.toolchain.pandoc import Json

TAGS = {"Emph": "em", "Strong": "strong", "Strikeout": "s", "Underline": "u", "Subscript": "sub", "Superscript": "sup"}
TAGS |= {"BlockQuote": "blockquote"}
LIST_TYPES = {"LowerAlpha": "a", "UpperAlpha": "A", "LowerRoman": "i", "UpperRoman": "I"}
BLOCKS_SET_ASIDE = ("code_block", "shortcode", "div")
NEARBY = 2000  # Characters. A word that is further off than this is not the one that we seek.


class Converter:
    """Pandoc gives no lines, so each word is sought in the source, from where the one before was found."""

    def __init__(self, source: Source | None = None) -> None:
        self._source = source
        self._text = source.text if source else ""
        self._line_ends = [found.start() for found in re.finditer("\n", self._text)]
        self._at = 0

    def nodes(self, items: list[Json]) -> list[Node]:
        nodes: list[Node] = []
        for item, following in zip(items, [*items[1:], None], strict=False):
            if item["t"] == "Superscript" and following and following["t"] == "Str" and following["c"][0].isdigit():
                nodes += [words("^"), *self.nodes(item["c"]), words("^")]  # As in x^2+y^2.
            else:
                nodes += self._converted(item["t"], item.get("c"))
        for node in nodes:
            node.line = node.line or (node.children and node.children[0].line) or self._line()
        return with_tags_paired(nodes)

    def _converted(self, kind: str, content: Json) -> list[Node]:
        match kind, content:
            case "Str", text:
                return self._words(text)
            case (("Para" | "Plain"), inlines):
                return self._paragraph(kind, self.nodes(inlines))
            case "Math", [style, tex]:
                return [self._leaf("maths", tex, "display" if style["t"] == "DisplayMath" else "")]
            case "Code", [attributes, code]:
                return [self._with(attributes, self._leaf("code", code))]
            case "CodeBlock", [attributes, code]:
                return [self._with(attributes, self._leaf("code_block", re.sub(r"\n{3,}", "\n\n", code)))]
            case (("RawInline" | "RawBlock"), [language, text]):
                return [self._leaf("raw" if kind == "RawInline" else "raw_block", text, language)]
            case "Quoted", [style, inlines]:
                opening, closing = "“”" if style["t"] == "DoubleQuote" else "‘’"
                return [words(opening), *self.nodes(inlines), words(closing)]
            case (("Link" | "Image"), [attributes, inlines, [target, title]]):
                node = self._with(attributes, Node(kind.lower(), self.nodes(inlines), text=self._restored(target)))
                node.line = self._find(target.partition("%")[0]) if not node.children else 0
                node.attributes |= {"title": self._restored(title)} if title else {}
                return [node]
            case (("Span" | "Div"), [attributes, inside]):
                node = self._with(attributes, Node(kind.lower()))
                node = self._set_aside(node.attributes["aside"]) if OPEN in node.attributes.get("aside", "") else node
                node.children = self.nodes(inside)
                return [node]
            case "Header", [level, attributes, inlines]:
                return [self._heading(level, attributes, self.nodes(inlines))]
            case "Cite", [citations, inlines]:
                written = self.nodes(inlines)
                return [Node("citation", [*written, *map(self._cited, citations)])]
            case "Note", blocks:
                with self._elsewhere(blocks):
                    return [Node("note", self.nodes(blocks))]
            case "BulletList", items:
                return [Node("list", [element("li", self.nodes(item)) for item in items], name="ul")]
            case "OrderedList", [[start, style, stop], items]:
                form = {"start": str(start), "type": LIST_TYPES.get(style["t"], "1"), "stop": stop["t"]}
                return [Node("list", [element("li", self.nodes(item)) for item in items], name="ol", attributes=form)]
            case "DefinitionList", entries:
                return [element("dl", [part for entry in entries for part in self._definition(*entry)])]
            case "LineBlock", lines:
                return [Node("paragraph", [each for line in lines for each in [Node("break"), *self.nodes(line)]][1:])]
            case "Table", [attributes, [_, caption], columns, head, bodies, foot]:
                rows = [*head[1], *(row for body in bodies for row in [*body[2], *body[3]]), *foot[1]]
                table = Node("table", [self._row(row, columns, at < len(head[1])) for at, row in enumerate(rows)])
                with self._elsewhere(caption):
                    table.children += [Node("caption", self.nodes(caption))] if caption else []
                return [self._with(attributes, table)]
            case (("LineBreak" | "HorizontalRule"), _):
                return [Node("break" if kind == "LineBreak" else "rule")]
            case "SmallCaps", inlines:
                return [Node("span", self.nodes(inlines), classes=["smallcaps"])]
        return [element(TAGS[kind], self.nodes(content))]

    def _words(self, text: str) -> list[Node]:
        nodes = []
        for at, part in enumerate(MARK.split(text)):
            if at % 2:
                nodes.append(self._set_aside(f"{OPEN}{part}{CLOSE}"))
            elif part:
                lines = [self._find(word) for word in re.findall(r"\w+", part)]
                before = len(re.findall("\n", re.split(r"\w", part, maxsplit=1)[0]))
                nodes.append(words(part, lines[0] - before if lines else 0))
        return nodes

    def _paragraph(self, kind: str, inlines: list[Node]) -> list[Node]:
        if len(inlines) == 1 and inlines[0].kind in BLOCKS_SET_ASIDE:
            return inlines
        if len(inlines) == 1 and (inlines[0].kind, inlines[0].text.replace("\xa0", " ")) == ("text", ". . ."):
            return [Node("pause")]
        return [Node("paragraph" if kind == "Para" else "plain", inlines)]

    def _heading(self, level: int, attributes: Json, inlines: list[Node]) -> Node:
        heading = Node("heading")
        if inlines and inlines[0].kind == "heading":
            heading = inlines.pop(0)
            if inlines and inlines[0].kind == "text":
                inlines[0].text = inlines[0].text.lstrip()
        heading.children, heading.name = inlines, str(level)
        return self._with(attributes, heading)

    def _cited(self, citation: Json) -> Node:
        prefix, suffix = (Converter(None).nodes(citation[name]) for name in ("citationPrefix", "citationSuffix"))
        around = {
            name: self._restored("".join(node.text for node in walk(nodes)))
            for name, nodes in (("prefix", prefix), ("suffix", suffix))
        }
        return Node("cited", name=citation["citationId"], attributes=around | {"mode": citation["citationMode"]["t"]})

    def _definition(self, term: Json, meanings: list[Json]) -> list[Node]:
        return [element("dt", self.nodes(term)), *(element("dd", self.nodes(each)) for each in meanings)]

    def _row(self, row: Json, columns: list[Json], is_head: bool) -> Node:
        cells = []
        for (_, _, down, across, blocks), (alignment, _) in zip(row[1], columns, strict=False):
            form = {"align": alignment["t"][5:].lower(), "rowspan": str(down), "colspan": str(across)}
            # An empty cell heads nothing, and a screen reader should not announce it as a heading.
            cells.append(
                Node("element", self.nodes(blocks), name="th" if is_head and blocks else "td", attributes=form)
            )
        for node in walk(cells):
            if node.kind in ("maths", "code"):  # Jupyter and GitHub need a bar in a table to be written `\|`.
                node.text = node.text.replace("\\|", "|")
        return Node("element", cells, name="tr", classes=["head"] * is_head)

    def _leaf(self, kind: str, text: str, name: str = "") -> Node:
        return Node(kind, text=self._restored(text), name=name, line=self._find(text.strip().partition("\n")[0]))

    def _with(self, attributes: Json, node: Node) -> Node:
        node.id = attributes[0] or node.id
        node.classes += attributes[1]
        node.attributes |= {name: value if name == "aside" else self._restored(value) for name, value in attributes[2]}
        return node

    def _restored(self, text: str) -> str:
        return self._source.restored(text) if self._source else text

    def _set_aside(self, mark: str) -> Node:
        if not self._source:
            return words(mark)
        self._at = max(self._text.find(mark), 0)
        return self._source.aside[int(mark[1:-1])]

    def _find(self, text: str) -> int:
        """Moves past the next `text`, and returns its line."""
        if (found := self._text.find(text, self._at, self._at + len(text) + NEARBY)) >= 0:
            self._at = found + len(text)
        return self._line()

    def _line(self) -> int:
        return self._source.numbers[bisect.bisect_left(self._line_ends, self._at)] if self._source else 0

    @contextmanager
    def _elsewhere(self, blocks: list[Json]) -> Iterator[None]:
        """For a footnote or a caption, which is not written where it shows."""
        before = self._at
        match blocks:
            case [{"c": [{"t": "Str", "c": text}, *_]}, *_]:
                self._at = max(self._text.find(text.partition("\n")[0][:20], self._at), self._at)
        yield
        self._at = before
