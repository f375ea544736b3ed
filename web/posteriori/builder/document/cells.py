"""The blocks of code in a tree that are cells, and the code inside sentences and formulas."""

import re
from collections.abc import Callable
from typing import Any

from posteriori.builder.document import chunks
from posteriori.builder.document.chunks import Cell
from posteriori.builder.document.front_matter import as_list, read_settings
from posteriori.builder.document.markdown import phrase
from posteriori.builder.document.tree import Node, Report, walk
from posteriori.builder.support.errors import Level, say, suggestion
from posteriori.kernel.session import magics

EXPRESSION = re.compile(r"\{python\} +(\S.*)")
CODE_IN_MATHS = re.compile(r"(?<!\\)`([^`\n]+)`")
INLINE_CODE = re.compile(r"(r|\{r\}|\{python\}) +[\w(]")


class CellFinder:
    """Turns code blocks into "cell" and "listing" nodes. Drafts are saved under a cell's id, so ids must not change."""

    def __init__(self, blocks: list[Node], default: Callable[[str], Any], report: Report) -> None:
        self.cells: list[Cell] = []
        self.hidden: list[Cell] = []
        self._default, self._report = default, report
        self._section, self._in_section = "top", 0
        self._find(blocks, None)
        name_languages(blocks)
        listings = [node for node in walk(blocks) if (node.kind, node.name) == ("code_block", "python")]
        if listings and not self.cells and not listings[0].classes:
            report("note", listings[0].line, say("lesson.only_listings"))

    def _find(self, nodes: list[Node], hiding: Node | None) -> None:
        for node in nodes:
            if node.kind == "heading":
                self._section, self._in_section = node.id, 0
            elif node.kind == "code_block" and (chunk := chunks.CHUNK.match(node.name)):
                self._read_chunk(node, chunk, hiding)
            else:
                self._find(node.children, node if node.kind == "hidden" else hiding)

    def _read_chunk(self, node: Node, chunk: re.Match[str], hiding: Node | None) -> None:
        report = (lambda *_: None) if hiding else self._report
        header = found[0] if (found := chunks.OPTION_LINES.match(node.text + "\n")) else ""
        given = read_settings(re.sub(r"(?m)^[ \t]*# ?\| ?", "", header), node.line + 1, report)
        options = {name: self._default(name) for name in chunks.OPTIONS if name != "label"}
        options |= chunks.knitr_options(chunk[2]) | given
        node.text, node.name = node.text[len(header) :].rstrip(), chunk[1].lower().lstrip("=")
        node.id, node.classes, node.attributes = "", [], {}
        line = node.line + header.count("\n")
        # Code that is neither run nor shown is how authors keep a solution in the file.
        is_withheld = options["eval"] is False and (options["echo"] is False or options["include"] is False)
        if is_withheld and not hiding:
            self._in_section += node.name in chunks.PYTHON
            node.kind, node.text = "hidden", ""
            report("note", node.line, say("lesson.withheld"))
            return
        if node.name not in chunks.PYTHON:
            node.kind, node.attributes = "listing", {"shown": _how_shown(options)}
            # A language that is nearly Python is a slip of the pen.
            hint = suggestion(node.name, ["python"])
            report("broken" if hint else "note", node.line, say("lesson.not_run", language=chunk[1]) + hint)
        elif hiding:
            # Release 0.1 hid only `.hidden` and `.content-*` blocks, so any other cell keeps its place in the count.
            self._in_section += hiding.name != "div" or "notes" in hiding.classes
            name = f"hidden-{len(self.hidden) + 1}"
            options = {"include": False, "echo": False, "output": False, "eval": options["eval"]}
            self.hidden.append(Cell(name, name, node.text, node.line, options))
            self._add(node, self.hidden[-1])
        else:
            self._in_section += 1
            name = str(options.get("label") or f"{self._section}-{self._in_section}")
            cell = Cell(name, str(len(self.cells) - len(self.hidden) + 1), node.text, line, options)
            self._check(cell, node.line)
            self._add(node, cell)
        if not hiding and options.get("include") is not False:
            _put_in_figure(node, options, line + 1)

    def _add(self, node: Node, cell: Cell) -> None:
        node.kind, node.number, node.text = "cell", cell.label, ""
        self.cells.append(cell)

    def _check(self, cell: Cell, line: int) -> None:
        report = self._report
        if any(each.id == cell.id for each in self.cells):
            report("error", line, say("lesson.same_label", label=cell.id))
        for name, value in list(cell.options.items()):
            if name not in chunks.OPTIONS:
                report("note", line, say("lesson.unused_option", name=name))
            elif name in chunks.NUMBERS and not (value is None or (isinstance(value, int | float) and value > 0)):
                report("error", line, say("lesson.not_number", name=name))
                del cell.options[name]
            elif (name, value) == ("output", "asis"):
                report("note", line, say("lesson.as_is"))
            elif (name, value) == ("echo", "fenced"):
                report("note", line, say("lesson.unused_option", name="echo: fenced"))
            elif name in chunks.SWITCHES and not isinstance(value, bool | None):
                level: Level = "error" if name in ("eval", "error", "include") else "broken"
                report(level, line, say("lesson.not_switch", name=name))
        if cell.options.get("include") is False:
            cell.options |= {"echo": False, "output": False}
        if (code := magics.for_lesson(cell.code)) != cell.code:
            report("note", line, say("lesson.magic"))
            cell.code = code


def name_languages(blocks: list[Node]) -> None:
    """Of all that follows a code block's opening fence, its `name` keeps only the language."""
    for node in walk(blocks):
        if node.kind == "code_block":
            node.name = re.split(r"[\s,{}]", node.name.lstrip("{. "))[0].lower()


def _how_shown(options: dict[str, Any]) -> str:
    if options.get("include") is False:
        return "not"
    if options.get("code-fold") == "show":
        return "open"
    return "folded" if options.get("code-fold") or options.get("echo") is False else "plain"


def _put_in_figure(node: Node, options: dict[str, Any], line: int) -> None:
    """If it has a caption, or a label that can be referred to. Several captions are one for each output."""
    label = str(options.get("label") or "")
    kind = "tbl" if label.startswith("tbl-") or (options.get("tbl-cap") and not options.get("fig-cap")) else "fig"
    captions, parts = (
        [str(each) for each in as_list(options.get(f"{kind}-{name}")) if each is not True] for name in ("cap", "subcap")
    )
    if len(captions) > 1:
        captions, parts = [], captions + parts
    if not (captions or parts or label.startswith(f"{kind}-")):
        return
    inner = Node(
        node.kind, text=node.text, name=node.name, attributes=node.attributes, number=node.number, line=node.line
    )
    node.kind, node.name, node.text, node.number, node.attributes = "figure", kind, "", "", {}
    node.id = label if label.startswith(f"{kind}-") else ""
    node.children = [inner]
    for at, text in enumerate(parts, 1):
        node.children.append(Node("subcaption", phrase(text, line), id=node.id and f"{node.id}-{at}", line=line))
    node.children += [Node("caption", phrase(text, line)) for text in captions]


def expressions_in(blocks: list[Node], may_run: bool, report: Report) -> list[tuple[Node, Cell]]:
    """Each `{python} expression` becomes a "value" node, with a cell that prints it. A formula's are its children."""
    found: list[tuple[Node, Cell]] = []
    for node in walk(blocks):
        if node.kind == "maths":
            node.children = [Node("code", text=code, line=node.line) for code in CODE_IN_MATHS.findall(node.text)]
        elif node.kind == "code" and may_run and (expression := EXPRESSION.fullmatch(node.text)):
            node.kind, node.number = "value", f"inline-{len(found)}"
            found.append((node, Cell(expression[1], node.number, f"print({expression[1]})", node.line - 1)))
        elif node.kind == "code" and INLINE_CODE.match(node.text):
            report("note", node.line, say("lesson.inline_code"))
    return found
