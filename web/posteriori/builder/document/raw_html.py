"""HTML inside Markdown. A few tags become nodes, with none of their attributes trusted. The rest stay text."""

import re
from html import unescape

from posteriori.builder.document.tree import Node, words

TAG = re.compile(r"<(?P<closes>/?)(?P<name>[a-zA-Z][a-zA-Z0-9]*)(?P<attributes>\s[^<>]*?)?/?>\s*")
PLAIN_TAGS = {"b", "i", "u", "s", "em", "strong", "del", "sub", "sup", "small", "mark", "kbd", "code"}
PLAIN_TAGS |= {"p", "blockquote", "ul", "ol", "li", "details", "summary", "table", "thead", "tbody", "tr", "th", "td"}
KIND_OF_PAIR = {"a": "link", "iframe": "frame", "aside": "div", "font": "span"} | dict.fromkeys(PLAIN_TAGS, "element")
KIND_OF_SINGLE = {"br": "break", "hr": "rule", "img": "image"}


def with_tags_paired(nodes: list[Node]) -> list[Node]:
    """Among one node's children. A tag with no partner stays raw, so none can spill into the rest of the page."""
    result: list[Node] = []
    for node in nodes:
        tag = _tag_of(node)
        name = tag["name"].lower() if tag else ""
        if tag and name in KIND_OF_SINGLE:
            result.append(_node_for(tag, KIND_OF_SINGLE[name], [], node.line))
        elif tag and tag["closes"] and name in KIND_OF_PAIR and (opened := _last_opened(result, name)):
            at, opening = opened
            result[at:] = [_node_for(opening, KIND_OF_PAIR[name], result[at + 1 :], result[at].line)]
        elif name != "center":
            result.append(node)
    return result


def _tag_of(node: Node) -> re.Match[str] | None:
    return TAG.fullmatch(node.text) if node.kind in ("raw", "raw_block") and node.name == "html" else None


def _last_opened(nodes: list[Node], name: str) -> tuple[int, re.Match[str]] | None:
    for at in reversed(range(len(nodes))):
        if (tag := _tag_of(nodes[at])) and not tag["closes"] and tag["name"].lower() == name:
            return at, tag
    return None


def _node_for(tag: re.Match[str], kind: str, children: list[Node], line: int) -> Node:
    node = Node(kind, children, name=tag["name"].lower(), line=line).take_attributes(tag["attributes"] or "")
    node.attributes = {name: unescape(value) for name, value in node.attributes.items()}
    node.text = node.attributes.pop("href" if kind == "link" else "src", "")
    if kind == "image":
        node.children = [words(node.attributes.pop("alt", ""), line)]
    if kind == "link" and not node.text:  # An anchor, as notebooks have.
        node.kind, node.id = "span", node.id or node.attributes.pop("name", "")
    return node
