"""LaTeX, Markdown and HTML as prose: a tree of plain data, with only the tags and styles that the page allows.

app/src/model/outputs/prose.ts checks the tree again, against the same lists.
"""

import base64
import html
import re
from html.parser import HTMLParser
from typing import Any

from posteriori.kernel import say
from posteriori.kernel.output.rich import images
from pycore.base.display import Output

Node = str | dict[str, Any]

TAGS = """b blockquote br caption code dd del div dl dt em h1 h2 h3 h4 h5 h6 hr i li mark ol p pre s small span strong
sub sup table tbody td tfoot th thead tr u ul""".split()  # noqa: SIM905
RENAMED = {"a": "span", "font": "span", "center": "div", "section": "div", "details": "div", "summary": "p"}
EMPTY = ("br", "hr")
UNREAD = ("style", "title")
UNSHOWN = ("script", "iframe", "video", "audio", "svg", "canvas", "object", "form", "button", "select")
ENDED_BY = {"p": ("p",), "li": ("li",), "td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr")}
STYLES = ("color", "background", "background-color", "font-weight", "font-style", "text-align", "text-decoration")
STYLE_VALUE = re.compile(r"(?:[\w\s#%.,)-]|(?<=rgb)\(|(?<=rgba)\(|(?<=hsl)\(|(?<=linear-gradient)\(){1,200}", re.ASCII)
MOST_NODES = 10_000
MOST_CHARACTERS = 100_000
DEEPEST = 30
LONGEST_FORMULA = 20_000

# A price, as in "R$ 5 or R$ 10", is no formula: a lone dollar sign must touch the formula that it encloses.
FORMULA = re.compile(
    r"(?P<code>```.*?```|`[^`\n]+`|\\\$)|\$\$(?P<block>.+?)\$\$|\\\[(?P<bracket>.+?)\\\]|\\\((?P<paren>.+?)\\\)"
    r"|(?P<environment>\\begin\{(?P<name>[\w*]+)\}.+?\\end\{(?P=name)\})"
    r"|\$(?!\s)(?P<inline>(?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)",
    re.DOTALL,
)
WHOLE_FORMULA = re.compile(r"\s*(\$\$?)((?:\\.|[^$\\])+)\1\s*", re.DOTALL)
PLACE = re.compile("\ue000(\\d+)\ue001")
EMBEDDED_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,([\w+/=\s\\]+)")
PLAYER = re.compile(r"new Animation\(frames, img_id, slider_id, ([\d.]+)")


def from_latex(text: str) -> list[Output]:
    """Text with formulas in it or, if none is marked, one formula."""
    whole = WHOLE_FORMULA.fullmatch(text)
    if whole or not FORMULA.search(text):
        tex = whole[2] if whole else text
        return [_prose([_formula(tex, is_block=True)])] if len(tex) <= LONGEST_FORMULA else [_cut()]
    text, formulas = _lift_formulas(text)
    return _Reader(formulas).outputs(f"<p>{html.escape(text)}</p>")


def from_markdown(text: str) -> list[Output]:
    from markdown_it import MarkdownIt

    text, formulas = _lift_formulas(text)
    return _Reader(formulas).outputs(MarkdownIt().enable(["table", "strikethrough"]).render(text))


def from_html(text: str) -> list[Output]:
    player = PLAYER.search(text)
    if player and (frames := [_decoded(each) for each in EMBEDDED_IMAGE.finditer(text)]):
        repeats = not re.search(r'value="once"[^>]*\schecked', text)
        return [images.animation(frames, float(player[1]), repeats, say("rich.animation"))]
    return _Reader([]).outputs(text)


def _decoded(image: re.Match[str]) -> bytes:
    return base64.b64decode(image[1])


def _prose(nodes: list[Node]) -> Output:
    return {"kind": "prose", "nodes": nodes}


def _cut() -> Output:
    return {"kind": "notice", "text": say("rich.too_long")}


def _formula(tex: str, is_block: bool) -> Node:
    return {"tex": tex.strip()[:LONGEST_FORMULA], "isBlock": is_block}


def _lift_formulas(text: str) -> tuple[str, list[Node]]:
    """Puts a numbered mark in each formula's place, so that nothing reads its `_` and `<` as markup."""
    formulas: list[Node] = []

    def lift(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        block = found["block"] or found["bracket"] or found["environment"]
        formulas.append(_formula(block or found["paren"] or found["inline"], is_block=bool(block)))
        return f"\ue000{len(formulas) - 1}\ue001"

    return FORMULA.sub(lift, text[: MOST_CHARACTERS + 1].replace("\ue000", "")), formulas


def _styles(declarations: str) -> dict[str, str]:
    pairs = [each.replace("!important", "").lower().partition(":")[::2] for each in declarations.split(";")]
    return {name.strip(): it.strip() for name, it in pairs if name.strip() in STYLES and STYLE_VALUE.fullmatch(it)}


def _styles_by_id(text: str) -> dict[str, dict[str, str]]:
    """The rules that name one element, which is how pandas styles its cells."""
    found: dict[str, dict[str, str]] = {}
    for sheet in re.findall(r"<style[^>]*>([^<]*)", text):
        for selectors, _, declarations in (rule.partition("{") for rule in sheet.split("}")):
            for selector in selectors.split(","):
                found.setdefault(selector.strip(), {}).update(_styles(declarations))
    return found


class _Full(Exception):
    pass


class _Reader(HTMLParser):
    def __init__(self, formulas: list[Node]) -> None:
        super().__init__()
        self._formulas = formulas
        self._nodes: list[Node] = []
        self._open: list[tuple[str, list[Node], str]] = []  # Each one's tag, its children, and a link's address.
        self._after: list[Output] = []
        self._skipping = self._unshown = ""
        self._nodes_left, self._characters_left = MOST_NODES, MOST_CHARACTERS

    def outputs(self, text: str) -> list[Output]:
        self._rules = _styles_by_id(text)
        try:
            self.feed(text)
            self.close()
        except _Full:
            self._after.append(_cut())
        if self._unshown:
            self._after.append({"kind": "notice", "text": say("rich.left_out", tag=self._unshown)})
        is_blank = all(isinstance(node, str) and node.isspace() for node in self._nodes)
        return self._after if is_blank else [_prose(self._nodes), *self._after]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if self._skipping:
            return
        if tag in UNREAD or tag in UNSHOWN:
            self._skipping = tag
            self._unshown = self._unshown if tag in UNREAD else tag
        elif tag == "img":
            self._image(attributes)
        elif RENAMED.get(tag, tag) in TAGS:
            while self._open and self._open[-1][0] in ENDED_BY.get(tag, ()):
                self._open.pop()
            if len(self._open) < DEEPEST:
                self._element(tag, attributes)

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            self._skipping = "" if tag == self._skipping else self._skipping
        elif any(each[0] == tag for each in self._open):
            while True:
                ended, children, address = self._open.pop()
                # The page follows no address that code gives it, so the reader gets to see it.
                if address.startswith("http") and children != [address]:
                    self._add(f" ({address})", len(address) + 3)
                if ended == tag:
                    return

    def handle_data(self, data: str) -> None:
        is_between_cells = self._open and self._open[-1][0] in ("table", "thead", "tbody", "tr") and data.isspace()
        if self._skipping or is_between_cells:
            return
        for at, part in enumerate(PLACE.split(data)):
            if at % 2 and int(part) < len(self._formulas):
                self._add(self._formulas[int(part)], len(str(self._formulas[int(part)])))
            elif part:
                self._add(part[: self._characters_left], len(part))

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        node: dict[str, Any] = {"tag": RENAMED.get(tag, tag), "children": []}
        old_fashioned = f"color:{attributes.get('color', '')};text-align:{'center' * (tag == 'center')}"
        style = self._rules.get(f"#{attributes.get('id')}", {}) | _styles(f"{old_fashioned};{attributes.get('style')}")
        node |= {"style": style} if style else {}
        for name in ("colspan", "rowspan", "start"):
            if re.fullmatch(r"[0-9]{1,3}", attributes.get(name, "")):
                node[name] = int(attributes[name])
        self._add(node)
        if tag not in EMPTY:
            self._open.append((tag, node["children"], attributes.get("href", "")))

    def _image(self, attributes: dict[str, str]) -> None:
        if embedded := EMBEDDED_IMAGE.fullmatch(attributes.get("src", "")):
            self._after.append(images.from_bytes(_decoded(embedded)))
        else:
            self._unshown = "img"
            self.handle_data(attributes.get("alt", ""))

    def _add(self, node: Node, characters: int = 0) -> None:
        (self._open[-1][1] if self._open else self._nodes).append(node)
        self._nodes_left -= 1
        self._characters_left -= characters
        if self._nodes_left == 0 or self._characters_left < 0:
            raise _Full
