"""The words that the build adds to a tree, in the page's language: "Figure 2", "Theorem 1", "Tip"."""

from dataclasses import replace

from posteriori.builder.document.tree import Node, words
from posteriori.builder.support.messages import message


def label_for(prefix: str, number: str, language: str) -> str:
    return f"{message(f'labels/labels.{prefix}', language)}\xa0{number}".rstrip()


def with_label(node: Node, language: str) -> list[Node] | None:
    """The node with its label in its title or caption, or None if it takes no label."""
    if node.kind == "subcaption":
        return [_led_by(node, node.number)]
    if node.kind == "figure" and node.number:
        caption = node.part("caption") or Node("caption")
        label = node.number if node.number.startswith("(") else label_for(node.name, node.number, language)
        label += ":" if caption.children and label != node.number else ""
        rest = [child for child in node.children if child is not caption]
        return [replace(node, children=[*rest, _led_by(caption, label)])]
    if node.kind not in ("callout", "theorem"):
        return None
    title = node.part("title") or Node("title")
    rest = [child for child in node.children if child is not title]
    label = label_for(node.name, node.number, language)
    if node.kind == "theorem":
        title = _led_by(replace(title, children=title.children and [words("("), *title.children, words(")")]), label)
    elif node.number or not title.children:
        title = replace(title, children=[words(label + ": " * bool(title.children)), *title.children])
    return [replace(node, children=[title, *rest])]


def _led_by(node: Node, label: str) -> Node:
    return replace(node, children=[Node("label", text=label), *[words(" ")] * bool(node.children), *node.children])
