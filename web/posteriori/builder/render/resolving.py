"""A document's tree for one page, in one language: with its values, labels, links and citations filled in."""

import re
from dataclasses import replace

from posteriori.builder.document.cells import CODE_IN_MATHS
from posteriori.builder.document.markdown import phrase
from posteriori.builder.document.numbering import CALLOUTS, NUMBERED
from posteriori.builder.document.tree import Node, plain_text, rewritten, walk, words
from posteriori.builder.render.citations import formatted
from posteriori.builder.render.html import is_safe
from posteriori.builder.render.labels import label_for, with_label
from posteriori.builder.render.links import ELSEWHERE, Links
from posteriori.builder.support.errors import say, suggestion
from posteriori.builder.support.messages import message
from pycore.base.display import Output

CROSS_REFERENCE = re.compile(rf"(?i)(sec|{'|'.join(NUMBERED)})-")


class Resolver:
    """`outputs` has what each cell and inline expression gave, by its label. The document's own tree stays as it is."""

    def __init__(self, links: Links, outputs: dict[str, list[Output]]) -> None:
        self._links, self._outputs = links, outputs
        self._document, self._language = links.document, links.language
        self._citations: list[Node] = []

    def blocks(self) -> list[Node]:
        blocks = rewritten(self._document.blocks, self._resolved)
        texts, entries = formatted(self._citations, self._document, self._links.site.course, self._language)
        for citation, text in zip(self._citations, texts, strict=True):
            citation.children = text or citation.children
        if entries:
            references = Node("references", entries)
            if place := next((node for node in walk(blocks) if node.id == "refs"), None):
                place.children = [*place.children, references]
            else:
                title = Node("heading", [words(message("lesson.references", self._language))], name="2")
                blocks += [references] if blocks[-1].kind == "heading" else [title, references]
        return blocks

    def _resolved(self, node: Node) -> list[Node] | None:
        match node.kind:
            case "value":
                printed = [
                    each["text"] for each in self._outputs.get(node.number, []) if each.get("stream") == "stdout"
                ]
                above = sum(cell.line < node.line - 1 for cell in self._document.cells)
                return [replace(node, text="".join(printed).strip(), attributes={"cells-above": str(above)})]
            case "maths" if node.children:
                parts = iter(node.children)
                tex = CODE_IN_MATHS.sub(lambda _: _as_tex(next(parts)), node.text)
                return [replace(node, text=tex, children=[], attributes=node.children[0].attributes)]
            case "link":
                return self._link(node)
            case "image":
                return self._image(node)
            case "frame":
                return [self._as_link(node, node.attributes.get("title", ""))]
            case "shortcode" if node.name == "video" and node.text.startswith("http"):
                self._document.report("note", node.line, say("lesson.frame"))
                return [Node("paragraph", [self._as_link(replace(node, text=node.text.split()[0]), "")])]
            case "citation":
                return self._citation(node)
        return with_label(node, self._language)

    def _link(self, node: Node) -> list[Node]:
        # An image on another site has become a link, and links cannot nest.
        inside = rewritten(node.children, lambda child: child.children if child.kind == "link" else None)
        if not is_safe(node.text):
            self._document.report("note", node.line, say("lesson.unsafe_link", link=node.text[:40]))
            return inside
        if not (attributes := self._links.link(node.text, node.line)):
            return inside
        title = {"title": node.attributes["title"]} if "title" in node.attributes else {}
        return [replace(node, children=inside, text=attributes.pop("href"), attributes=attributes | title)]

    def _image(self, node: Node) -> list[Node]:
        description = node.attributes.get("alt") or plain_text(node.children)
        if ELSEWHERE.match(node.text) and not node.text.startswith("data:image/"):
            self._document.report("note", node.line, say("lesson.remote_image"))
            return [self._as_link(node, description)]
        url = self._links.image(node.text, node.line)
        return [words(description or node.text) if url is None else replace(node, text=url)]

    def _as_link(self, node: Node, text: str) -> Node:
        """In place of what another site would have to serve."""
        shown = words(text or node.text)
        return Node("link", [shown], text=node.text) if node.text.startswith(("http", "//")) else shown

    def _citation(self, node: Node) -> list[Node]:
        items = [child for child in node.children if child.kind == "cited"]
        if not all(CROSS_REFERENCE.match(item.name) for item in items):
            self._citations.append(node)
            return [node]
        parts = [part for item in items for part in [words(", "), *self._cross_reference(item, node.line)]]
        return parts[1:]

    def _cross_reference(self, item: Node, line: int) -> list[Node]:
        """`[-@fig-a]` is only the number, and `[Chart @fig-a]` has its own word."""
        key, document = item.name[0].lower() + item.name[1:], self._document
        prefix, (before, after, mode) = key.partition("-")[0], map(item.attributes.get, ("prefix", "suffix", "mode"))
        sections = {heading.id: heading for heading in document.headings if heading.id.startswith("sec-")}
        if key not in sections and key not in document.numbers:
            hint = suggestion(key, [*sections, *document.numbers])
            document.report("broken", line, say("lesson.no_label", key=item.name) + hint)
            return [words(f"@{item.name}")]
        number = sections[key].number if key in sections else document.numbers[key]
        if not number:
            text = phrase(sections[key].text)
        elif mode == "SuppressAuthor" or (before and before[0].isupper()):
            text, before = [words(f"{before}\xa0{number}".strip())], ""
        else:
            text = [words(label_for(CALLOUTS.get(prefix, prefix), number, self._language))]
        after = f" [{after}]" if after and mode == "AuthorInText" else after
        return [words(f"{before} " if before else ""), Node("link", text, text=f"#{key}"), words(after or "")]


def _as_tex(part: Node) -> str:
    """In braces, so that all of 10 is raised in x^10. Code that did not run shows as code."""
    if part.kind != "value":
        return f"{{\\verb`{part.text}`}}"
    tex = re.sub(r"(?<!\\)[%$#]", r"\\\g<0>", part.text)
    tex = re.sub(r"(?<=\d),(?=\d)", "{,}", tex)
    return "{" + re.sub(r"(?<=\d)e\+?(-?)0*(\d+)\b", r"\\times10^{\1\2}", tex) + "}"
