"""The tree as the Markdown that Jupyter and Colab read, which has no blocks, attributes or citations of Pandoc's."""

import re
import textwrap
from string import ascii_lowercase
from urllib.parse import quote

from posteriori.builder.document.raw_html import PLAIN_TAGS
from posteriori.builder.document.source_text import longer_run_of_ticks
from posteriori.builder.document.tree import Node
from posteriori.builder.render.links import ELSEWHERE

DELIMITERS = {"em": "*", "i": "*", "strong": "**", "b": "**", "s": "~~", "del": "~~"}


class MarkdownText:
    """A null character marks each edge of a block, until `tidied` leaves one blank line between blocks."""

    def __init__(self) -> None:
        self._notes: list[Node] = []

    def render(self, nodes: list[Node]) -> str:
        return "".join(map(self.node, nodes))

    def block(self, node: Node) -> str:
        return _block(self.node(node))

    def footnotes(self) -> str:
        notes = [_item(f"{number}.", self.render(note.children)) for number, note in enumerate(self._notes, 1)]
        return _block("---") + _block("\n".join(notes)) if notes else ""

    def node(self, node: Node) -> str:
        inside = "" if node.kind in ("note", "list", "table") else self.render(node.children)
        match node.kind:
            case "text" | "value" | "raw" | "raw_block":
                return re.sub(r"[\\`*\[\]<$|~]|\b_|_\b", r"\\\g<0>", node.text)
            case "code":
                ticks = longer_run_of_ticks(node.text, 1)
                return f"{ticks} {node.text} {ticks}" if "`" in node.text else f"`{node.text}`"
            case "code_block" | "listing":
                return _block(fenced(node.text, node.name))
            case "maths" if node.name == "display":
                return _block(f"$$\n{node.text.strip()}" + f"\n\\qquad({node.number})" * bool(node.number) + "\n$$")
            case "maths":
                return f"${node.text.strip()}$"
            case "link":
                return f"[{inside}]({_address(node.text)})"
            case "image":
                return f"![{inside or node.attributes.get('alt', '')}]({_address(node.text)})"
            case "heading":
                return _block(f"{'#' * int(node.name)} {inside}")
            case "title":
                return _block(inside if node.part("label") else f"**{inside}**")
            case "label":
                return f"**{node.text}**"
            case "markdown":
                return _block(node.text)
            case "rule":
                return _block("---")
            case "break":
                return "<br>"
            case "note":
                self._notes.append(node)
                return f"<sup>{len(self._notes)}</sup>"
            case "list":
                return self._list(node)
            case "table":
                return self._table(node)
            case "element":
                return _element(node, inside)
            case "span" | "citation" | "cited" | "plain":
                return inside
        return _block(inside)

    def _list(self, node: Node) -> str:
        """Jupyter has no lettered lists, and the text may refer to the letters."""
        form, items = node.attributes.get("type"), []
        for count, item in enumerate(node.children, int(node.attributes.get("start", 1))):
            letter = ascii_lowercase[(count - 1) % 26]
            marker = {None: "-", "a": f"- {letter})", "A": f"- {letter.upper()})"}.get(form, f"{count}.")
            items.append(_item(marker, self.render(item.children)))
        return _block("\n".join(items))

    def _table(self, node: Node) -> str:
        def text(cell: Node) -> str:
            return re.sub(r"\\?\|", r"\\|", " ".join(self.render(cell.children).split()))

        rows = [[text(cell) for cell in row.children] for row in node.children]
        first = node.children[0].children if node.children else []
        rule = [{"right": "--:", "center": ":-:"}.get(cell.attributes["align"], "---") for cell in first]
        head = rows.pop(0) if rows and "head" in node.children[0].classes else [""] * len(rule)
        return _block("\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *rows]))


def tidied(markdown: str) -> str:
    return re.sub(r"\s*\0[\s\0]*", "\n\n", markdown).strip()


def fenced(code: str, language: str) -> str:
    fence = longer_run_of_ticks(code, 3)
    return f"{fence}{language}\n{code}\n{fence}"


def _block(text: str) -> str:
    return f"\0{text}\0"


def _item(marker: str, text: str) -> str:
    return f"{marker} {textwrap.indent(tidied(text), ' ' * (len(marker.split()[0]) + 1)).lstrip()}"


def _element(node: Node, inside: str) -> str:
    if node.name in DELIMITERS:
        return DELIMITERS[node.name].join(["", inside.strip(), ""])
    if node.name == "blockquote":
        return _block(textwrap.indent(tidied(inside), "> ", lambda line: True))
    if node.name not in PLAIN_TAGS or node.name == "p" or node.id.startswith("ref-"):
        return _block(inside)
    return f"<{node.name}>{inside}</{node.name}>"


def _address(target: str) -> str:
    """One on the site starts with "./", which tells the page to put its own address in front."""
    return ("" if ELSEWHERE.match(target) else "./") + quote(target, safe="/:#?&=%+,;@!$*'~")
