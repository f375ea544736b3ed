"""Markdown made ready for Pandoc.

Pandoc gives no line numbers, knows nothing of Quarto's cells and shortcodes, and wants blank lines where Jupyter and
GitHub do not. So those parts are set aside as nodes, each leaving a mark in the text, and the blank lines are added.
"""

import itertools
import re
from collections.abc import Callable

from posteriori.builder.document.tree import Node, Report
from posteriori.builder.support.errors import say

# Unicode keeps these three for a program's own use. The third stands for a line that was set aside.
OPEN, CLOSE, LOST_LINE = "\ufdd0", "\ufdd1", "\ufdd2"
MARK = re.compile(rf"{OPEN}(\d+){CLOSE}")

BULLET = r"(?:[-*+]|\d{1,9}[.)]) +"
FENCE = (
    rf"^(?P<indent>[ \t>]*)(?P<bullet>{BULLET})?(?P<fence>`{{3,}}(?!.*`)|~{{3,}})(?P<info>.*)(?P<body>(?:\n.*)*?)"
    r"(?:(?P<end>\n(?:(?P=indent)| *>[ >]*)?(?(bullet) *) {0,3}(?P=fence)[`~]*[ \t]*$)|\Z)"
)
CODE = rf"(?P<code>{FENCE}|(?P<ticks>`+).+?(?P=ticks))"
IN_PARAGRAPH = r"(?:(?!\n[ \t>]*(?:\n|:::|```))[\s\S])"
IN_SECTION = r"(?:(?!\$\$|\n[ \t>]*(?:#|:::|```))[\s\S])"
INLINE_MATHS = rf"\$(?![\s$])(?:(?!\$){IN_PARAGRAPH})+(?<![\s\\])\$(?!\d)"
LITERAL = rf"\\.|(`+).+?\1|{INLINE_MATHS}"  # Where a bar or a bracket is no markup.
ENVIRONMENTS = r"(?:equation|eqnarray|align|alignat|gather)\*?|aligned|cases"
DISPLAY_MATHS = (
    rf"\$\$(?P<dollars>{IN_PARAGRAPH}+?|\s*\n{IN_SECTION}+)\$\$",
    rf"(?P<bare>\\begin\{{(?P<environment>{ENVIRONMENTS})\}}{IN_SECTION}*?\\end\{{(?P=environment)\}}"
    r"|^\\(?:(?:re)?newcommand|DeclareMathOperator)\b.*\}[ \t]*$)",
    # `\[1\]` is only an escaped bracket.
    rf"\\\[(?P<brackets>(?:(?!\\\]){IN_PARAGRAPH})*?(?:[=^]|\\[^\W_]){IN_PARAGRAPH}*?)\\\]",
)
SET_ASIDE = re.compile(
    rf"{CODE}|\\[\\$`]|(?:{'|'.join(DISPLAY_MATHS)})(?:\s?[ \t]*\{{(?P<label>#eq-[^}}\n]*)\}})?"
    rf"|\\\((?P<parentheses>{IN_PARAGRAPH}+?)\\\)|{INLINE_MATHS}|(?P<picture>data:image/[\w+.-]+;base64,[\w+/=]+)",
    re.MULTILINE,
)

LINE = re.compile(rf"(?P<indent>[ \t>]*)(?P<bullet>{BULLET}(?={OPEN}|:::|\{{\{{<))?(?P<text>.*)")
DIV_FENCE = re.compile(r":{3,}\s*(.*?)[\s:]*")
SHORTCODE = re.compile(r"\{\{<\s*([\w-]+)\s*(.*?)\s*>\}\}\s*")
HEADING = re.compile(r"(#{1,6})(?:[ \t]+(.*?))??(?:[ \t]+#+)?(?:\s*(?<!\])\{([#.-][^}]*|[\w-]+=[^}]*)\})?\s*")
RULE = re.compile(r"(?:\* *){3,}|(?:_ *){3,}")
ITEM = re.compile(r"(?:[-*+]|\(?(?P<count>\d+|[a-zA-Z]|[ivx]+|[IVX]+|#)(?P<stop>[.)]))(?:\s|$)")
TABLE_RULE = re.compile(r"[ \t>]*(?=.*\|)\|?(?: *:?-+:? *\|)*(?: *:?-+:? *)?\s*")


def outside_code(pattern: str, change: Callable[[re.Match[str]], str], text: str) -> str:
    return re.sub(f"{CODE}|{pattern}", lambda found: found["code"] or change(found), text, flags=re.MULTILINE)


def longer_run_of_ticks(code: str, least: int) -> str:
    """Backticks that nothing in the code can close."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def without_comments(text: str, on_unclosed: Callable[[int], None] = lambda line: None) -> str:
    """No line moves."""

    def blank(comment: re.Match[str]) -> str:
        if not comment[0].endswith("-->"):
            on_unclosed(text.count("\n", 0, comment.start()) + 1)
        return "\n" * comment[0].count("\n")

    return outside_code(r"<!--(?s:.*?)(?:-->|\Z)", blank, text) if "<!--" in text else text


def _with_lone_brackets_escaped(paragraph: str) -> str:
    """Each `[` that never closes, as in the classes [0, 5), [5, 10), doubles the time that Pandoc takes."""
    if paragraph.count("[") < paragraph.count("]") + 3 or paragraph.startswith("    "):
        return paragraph
    opened: list[int] = []
    for found in re.finditer(rf"{LITERAL}|[\[\]]", paragraph):
        if found[0] == "[":
            opened.append(found.start())
        elif found[0] == "]":
            del opened[-1:]
    return "\\".join(paragraph[start:end] for start, end in itertools.pairwise([0, *opened, len(paragraph)]))


class Source:
    """`text` is for Pandoc, and `numbers` has the author's line for each of its lines."""

    def __init__(self, text: str, report: Report, is_hidden: Callable[[Node], bool]) -> None:
        self.aside: list[Node] = []
        self.numbers: list[int] = []
        self._report, self._is_hidden = report, is_hidden
        self._written: list[str] = []  # What each node of `aside` was.
        self._lines: list[str] = []
        self._number = 1
        self._open: list[tuple[Node, str, int]] = []  # Each `:::` block, its indent, and where it starts in `_lines`.
        self._list = ""  # "bullets" or "counted", while in a list.
        self._has_letters = False  # Whether there has been a list such as a), b).
        self._columns = 0  # Of the table that the line is in.
        # Text pasted from a web page or Word has no-break spaces, which spoil a heading, a list or an indent.
        text = re.sub(r"(?m)^[-#>*+. \d]*\xa0[-#>*+. \d\xa0]*", lambda start: start[0].replace("\xa0", " "), text)
        text = re.sub(f"[{OPEN}-{LOST_LINE}]", "", text)
        # A file that has lost all its blank lines has one paragraph a line.
        self._is_packed = "\n\n" not in text.strip() and len(re.findall("(?m)^#+ ", text)) > 1
        lines = SET_ASIDE.sub(self._set_aside, text).split("\n")
        for line, following in zip(lines, [*lines[1:], ""], strict=True):
            self._read(line.replace(LOST_LINE, ""), following)
            self._number += 1 + line.count(LOST_LINE)
        while self._open:
            report("error", self._open[-1][0].line, say("lesson.open_block"))
            self._close_block()
        self.text = "\n\n".join(map(_with_lone_brackets_escaped, "\n".join(self._lines).split("\n\n")))

    def restored(self, text: str) -> str:
        """With what was written in place of each mark."""
        return MARK.sub(lambda mark: self._written[int(mark[1])], text) if OPEN in text else text

    def _mark(self, node: Node, written: str = "") -> str:
        self.aside.append(node)
        self._written.append(written)
        # As wide as the formula that it stands for, since some tables are read by the places of their columns.
        width = min(len(written), 200) if node.kind == "maths" else 0
        return OPEN + str(len(self.aside) - 1).zfill(width - 2) + CLOSE

    def _set_aside(self, found: re.Match[str]) -> str:
        start = ""
        if found["fence"]:
            start = found["indent"] + (found["bullet"] or "")
            node = self._fence(found, len(start))
        elif tex := found["dollars"] or found["bare"] or found["brackets"] or found["parentheses"]:
            if found.string[found.string.rfind("\n", 0, found.start()) + 1 :][:8].lstrip().startswith(">"):
                tex = re.sub(r"\n[ >]*>", "\n", tex)
            node = Node("maths", text=tex, name="" if found["parentheses"] else "display")
            node.take_attributes(found["label"] or "")
        elif found["picture"]:  # Pandoc would take seconds to read it.
            node = Node("text", text=found[0])
        else:
            return found[0]
        return start + self._mark(node, found[0][len(start) :]) + LOST_LINE * found[0].count("\n")

    def _fence(self, found: re.Match[str], indent: int) -> Node:
        if not found["end"] or f"\n{found['fence']}{{" in found["body"]:
            self._report("broken", found.string.count("\n", 0, found.start()) + 1, say("lesson.open_fence"))
        margin = rf"\n[ \t{'>' * ('>' in found['indent'])}]{{0,{indent}}}"
        node = Node("code_block", text=re.sub(margin, "\n", found["body"])[1:], name=found["info"].strip())
        node.take_attributes(node.name.partition("{")[2])
        # In ```{r notes}, the bare word is a label.
        node.classes = [each for each in node.classes if f".{each}" in node.name]
        return node

    def _read(self, line: str, following: str) -> None:
        parts = LINE.match(line)
        assert parts
        indent, text = parts["indent"], parts["text"]
        start = indent + (parts["bullet"] or "")
        is_after_text = bool(self._lines and self._lines[-1].strip(" \t>"))
        for mark in MARK.findall(text):
            self.aside[int(mark)].line = self._number
        if parts["bullet"]:
            self._list = self._list or "bullets"
        elif text and not indent and not is_after_text and not ITEM.match(text):
            self._list = ""
        self._columns *= "|" in text

        if not text or (indent.expandtabs(4).startswith("    ") and not self._list and not self._open):
            self._add(line)
        elif fence := DIV_FENCE.fullmatch(text):
            self._open_block(fence[1], start) if fence[1] else self._close_block()
        elif shortcode := SHORTCODE.fullmatch(text):
            node = Node("shortcode", name=shortcode[1], text=self.restored(shortcode[2]), line=self._number)
            self._add_apart(start, self._mark(node, text))
        elif heading := HEADING.fullmatch(text):
            node = Node("heading", text=self.restored(heading[2] or ""), name=str(len(heading[1])), line=self._number)
            mark = self._mark(node.take_attributes(heading[3] or ""))
            self._add_apart(start, f"{heading[1]} {mark} {heading[2] or ''}")
        elif RULE.fullmatch(text) or (text.strip() == "---" and (self._list or not is_after_text)):
            self._add_apart(start, "***")
        elif (mark := MARK.fullmatch(text.rstrip())) and self.aside[int(mark[1])].kind == "code_block":
            self._add_apart(start, text)
        elif "|" in text and (self._columns or TABLE_RULE.fullmatch(following)):
            self._add_row(indent, text, following)
        elif item := ITEM.match(text):
            self._add(indent + self._item(item, is_after_text, following))
        else:
            if self._is_packed and not (self._list or indent) and is_after_text and self._lines[-1][-1] in ".:!?":
                self._add("")
            self._add(line)

    def _add(self, *lines: str) -> None:
        self._lines += lines
        self.numbers += [self._number] * len(lines)

    def _add_apart(self, start: str, text: str) -> None:
        blank = start[: start.rfind(">") + 1]
        self._add(blank, start + text, blank)

    def _item(self, item: re.Match[str], is_after_text: bool, following: str) -> str:
        """A line that only happens to start with "1990. " or "(b) " is no list."""
        count, line = item["count"] or "", item.string
        if self._list == "counted" or count in ("", "1", "a", "i", "A", "I", "#"):
            is_item = bool(self._list or line[item.end() :].strip())
        else:
            is_item = not is_after_text and (count.isdigit() or self._has_letters or bool(ITEM.match(following)))
        if count and (not is_item or len(count) > 9):
            return f"{line[: item.start('stop')]}\\{line[item.start('stop') :]}"
        self._list = "counted" if count else self._list or "bullets"
        self._has_letters |= count.isalpha()
        return line

    def _add_row(self, indent: str, text: str, following: str) -> None:
        """Pandoc leaves out the cells that a row has too many, without a word."""
        if not self._columns:
            self._columns = len(re.findall("-+", following))
            self._add(indent[: indent.rfind(">") + 1])
        bars_only = re.sub(LITERAL, "x", text).strip().removeprefix("|")
        if "".join(bars_only.split("|")[self._columns :]).strip():
            self._report("broken", self._number, say("lesson.long_row", columns=self._columns))
        self._add(indent + text)

    def _open_block(self, attributes: str, start: str) -> None:
        block = Node("div", line=self._number).take_attributes(self.restored(attributes))
        self._open.append((block, start, len(self._lines)))
        self._add_apart(start, f'::: {{aside="{self._mark(block)}"}}')

    def _close_block(self) -> None:
        if not self._open:
            return
        block, start, first = self._open.pop()
        if not self._is_hidden(block):
            self._add_apart(re.sub(r"[^\t>]", " ", start), ":::")
            return
        # Its lines never reach Pandoc, so no slip in its indentation can let a part of it out.
        inside = "\n".join(self._lines[first + 2 :])
        del self._lines[first:], self.numbers[first:]
        block.children = [self.aside[int(mark)] for mark in MARK.findall(inside)]
        block.children.append(Node("maths", text=inside, line=block.line))  # It may define macros.
        self._add_apart(start, self._mark(block))
