"""The tree as HTML. All of an author's text is escaped, and only the tags and attributes written here reach a page."""

import functools
import itertools
import re
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from posteriori.builder.document.tree import Node, plain_text
from posteriori.builder.document.unsupported import PASSED_CLASSES
from posteriori.builder.toolchain.maths import typeset

LENGTH = re.compile(r"\d+(\.\d+)?(%|px|cm|mm|in|em)?")
UNSAFE_ADDRESS = re.compile(r"(?i)(javascript|vbscript|file|data):")
COUNTING = {"1": "decimal", "a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
SHORT = 24  # Characters of TeX or code, up to which it stays on one line

_FORMATTER = HtmlFormatter(nowrap=True)


@functools.cache
def highlighted(code: str, language: str) -> str:
    try:
        body = highlight(code, get_lexer_by_name(language, stripnl=False), _FORMATTER)
    except ClassNotFound:
        body = escape(code)
    # Pygments marks every name and bracket, which we do not colour.
    body = re.sub(r'<span class="(?:n\w?|p|o|w)">([^<]*)</span>', r"\1", body)
    if language == "python":  # Each line wraps under its own indent, as in the editor. Other text may be a drawing.
        indents = [len(line) - len(line.lstrip(" ")) for line in code.split("\n")]
        body = "".join(
            tag("span", f"{line}\n", class_="line", style=f"--indent:{indent}ch" if indent else None)
            for indent, line in zip(indents, body.split("\n"), strict=False)
        )
    return tag("pre", body.removesuffix("\n"), class_="code", tabindex=0)


def is_safe(address: str) -> bool:
    """Browsers skip spaces and control characters when they read an address."""
    return not UNSAFE_ADDRESS.match(re.sub(r"[\x00-\x20]", "", address))


def tag(name: str, inside: str | None, **attributes: object) -> str:
    """Leaves out the attributes that are None or False. `class_` is `class`, and `data_level` is `data-level`."""
    written = "".join(
        f" {key.strip('_').replace('_', '-')}" + ("" if value is True else f'="{escape(str(value))}"')
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return f"<{name}{written}>" + ("" if inside is None else f"{inside}</{name}>")


class Html:
    """Has a method for each kind of node, named after it."""

    def __init__(self) -> None:
        self._notes: list[Node] = []

    def render(self, nodes: list[Node]) -> str:
        parts, taken = [], ""
        for node, following in itertools.zip_longest(nodes, nodes[1:]):
            html = escape(node.text.removeprefix(taken)) if node.kind == "text" else self.node(node)
            taken = _punctuation_to_keep(node, following)
            parts.append(tag("span", html + taken, class_="unbroken") if taken else html)
        return "".join(parts)

    def node(self, node: Node) -> str:
        # A plain string, since Markup would escape whatever is added to it.
        return "".join([getattr(self, f"_{node.kind}")(node)])

    def footnotes(self) -> str:
        items = []
        for number, note in enumerate(self._notes, 1):  # A note may add further notes.
            back = " " + tag("a", "↩︎", href=f"#fnref{number}", class_="footnote-backref")
            html = self.render(note.children)
            html = f"{html[:-5]}{back}</p>" if html.endswith("</p>\n") else html + back
            items.append(tag("li", html, id=f"fn{number}", class_="footnote-item"))
        notes = tag("section", tag("ol", "\n".join(items), class_="footnotes-list"), class_="footnotes")
        return f'<hr class="footnotes-sep">\n{notes}\n' if items else ""

    def _tag(self, name: str, node: Node, inside: str | None = None, class_: str = "", **attributes: object) -> str:
        """With the node's id, the classes that we know, and by default its children."""
        classes = " ".join([*class_.split(), *(each for each in node.classes if each in PASSED_CLASSES)])
        attributes["data_fragment_index"] = node.attributes.get("fragment-index")
        inside = self.render(node.children) if inside is None else inside
        return tag(name, inside, id=node.id or None, class_=classes or None, **attributes)

    def _plain(self, node: Node) -> str:
        return self.render(node.children)

    def _paragraph(self, node: Node) -> str:
        if [(child.kind, child.name) for child in node.children] == [("maths", "display")]:
            return self._display_maths(node.children[0], "div") + "\n"
        return self._tag("p", node) + "\n"

    def _heading(self, node: Node) -> str:
        number = tag("span", node.number, class_="section-number") + " " if node.number else ""
        level = min(int(node.attributes["depth"]) + 1, 6) if "depth" in node.attributes else node.name
        return self._tag(f"h{level}", node, number + self.render(node.children), data_level=node.name) + "\n"

    def _element(self, node: Node) -> str:
        given = node.attributes
        alignment = f"text-align:{given['align']}" if given.get("align") in ("left", "center", "right") else None
        spans = {name: given[name] for name in ("colspan", "rowspan") if given.get(name, "1") != "1"}
        html = self._tag(node.name, node, None, "", style=alignment, **spans)
        return _scrolling(html) if node.name == "table" else html

    def _div(self, node: Node) -> str:
        return self._tag("div", node) + "\n"

    def _span(self, node: Node) -> str:
        return self._tag("span", node)

    def _list(self, node: Node) -> str:
        given = node.attributes
        start, type_ = (None if (value := given.get(name)) == "1" else value for name in ("start", "type"))
        if given.get("stop") not in ("OneParen", "TwoParens"):
            return self._tag(node.name, node, start=start, type=type_) + "\n"
        # HTML's own markers always end in a full stop.
        style = f"--opening:'{'(' * (given['stop'] == 'TwoParens')}';--counting:{COUNTING[given['type']]}"
        return self._tag("ol", node, class_="bracket", start=start, type=type_, style=style) + "\n"

    def _table(self, node: Node) -> str:
        head = self.render([row for row in node.children if "head" in row.classes])
        body = self.render([row for row in node.children if row.kind != "caption" and "head" not in row.classes])
        caption = tag("caption", self.render(found.children)) if (found := node.part("caption")) else ""
        return _scrolling(self._tag("table", node, caption + (head and tag("thead", head)) + tag("tbody", body)))

    def _rule(self, node: Node) -> str:
        return '<hr class="drawn">\n' if node.name == "hr" else "<hr>\n"  # Only Markdown's own rule ends a slide.

    def _pause(self, node: Node) -> str:
        return '<div class="pause"></div>\n'

    def _break(self, node: Node) -> str:
        return "<br>"

    def _code(self, node: Node) -> str:
        return tag(
            "code", escape(node.text), class_="unbroken" if len(node.text) <= SHORT and " " in node.text else None
        )

    def _code_block(self, node: Node) -> str:
        return highlighted(node.text.rstrip("\n"), node.name)

    def _raw(self, node: Node) -> str:
        return escape(node.text)

    def _raw_block(self, node: Node) -> str:
        return tag("p", escape(node.text)) + "\n"

    def _shortcode(self, node: Node) -> str:
        return tag("p", escape(f"{{{{< {node.name} {node.text} >}}}}")) + "\n"

    def _maths(self, node: Node) -> str:
        if node.name == "display":
            return self._display_maths(node, "span")
        return _marked_as_computed(node, typeset(node.text, False))

    def _display_maths(self, node: Node, name: str) -> str:
        formula = tag(name, _marked_as_computed(node, typeset(node.text, True)), class_="maths", tabindex=0)
        if not node.number:
            return formula
        return self._tag(name, node, formula + tag("span", f"({node.number})"), class_="equation")

    def _value(self, node: Node) -> str:
        return _marked_as_computed(node, escape(node.text))

    def _link(self, node: Node) -> str:
        if not is_safe(node.text):
            return self.render(node.children)
        given = {name: node.attributes.get(name) for name in ("title", "download")}
        inside = self.render(node.children)
        return tag("a", inside, class_="citation" if node.name == "citation" else None, href=node.text, **given)

    def _hidden(self, node: Node) -> str:
        return ""

    def _frame(self, node: Node) -> str:
        return escape(node.text)

    def _image(self, node: Node) -> str:
        description = node.attributes.get("fig-alt") or node.attributes.get("alt") or plain_text(node.children)
        if not (is_safe(node.text) or node.text.startswith("data:image/")):
            return escape(description)
        style = f"width:{width}" if (width := _length(node, "width")) else ""
        if not width and (height := _length(node, "height")):
            style = f"max-height:{height}"
        return tag("img", None, src=node.text, alt=description, style=style, id=node.id or None)

    def _note(self, node: Node) -> str:
        self._notes.append(node)
        number = len(self._notes)
        return tag("sup", tag("a", f"[{number}]", href=f"#fn{number}", id=f"fnref{number}"), class_="footnote-ref")

    def _citation(self, node: Node) -> str:
        return self.render([child for child in node.children if child.kind != "cited"])

    def _references(self, node: Node) -> str:
        return self._tag("ul", node, class_="references") + "\n"

    def _callout(self, node: Node) -> str:
        title, *body = node.children
        name, title_name = ("details", "summary") if "collapse" in node.attributes else ("div", "p")
        inside = self._tag(title_name, title, class_="callout-title") + "\n" + self.render(body)
        is_open = node.attributes.get("collapse") == "false"
        return self._tag(name, node, inside, class_=f"callout callout-{node.name}", open=is_open) + "\n"

    def _theorem(self, node: Node) -> str:
        return self._tag("div", node, class_=f"theorem theorem-{node.name}") + "\n"

    def _title(self, node: Node) -> str:
        return self._tag("p", node, class_="block-title") + "\n"

    def _figure(self, node: Node) -> str:
        """A table's caption goes above it."""
        body = self.render([child for child in node.children if child.kind not in ("caption", "subcaption")])
        parts = self.render([child for child in node.children if child.kind == "subcaption"])
        caption = self.render([child for child in node.children if child.kind == "caption"])
        body += parts and tag("p", parts, class_="caption subcaptions")
        inside = body + caption if node.name == "fig" else caption + body
        return self._tag("figure", node, inside, "captioned lettered" if parts else "captioned") + "\n"

    def _caption(self, node: Node) -> str:
        return self._tag("figcaption", node, class_="caption")

    def _subcaption(self, node: Node) -> str:
        return self._tag("span", node) + " "

    def _label(self, node: Node) -> str:
        return tag("b", escape(node.text), class_="label")

    def _columns(self, node: Node) -> str:
        return self._tag("div", node, class_="columns") + "\n"

    def _column(self, node: Node) -> str:
        return self._tag("div", node, style=f"--width:{width}" if (width := _length(node, "width")) else None)

    def _tabset(self, node: Node) -> str:
        return self._tag("div", node, class_="tabset") + "\n"

    def _tab(self, node: Node) -> str:
        return self._tag("div", node, class_="tab") + "\n"


def _length(node: Node, name: str) -> str:
    length = node.attributes.get(name, "").strip()
    return length + "px" * length[-1].isdigit() if LENGTH.fullmatch(length) else ""


def _scrolling(table: str) -> str:
    return tag("div", table, class_="prose-table scrolls", tabindex=0) + "\n"


def _marked_as_computed(node: Node, html: str) -> str:
    """So that the page can say that it is the lesson's value, once a student edits a cell above."""
    above = node.attributes.get("cells-above", "0")
    return html if above == "0" else tag("span", html, data_cells_above=above)


def _punctuation_to_keep(node: Node, following: Node | None) -> str:
    """Browsers would let the comma after a formula start a line. A long formula must stay free to wrap."""
    if node.kind != "maths" or node.name or len(node.text) > SHORT or not following or following.kind != "text":
        return ""
    return found[0] if (found := re.match(r"[,.;:?!)]+", following.text)) else ""
