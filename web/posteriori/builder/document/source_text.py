"""Changes to a lesson's text before it is parsed. None moves a line."""

import re
from collections.abc import Callable

CODE = r"(?P<code>^[ \t>]*(?P<fence>`{3,}(?!.*`)|~{3,})(?s:.*?)(?:^[ \t>]*(?P=fence)|\Z)|(?P<ticks>`+).+?(?P=ticks))"
COMMENT = r"<!--(?s:.*?)(?:-->|\Z)"
# Pandoc allows a space in a link's target, and a label after an equation. Jupyter allows `$ x $`.
SPACED_TARGET = r"\]\((?P<target>[^()<>\"'\n]+ [^()<>\"'\n]+\.\w+(?:#[\w-]+)?)\)"
EQUATION_LABEL = r"(?<=\$\$) *\{#eq-[^}\n]*\}"
TABLE_ROW = r"^[ >]*\|.*"
TIGHT_MATHS = r"(?<![\\$\w])\$(?!\s)[^$]+(?<![\s\\])\$(?!\d)"
SPACED_MATHS = r"(?<![\\$\w])\$(?P<tex>[^$\n]*[^$\s][^$\n]*)\$(?![$\d])"


def outside_code(pattern: str, change: Callable[[re.Match[str]], str], text: str) -> str:
    return re.sub(f"{CODE}|{pattern}", lambda found: found["code"] or change(found), text, flags=re.MULTILINE)


def without_comments(text: str, on_unclosed: Callable[[int], None] = lambda line: None) -> str:
    def blank(comment: re.Match[str]) -> str:
        if not comment[0].endswith("-->"):
            on_unclosed(text.count("\n", 0, comment.start()) + 1)
        return "\n" * comment[0].count("\n")

    return outside_code(COMMENT, blank, text)


def as_commonmark(text: str) -> str:
    # Text pasted from a web page or Word has no-break spaces, which spoil a heading, a list or an indent.
    text = re.sub(r"(?m)^[-#>*+. \d\xa0]+", lambda start: start[0].replace("\xa0", " "), text)
    text = outside_code(SPACED_TARGET, lambda link: f"](<{link['target'].strip()}>)", text)
    text = outside_code(TABLE_ROW, lambda row: outside_code(TIGHT_MATHS, _without_bars, row[0]), text)
    return outside_code(EQUATION_LABEL, lambda label: "", text)


def _without_bars(maths: re.Match[str]) -> str:
    """The bar of $P(A|B)$ would end its table cell."""
    return re.sub(r"\\?\|", r"\\vert{}", maths[0])


def with_tight_maths(text: str) -> str:
    return outside_code(SPACED_MATHS, lambda maths: f"${maths['tex'].strip()}$", text)
