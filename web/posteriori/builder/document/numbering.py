"""The ids and numbers of sections, and the numbers of all else that the text can refer to."""

import re
from collections import Counter
from dataclasses import dataclass
from string import ascii_lowercase

from posteriori.builder.course.files import slugify
from posteriori.builder.document.hidden import FAILED_TO_HIDE
from posteriori.builder.document.structure import FLOATS, THEOREMS
from posteriori.builder.document.tree import Node, Report, plain_text, rewritten, walk, words
from posteriori.builder.support.errors import say

CALLOUTS = {"nte": "note", "tip": "tip", "imp": "important", "wrn": "warning", "cau": "caution"}
NUMBERED = (*FLOATS, *THEOREMS, *CALLOUTS, "eq")
NUMBERED_BY_KATEX = re.compile(r"\\(?:begin|end)\{(?:equation|eqnarray|align|alignat|gather)(?=\})")
PAGES_OWN_IDS = ("content", "contents", "messages", "site")


@dataclass
class Heading:
    id: str
    depth: int
    number: str
    text: str  # Markdown


def name_headings(blocks: list[Node]) -> None:
    """From their Markdown, and not by Pandoc's rule: links and students' drafts depend on these ids."""
    taken = set(PAGES_OWN_IDS)
    for node in walk(blocks):
        if node.kind == "heading":
            node.text = markdown_of(node)
            name = wanted = node.id or slugify(node.text) or "section"
            repeats = 1
            while name in taken:
                repeats += 1
                name = f"{wanted}-{repeats}"
            taken.add(name)
            node.id = name
        elif node.id in PAGES_OWN_IDS:
            node.id = ""


def markdown_of(heading: Node) -> str:
    """Only its words, if it was underlined, or if a part of it is hidden."""
    return heading.text if heading.text and not FAILED_TO_HIDE.search(heading.text) else plain_text(heading.children)


def number_headings(blocks: list[Node], is_numbered: bool | None) -> list[Heading]:
    """The highest level in use has depth 1."""
    nodes = [node for node in walk(blocks) if node.kind == "heading"]
    top = min((int(node.name) for node in nodes), default=1)
    if is_numbered is None:  # Headings that carry their own numbers would get two.
        is_numbered = not any(node.text[:1].isdigit() for node in nodes[:1])
    headings = []
    counters: list[int] = []
    for node in nodes:
        depth = int(node.name) - top + 1
        node.attributes["depth"] = str(depth)
        if is_numbered and "unnumbered" not in node.classes:
            counters = [*counters, *[0] * depth][:depth]
            counters[-1] += 1
            node.number = ".".join(map(str, counters))
        if node.text and "unlisted" not in node.classes:
            headings.append(Heading(node.id, depth, node.number, _as_listed(node)))
    return headings


def _as_listed(heading: Node) -> str:
    """A list of contents has no footnotes, and is made before any value is known."""
    if not any(node.kind in ("value", "note") for node in walk(heading.children)):
        return heading.text
    shown = {"value": [words("…")], "note": []}
    return plain_text(rewritten(heading.children, lambda node: shown.get(node.kind)))


def number_labelled(blocks: list[Node], report: Report) -> dict[str, str]:
    """Returns the number of each figure, table, equation and theorem, by its id. A figure's parts get letters."""
    numbers: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for node in walk(blocks):
        prefix = node.id.partition("-")[0]
        if node.kind in ("figure", "theorem", "maths", "callout") and prefix in NUMBERED and not node.number:
            counts[prefix] += 1
            node.number = str(counts[prefix])
            if node.id in numbers:
                report("broken", node.line, say("lesson.same_id", id=node.id))
            numbers.setdefault(node.id, node.number)
        if node.kind == "figure":
            parts = [
                each
                for each in walk(node.children)
                if each.kind == "subcaption" or (each.kind == "figure" and node.number and each.id.startswith(prefix))
            ]
            for at, part in enumerate(parts):
                part.number = part.number or f"({ascii_lowercase[at % 26] * (at // 26 + 1)})"
                numbers.setdefault(part.id, f"{node.number} {part.number}")
    if counts["eq"]:  # KaTeX counts on its own, so the page would have two equations (1).
        for node in walk(blocks):
            if node.kind == "maths":
                node.text = NUMBERED_BY_KATEX.sub(r"\g<0>*", node.text)
    return numbers
