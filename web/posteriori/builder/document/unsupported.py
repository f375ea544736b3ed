"""Reports whatever is in a tree that the page will not show as its author meant."""

import re

from posteriori.builder.document.tree import Node, Report, walk
from posteriori.builder.support.errors import Level, say

# The author's classes that reach the HTML. Slides use most of them.
PASSED_CLASSES = {"incremental", "nonincremental", "fragment", "fade-out", "smaller", "center", "aside", "footer"}
PASSED_CLASSES |= {"smallcaps", "underline", "mark", "column-margin"}
UNDERSTOOD = {*PASSED_CLASSES, "content-visible", "content-hidden", "unnumbered", "unlisted", "references"}
UNDERSTOOD |= {"collapse", "width", "depth", "fragment-index", "when", "unless"}
# Markup that Pandoc could not read, and left as text.
LEFT_AS_TEXT: dict[str, tuple[Level, re.Pattern[str]]] = {
    "open_maths": ("broken", re.compile(r"(?P<what>\$\$)")),
    "shortcode_in_text": ("note", re.compile(r"\{\{<\s*(?P<what>[\w-]+)")),
    "shortcode_brackets": ("note", re.compile(r"\{\{\s*(?P<what>exercise|files|lessons|guess|guessed|include)\b")),
    "alert": ("note", re.compile(r"\A(?P<what>\[![A-Z]+\])")),
    "no_footnote": ("note", re.compile(r"(?P<what>\[\^[^\]\s]+\])")),
    "stray_markup": (
        "note",
        re.compile(
            r"(?m)(?P<what>:::|\{[#.][a-zA-Z][^}\n]*\}|^\+[-=:—]{3}|\(@\)|\]\(https?:"
            r"|\\[a-zA-Z]{2,}\{[^}\n]*\}?|(?<!\S)\\[a-zA-Z]{2,})"
        ),
    ),
}


def report_unsupported(blocks: list[Node], report: Report) -> None:
    for node in walk(blocks):
        if node.kind == "text":
            for name, (level, pattern) in LEFT_AS_TEXT.items():
                for found in pattern.finditer(node.text):
                    line = node.line + node.text.count("\n", 0, found.start())
                    report(level, line, say(f"lesson.{name}", what=found["what"]))
        elif node.kind in ("raw", "raw_block"):
            tag = re.match(r"</?([\w-]+)", node.text) if node.name == "html" else None
            report("note", node.line, say("lesson.html", what=tag[1]) if tag else say("lesson.raw", what=node.name))
        elif node.kind == "frame":
            report("note", node.line, say("lesson.frame"))
        elif node.kind in ("div", "span", "heading", "column", "columns", "figure", "code_block"):
            # A listing's class is its language.
            named = [f".{each}" for each in node.classes if each not in UNDERSTOOD and node.kind != "code_block"]
            named += [each for each in node.attributes if not UNDERSTOOD & {each, each.partition("-")[0]}]
            for name in named:
                report("note", node.line, say("lesson.unused_attribute", name=name))
