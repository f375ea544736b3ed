"""Markdown in Quarto's dialect: maths, tables, callouts, footnotes and shortcodes. Most raw HTML stays text."""

import functools
import re
from collections.abc import Sequence
from html import escape, unescape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from posteriori.builder.document.source_text import without_comments
from posteriori.builder.support.messages import message
from posteriori.builder.toolchain.maths import typeset

DIV_FENCE = re.compile(r":{3,}\s*(.*?)\s*:*")
SHORTCODE = re.compile(r"\{\{<\s*([\w-]+)\s*(.*?)\s*>\}\}")
ATTRIBUTE = re.compile(r"""([\w-]+)=(?:"([^"]*)"|'([^']*)'|([^\s}]+))""")
CALLOUT = re.compile(r"callout-(note|tip|important|warning|caution)\b")
PLAIN_TAG = re.compile(r"(?i)<(/?)(b|i|u|em|strong|sub|sup|small|mark|kbd|code)>")
EMPTY_TAG = re.compile(r"(?i)<(br|img|/?center)\b[^<>]*>")
SIZE_OR_CLASS = re.compile(r"\{(?:[#.]|[\w-]+=)[^}\n]*\}")
MATHS_ENVIRONMENT = (
    r"\\begin\{(?P<name>(?:equation|eqnarray|align|alignat|gather)\*?|aligned|cases)\}.*?\\end\{(?P=name)\}"
)
# `\[1\]` is only an escaped bracket.
LATEX_MATHS = re.compile(
    rf"(?s){MATHS_ENVIRONMENT}|\\\((?P<inline>.+?)\\\)|\\\[(?P<display>(?:(?!\\\]).)*?(?:[=^]|\\\w).*?)\\\]"
)
Environment = dict[str, Any]


def render_markdown(text: str, language: str) -> str:
    """Prose without cells, such as an exercise's."""
    html: str = MARKDOWN.render(without_comments(text), {"language": language})
    return html


def render_inline(text: str) -> str:
    html: str = MARKDOWN.renderInline(text)
    return html


_FORMATTER = HtmlFormatter(nowrap=True)


@functools.cache
def highlighted(code: str, language: str) -> str:
    try:
        body = highlight(code, get_lexer_by_name(language, stripnl=False), _FORMATTER)
    except ClassNotFound:
        body = escape(code)
    # Pygments marks every name and bracket, which we do not colour.
    body = re.sub(r'<span class="(?:n\w?|p|o|w)">([^<]*)</span>', r"\1", body)
    return f'<pre class="code" tabindex="0">{body.removesuffix(chr(10))}</pre>'


def attributes_in(text: str) -> dict[str, str]:
    return {name.lower(): "".join(value) for name, *value in ATTRIBUTE.findall(text)}


def _harmless_html(state: StateInline, silent: bool) -> bool:
    """`<br>`, `<img>`, and plain tags such as `<b>` that close in the same paragraph. `<center>` goes."""
    found = EMPTY_TAG.match(state.src, state.pos, state.posMax) or PLAIN_TAG.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if found.re is PLAIN_TAG and not re.search(rf"(?is)<{found[2]}>.*</{found[2]}>", state.src):
        return False
    if not silent and found[1].lower() == "img":
        given = {name: unescape(value) for name, value in attributes_in(found[0].rstrip("/>")).items()}
        image = state.push("image", "img", 0)
        image.attrs, image.meta = {"src": given.get("src", "")}, given
        image.children = [Token("text", "", 0, content=given.get("alt", ""))]
    elif not silent and "center" not in found[1].lower():
        state.push("html_inline", "", 0).content = found[0] if found.re is PLAIN_TAG else "<br>"
    state.pos = found.end()
    return True


def _trailing_attributes(state: StateInline, silent: bool) -> bool:
    """The `{width=50%}` after an image or a link."""
    found = SIZE_OR_CLASS.match(state.src, state.pos, state.posMax)
    if silent or not found or state.pending or not state.tokens or state.tokens[-1].type not in ("image", "link_close"):
        return False
    state.tokens[-1].meta = attributes_in(found[0])
    state.pos = found.end()
    return True


def _latex_maths(state: StateInline, silent: bool) -> bool:
    """Maths with LaTeX's own delimiters, in place of dollars."""
    if not (found := LATEX_MATHS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("math_inline" if found["inline"] else "math_inline_double", "math", 0)
        token.content = found["inline"] or found["display"] or found[0]
    state.pos = found.end()
    return True


def _line_markers(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """`::: {.callout-note}`, `:::` and `{{< name argument >}}`, each on a line of its own."""
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()
    fence, shortcode = DIV_FENCE.fullmatch(text), SHORTCODE.fullmatch(text)
    if state.is_code_block(line) or not (fence or shortcode):
        return False
    if not silent:
        token = state.push("shortcode" if shortcode else "div", "", 0)
        token.map = [line, line + 1]
        token.info, token.content = shortcode.groups() if shortcode else (fence[1] if fence else "", "")
        state.line = line + 1
    return True


def _div(_: object, tokens: Sequence[Token], at: int, options: object, env: Environment) -> str:
    open_tags: list[str] = env.setdefault("open_tags", [])
    info = tokens[at].info
    if not info:
        return f"</{open_tags.pop()}>\n" if open_tags else ""
    kind = CALLOUT.search(info)
    if not kind:
        open_tags.append("div")
        return "<div>\n"
    attributes = attributes_in(info)
    title = render_inline(
        tokens[at].content or attributes.get("title") or message(f"lesson.{kind[1]}", env["language"])
    )
    tag, title_tag = ("details", "summary") if "collapse" in attributes else ("div", "p")
    opened = " open" if attributes.get("collapse") == "false" else ""
    open_tags.append(tag)
    return f'<{tag} class="callout {kind[0]}"{opened}><{title_tag} class="callout-title">{title}</{title_tag}>\n'


def _fence(_: object, tokens: Sequence[Token], at: int, options: object, env: Environment) -> str:
    return highlighted(tokens[at].content.rstrip("\n"), re.split(r"[\s,]", tokens[at].info.strip("{.} "))[0].lower())


def _inline_maths(_: object, tokens: Sequence[Token], at: int, options: object, env: Environment) -> str:
    return typeset(tokens[at].content, False)


def _display_maths(_: object, tokens: Sequence[Token], at: int, options: object, env: Environment) -> str:
    tag = "div" if tokens[at].block else "span"
    return f'<{tag} class="maths" tabindex="0">{typeset(tokens[at].content, True)}</{tag}>'


def _empty_corners(state: StateCore) -> None:
    """An empty cell heads nothing, and a screen reader should not announce it as a heading."""
    for at, token in enumerate(state.tokens):
        if token.type == "th_open" and not state.tokens[at + 1].content:
            token.tag = state.tokens[at + 2].tag = "td"


def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True})
    parser.enable(["table", "strikethrough", "smartquotes"])
    # As in Pandoc, "R$ 5 e R$ 10" is money, not maths.
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True)
    parser.use(footnote_plugin)
    parser.inline.ruler.before("escape", "latex_maths", _latex_maths)
    parser.inline.ruler.push("harmless_html", _harmless_html)
    parser.inline.ruler.push("trailing_attributes", _trailing_attributes)
    parser.block.ruler.before("fence", "line_markers", _line_markers, {"alt": ["paragraph", "blockquote", "list"]})
    parser.core.ruler.push("empty_corners", _empty_corners)
    rules = {
        "div": _div,
        "fence": _fence,
        "math_inline": _inline_maths,
        "math_inline_double": _display_maths,
        "math_block": _display_maths,
        "table_open": lambda *_: '<div class="prose-table scrolls" tabindex="0"><table>\n',
        "table_close": lambda *_: "</table></div>\n",
    }
    for name, rule in rules.items():
        parser.add_render_rule(name, rule)
    return parser


MARKDOWN = _markdown()
