"""A lesson's running text as HTML: its links, images, citations and maths, each problem placed by line."""

import itertools
import re

from markdown_it.token import Token
from markupsafe import Markup, escape

from posteriori.builder.document.markdown import CALLOUT, MARKDOWN, Environment
from posteriori.builder.document.parsing import HEADING_ATTRIBUTES
from posteriori.builder.render.citations import CITATION, Citations
from posteriori.builder.render.links import ELSEWHERE, Links
from posteriori.builder.support.errors import BuildError, say

UNSUPPORTED = {
    "html": re.compile(r"</?(?P<what>[a-zA-Z][a-zA-Z0-9]*)(\s[^<>]*)?/?>"),
    "shortcode_in_text": re.compile(r"\{\{<\s*(?P<what>[\w-]+)"),
    "span": re.compile(r"(?P<what>\]\{[.#])"),
    "grid_table": re.compile(r"(?m)^(?P<what>\+[-=:]{3})"),
    "open_maths": re.compile(r"(?P<what>\$\$)"),
    "alert": re.compile(r"\A(?P<what>\[![A-Z]+\])"),
}
LAYOUT = re.compile(r"panel-\w+|columns|column-\w+|layout(-\w+)?")
INLINE_CODE = re.compile(r"(r|\{r\}|\{python\}) +[\w(]")
MACRO = re.compile(r"\s*\\(newcommand|renewcommand|def)\b")
LENGTH = re.compile(r"\d+(\.\d+)?(%|px|cm|mm|in|em)?")


class Prose:
    def __init__(self, links: Links, citations: Citations) -> None:
        self.links, self.citations, self.document = links, citations, links.document
        self.environment: Environment = {"language": links.language}
        self._macros = ""
        self._follows_table = False
        self._link_end: str | None = None
        # A file that has lost all its blank lines has one paragraph a line.
        self._is_packed = "\n\n" not in self.document.text.strip() and len(self.document.headings) > 1

    def html(self, token: Token, line: int) -> str:
        if token.type != "inline":
            self._follows_table = token.type == "table_close" or self._follows_table
            return self._markup(token, line)
        parts = []
        children = _with_text_joined(token.children or [])
        follows_table, self._follows_table = self._follows_table, False
        if follows_table and children and children[0].content.startswith((": ", "Table: ")):
            children[0].content = children[0].content.partition(" ")[2]
            children[-1].content = HEADING_ATTRIBUTES.sub("", children[-1].content)
            return self._caption(children, line)
        for child, following in itertools.zip_longest(children, children[1:]):
            if mark := _punctuation_to_keep(child, following):
                following.content = following.content.removeprefix(mark)
                parts.append(f'<span class="unbroken">{self._markup(child, line)}{mark}</span>')
            elif child.type == "text":
                html = self._text(child.content, line, token.level == 1 and child.level == 0)
                above = child.meta.get("cells_above")
                parts.append(f'<span data-cells-above="{above}">{html}</span>' if above else html)
            elif child.type == "image":
                parts.append(self._image(child, line, is_alone=len(children) == 1))
            elif child.type == "link_open":
                parts.append(self._link(child, line))
            elif child.type == "link_close":
                parts.append(self._link_end or "")
                self._link_end = None
            else:
                parts.append(self._markup(child, line))
            line += child.content.count("\n") + (child.type == "hardbreak")
        return "".join(parts)

    def _markup(self, token: Token, line: int) -> str:
        if token.type == "code_inline" and INLINE_CODE.match(token.content):
            self.document.report("note", line, say("lesson.inline_code"))
        if token.type == "div" and not CALLOUT.search(token.info) and (layout := LAYOUT.search(token.info)):
            self.document.report("note", line, say("lesson.layout", what=layout[0]))
        written = token.content
        if token.type.startswith("math") and self._macros:
            token = token.copy(content=self._macros + written)
        try:
            html: str = MARKDOWN.renderer.render([token], MARKDOWN.options, self.environment)
        except BuildError as problem:
            self.document.report("error", line, str(problem))
            return ""
        if token.type.startswith("math") and MACRO.match(written):
            self._macros += _definitions(written)
        return html

    def _text(self, text: str, line: int, is_in_plain_paragraph: bool) -> str:
        for name, pattern in UNSUPPORTED.items():
            if found := pattern.search(text):
                at = line + text.count("\n", 0, found.start())
                self.document.report(
                    "broken" if name == "open_maths" else "note", at, say(f"lesson.{name}", what=found["what"])
                )
        parts, done = [], 0
        for found in CITATION.finditer(text) if "@" in text and self._link_end is None else []:
            at = line + text.count("\n", 0, found.start())
            parts += [escape(text[done : found.start()]), self.citations.html(found, at)]
            done = found.end()
        html = "".join([*parts, escape(text[done:])])
        return re.sub(r"(?<=[.:!?])\n", "</p>\n<p>", html) if self._is_packed and is_in_plain_paragraph else html

    def _link(self, token: Token, line: int) -> str:
        attributes = self.links.link(str(token.attrs["href"]), line)
        self._link_end = "</a>" if attributes else ""
        return self._markup(token.copy(attrs=token.attrs | attributes), line) if attributes else ""

    def _image(self, token: Token, line: int, is_alone: bool) -> str:
        source = str(token.attrs["src"])
        words = "".join(child.content for child in token.children or [])
        if ELSEWHERE.match(source) and not source.startswith("data:image/"):
            self.document.report("note", line, say("lesson.remote_image"))
            can_link = self._link_end is None and source.startswith(("http", "//"))
            return Markup('<a href="{0}">{1}</a>' if can_link else "{1}").format(source, words or source)
        if (url := self.links.image(source, line)) is None:
            return escape(words or source)
        width = token.meta.get("width", "")
        style = f"width:{width}{'px' if width[-1].isdigit() else ''}" if LENGTH.fullmatch(width) else ""
        html = Markup('<img src="{}" alt="{}" style="{}">').format(url, token.meta.get("fig-alt", words), style)
        if is_alone and token.content and self.document.path.suffix.lower() in (".qmd", ".rmd"):
            return f"{html}{self._caption(token.children, line)}"
        return html

    def _caption(self, children: list[Token] | None, line: int) -> str:
        return f'<span class="caption">{self.html(Token("inline", "", 0, children=children), line)}</span>'


def _punctuation_to_keep(token: Token, following: Token | None) -> str:
    """Browsers would let the comma after a formula start a line. A long formula must stay free to wrap."""
    is_short_maths = token.type == "math_inline" and len(token.content) <= 24
    found = (
        is_short_maths and following and following.type == "text" and re.match(r"[,.;:?!)]+(?!\n)", following.content)
    )
    return found[0] if found else ""


def _definitions(tex: str) -> str:
    """The macros that a formula starts with, without whatever it goes on to show."""
    depth, end = 0, 0
    for at, character in enumerate(tex):
        depth += {"{": 1, "}": -1}.get(character, 0)
        if character == "}" and depth == 0 and not re.match(r"\s*[\[{]", tex[at + 1 :]):
            end = at + 1
            if not MACRO.match(tex, end):
                break
    return tex[:end]


def _with_text_joined(children: list[Token]) -> list[Token]:
    """A citation may be wrapped over two lines."""
    joined: list[Token] = []
    for child in children:
        if child.type not in ("text", "softbreak") or child.meta:
            joined.append(child)
            continue
        if not joined or joined[-1].type != "text" or joined[-1].meta:
            joined.append(Token("text", "", 0, level=child.level))
        joined[-1].content += child.content if child.type == "text" else "\n"
    return joined
