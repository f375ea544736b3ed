"""A parsed document as HTML, with its cells' stored outputs and its shortcodes."""

import importlib
import pkgutil
from dataclasses import dataclass, field

from markdown_it.token import Token
from markupsafe import Markup

from posteriori.builder.document.inline_code import write_value
from posteriori.builder.document.markdown import render_inline
from posteriori.builder.document.parsing import Cell, Document, as_list
from posteriori.builder.render.citations import Citations
from posteriori.builder.render.guesses import Guess
from posteriori.builder.render.links import Links
from posteriori.builder.render.page_outputs import for_page, typeset_formulas
from posteriori.builder.render.prose import Prose
from posteriori.builder.render.site import Site, render_template, root_from
from posteriori.builder.render.stored_outputs import stored_outputs
from posteriori.builder.support.errors import BuildError, say, suggestion
from pycore.base.display import Output


@dataclass
class Page:
    """What a shortcode may know of the page that it stands in. It adds to `scripts` any entry that it needs."""

    site: Site
    language: str
    path: str
    scripts: list[str] = field(default_factory=lambda: ["lesson"])
    embeddable: list[tuple[Token, Markup]] = field(default_factory=list)  # Its cells and exercises so far.
    guesses: dict[str, Guess] = field(default_factory=dict)  # Those asked for so far, by name.

    @property
    def root(self) -> str:
        return root_from(self.path)


def document_html(document: Document, page: Page) -> Markup:
    """Problems go in the document's `findings`."""
    outputs = stored_outputs(document, page.language, page.site)
    for (token, expression), printed in zip(document.expressions, outputs[len(document.cells) :], strict=True):
        write_value(token, printed, cells_above=sum(cell.line < expression.line for cell in document.cells))
    citations = Citations(page.site.course, document, page.language)
    prose = Prose(Links(page.site, document, page.language, page.path), citations)
    parts: list[str] = []
    line = 1
    for token in document.tokens:
        line = token.map[0] + 1 if token.map else line
        try:
            if token.type == "cell":
                parts.append(_lesson_cell(document.cells[token.meta["index"]], outputs[token.meta["index"]], page))
            elif token.type == "listing":
                parts.append(render_template("listing.html", page.language, chunk=token))
            elif token.type == "shortcode":
                parts.append(_shortcode_html(token, page, document, line))
            else:
                parts.append(prose.html(token, line))
        except BuildError as problem:
            document.report("error", line, str(problem))
            parts.append("")
        if token.type == "cell" or (token.type, token.info) == ("shortcode", "exercise"):
            page.embeddable.append((token, Markup(parts[-1])))
    if citations.cited:
        at, has_heading = _place_of_references(document.tokens)
        values = {"references": citations.references(), "has_heading": has_heading}
        parts.insert(at, render_template("references.html", page.language, **values))
    return Markup("".join(parts))


def cell_html(
    cell: Cell, language: str, outputs: list[Output], in_notebook: bool = False, panes: bool = False
) -> Markup:
    source = {
        "id": cell.id,
        "label": cell.label,
        "code": cell.code,
        "outputs": outputs,
        "isRun": cell.is_run,
        "mayFail": cell.may_fail,
        "showsOutput": cell.options.get("output") is not False,
        "standsAlone": cell.stands_alone,
        "defines": sorted(cell.names()[0]),
        "figureHeight": cell.options.get("fig-height"),
    }
    return render_template("cell.html", language, cell=cell, source=source, in_notebook=in_notebook, panes=panes)


def _lesson_cell(cell: Cell, outputs: list[Output], page: Page) -> Markup:
    stored = [] if cell.options.get("output") is False else for_page(outputs, page.site)
    html = cell_html(cell, page.language, stored, in_notebook=True) + typeset_formulas(stored)
    if cell.options.get("echo") is False:
        # It stays in the page, since the cells below may need it to have run.
        html = Markup('<div class="without-code"{}>{}</div>').format("" if stored else " hidden", html)
    if caption := cell.options.get("fig-cap"):
        html += Markup('<p class="caption">{}</p>').format(Markup(render_inline(" ".join(map(str, as_list(caption))))))
    return html


def _shortcode_html(token: Token, page: Page, document: Document, line: int) -> Markup:
    shortcodes = importlib.import_module(f"{__package__}.shortcodes")
    known = [each.name for each in pkgutil.iter_modules(shortcodes.__path__)]
    if token.info in known:
        return Markup(importlib.import_module(f"{shortcodes.__name__}.{token.info}").render(token.content, page))
    # One that is nearly ours is a slip of the pen, not a feature of Quarto's.
    hint = suggestion(token.info, known)
    document.report("broken" if hint else "note", line, say("lesson.shortcode", what=token.info) + hint)
    return Markup("<p>{}</p>").format(f"{{{{< {token.info} {token.content} >}}}}") if token.content else Markup()


def _place_of_references(tokens: list[Token]) -> tuple[int, bool]:
    """Before which token the list goes, and whether the author has given it a heading."""
    for at, token in enumerate(tokens):
        if token.type == "div" and "#refs" in token.info:
            return at + 1, True
    end = next((at for at, token in enumerate(tokens) if token.type == "footnote_block_open"), len(tokens))
    return end, tokens[end - 1].type == "heading_close"
