"""The one tree that a text is parsed into, and that every target is rendered from."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from posteriori.builder.support.errors import Level

ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"((?:\\.|[^"])*)"|'([^']*)'|([^\s}]+))|([#.]?)([^\s{},]+)""")
Report = Callable[[Level, int, str], None]  # Takes a level, a line and a message.


@dataclass(eq=False, slots=True)
class Node:
    """A block or an inline. render/html.py has a method for each kind."""

    kind: str
    children: list["Node"] = field(default_factory=list)
    text: str = ""  # Words, code or TeX; a link's or an image's target; a shortcode's argument; a heading's Markdown.
    name: str = ""  # Which one of its kind: an HTML tag, a language, a shortcode, "fig", "tip".
    id: str = ""
    classes: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    number: str = ""  # Of a heading, a figure, an equation or a theorem. A cell's is its label.
    line: int = 0

    def take_attributes(self, written: str) -> "Node":
        """Reads `#id .class name="value"`, as it stands in braces or in an HTML tag. A bare word is a class."""
        for name, double, single, bare, sign, word in ATTRIBUTE.findall(written):
            value = double.replace('\\"', '"') or single or bare
            if sign == "#" or name.lower() == "id":
                self.id = word or value
            elif word or name.lower() == "class":
                self.classes += ["unnumbered" if each == "-" else each for each in (word or value).split()]
            else:
                self.attributes[name.lower()] = value
        return self

    def part(self, kind: str) -> "Node | None":
        return next((child for child in self.children if child.kind == kind), None)


def words(text: str, line: int = 0) -> Node:
    return Node("text", text=text, line=line)


def element(tag: str, children: list[Node]) -> Node:
    return Node("element", children, name=tag)


def walk(nodes: Iterable[Node]) -> Iterator[Node]:
    """Every node, in reading order."""
    waiting = list(nodes)[::-1]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.children[::-1]


def rewritten(nodes: list[Node], change: Callable[[Node], list[Node] | None]) -> list[Node]:
    """A copy, with what `change` returns in each node's place, children first. None keeps the node."""
    result = []
    for node in nodes:
        if node.children:
            node = replace(node, children=rewritten(node.children, change))
        result += [node] if (changed := change(node)) is None else changed
    return result


def plain_text(nodes: list[Node]) -> str:
    return "".join(node.text for node in walk(nodes) if node.kind in ("text", "code", "maths"))
