"""What an author hides leaves the tree here, before anything is rendered. Only its macros and its cells are kept."""

import re
from dataclasses import dataclass, field
from typing import Any

from posteriori.builder.document.macros import definitions_in
from posteriori.builder.document.tree import Node, Report, walk
from posteriori.builder.support.errors import say

HIDING_CLASSES = {"hidden", "notes"}
# Attributes that were meant to hide something, and that Pandoc has left as text.
FAILED_TO_HIDE = re.compile(
    r"(?:(?:\]|:::) *\{[^}]*\.|<(?:div|span|aside|p)\b[^>]*[\s\"'])"
    r"(?:content-hidden|content-visible|hidden|notes)(?![\w-])"
)


@dataclass
class Audience:
    """Which of Quarto's conditions hold. No profile is active."""

    is_deck: bool = False
    front_matter: dict[str, Any] = field(default_factory=dict)

    def is_hidden(self, node: Node) -> bool:
        if not (node.classes or node.attributes):
            return False
        conditions = {name: value for name, value in node.attributes.items() if name.startswith(("when-", "unless-"))}
        holds = all(self._holds(name, value) == name.startswith("when-") for name, value in conditions.items())
        if "content-visible" in node.classes:
            return not holds
        if "content-hidden" in node.classes:
            # We cannot tell whether a profile means the students, and to publish an answer is the worse mistake.
            return holds or "when-profile" in conditions
        return bool(
            (HIDING_CLASSES & set(node.classes) and holds and (node.kind != "heading" or "hidden" in node.classes))
            or "hidden" in (node.attributes.get("visibility"), node.attributes.get("data-visibility"))
            or "hidden" in node.attributes
            or re.search(r"display\s*:\s*none", node.attributes.get("style", ""))
        )

    def _holds(self, condition: str, value: str) -> bool:
        if condition.endswith("-meta"):
            setting: Any = self.front_matter
            for name in value.split("."):
                setting = setting.get(name) if isinstance(setting, dict) else None
            return bool(setting)
        return condition.endswith("-format") and (value.startswith("html") or (self.is_deck and value == "revealjs"))


def without_hidden(nodes: list[Node], audience: Audience, report: Report) -> list[Node]:
    """A hidden heading hides its section, or its slide. Code that may be a cell stays, inside a "hidden" node."""
    kept: list[Node] = []
    hidden_level = ""
    for node in nodes:
        if (node.kind == "heading" and node.name <= hidden_level) or (
            audience.is_deck and (node.kind, node.name) == ("rule", "")
        ):
            hidden_level = ""
        if hidden_level or audience.is_hidden(node):
            hidden_level = hidden_level or (node.name if node.kind == "heading" else "")
            kept += _remains(node)
            if "when-profile" in node.attributes:
                report("note", node.line, say("lesson.profile"))
            continue
        if node.kind in ("text", "raw", "raw_block") and (found := FAILED_TO_HIDE.search(node.text)):
            report("error", node.line + node.text.count("\n", 0, found.start()), say("lesson.not_hidden"))
        if node.children:
            node.children = without_hidden(node.children, audience, report)
            if node.kind == "paragraph" and not node.children:
                continue
        kept.append(node)
    return kept


def _remains(hidden: Node) -> list[Node]:
    inside = list(walk([hidden]))
    macros = "".join(each for node in inside if node.kind == "maths" for each in definitions_in(node.text).values())
    code = [node for node in inside if node.kind == "code_block"]
    remains = [Node("maths", text=macros, line=hidden.line)] if macros else []
    return remains + [Node("hidden", code, name=hidden.kind, classes=hidden.classes)] * bool(code)
