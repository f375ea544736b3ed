"""A lesson or page as HTML, with its cells' stored outputs and its shortcodes."""

import importlib
import pkgutil
from dataclasses import dataclass, field, replace
from pathlib import Path

from markupsafe import Markup

from posteriori.builder.document.parsing import Cell, Document
from posteriori.builder.document.tree import Node, rewritten
from posteriori.builder.render.guesses import Guess
from posteriori.builder.render.html import Html, tag
from posteriori.builder.render.links import Links
from posteriori.builder.render.page_outputs import for_page, typeset_formulas
from posteriori.builder.render.resolving import Resolver
from posteriori.builder.render.site import Site, render_template, root_from
from posteriori.builder.support.errors import BuildError, say, suggestion
from pycore.base.display import Output

SHORTCODES = [each.name for each in pkgutil.iter_modules([str(Path(__file__).parent / "shortcodes")])]


@dataclass
class Page:
    """What a shortcode may know of the page that it stands in. It adds to `scripts` any entry that it needs."""

    site: Site
    language: str
    path: str
    scripts: list[str] = field(default_factory=lambda: ["lesson"])
    embeddable: list[tuple[Cell | str, Markup]] = field(default_factory=list)  # Its cells, and its exercises' ids.
    guesses: dict[str, Guess] = field(default_factory=dict)  # Those asked for so far, by name.

    @property
    def root(self) -> str:
        return root_from(self.path)

    def exercises(self) -> set[str]:
        return {each for each, _ in self.embeddable if isinstance(each, str)}


class DocumentHtml(Html):
    """`blocks` is the document's tree, resolved for the page. Problems go in the document's `findings`."""

    def __init__(self, document: Document, page: Page) -> None:
        super().__init__()
        self._document, self._page = document, page
        self._cells = {cell.label: cell for cell in document.cells}
        self._outputs = page.site.outputs[document.path, page.language]
        self.blocks = Resolver(Links(page.site, document, page.language, page.path), self._outputs).blocks()

    def body(self) -> Markup:
        return Markup(self.render(self.blocks) + self.footnotes())

    def node(self, node: Node) -> str:
        try:
            return super().node(node)
        except BuildError as problem:
            self._document.report("error", node.line, str(problem))
            return ""

    def _cell(self, node: Node) -> str:
        cell, page = self._cells[node.number], self._page
        outputs = [] if cell.options.get("output") is False else self._outputs.get(cell.label, [])
        if cell.options.get("warning") is False:
            outputs = [output for output in outputs if output.get("stream") != "stderr"]
        stored = for_page(outputs, page.site)
        html: str = cell_html(cell, page.language, stored, in_notebook=True) + typeset_formulas(stored)
        if cell.options.get("echo") is False:
            # It stays in the page, since the cells below may need it to have run.
            html = tag("div", html, class_="without-code", hidden=not stored)
        if columns := cell.options.get("layout-ncol"):
            html = tag("div", html, class_="output-columns", style=f"--columns:{round(columns)}")
        page.embeddable.append((cell, Markup(html)))
        return html

    def _figure(self, node: Node) -> str:
        """A cell is embedded with its caption, less the links and footnotes, which lead nowhere from an embed."""
        html = super()._figure(node)
        first, *captions = node.children or [node]
        if first.kind == "cell" and all("caption" in each.kind for each in captions):
            cell, rendered = self._page.embeddable[-1]
            unlinked = rewritten(captions, lambda each: {"link": each.children, "note": []}.get(each.kind))
            parts = [Node("html", text=rendered), *unlinked]
            self._page.embeddable[-1] = (cell, Markup(super()._figure(replace(node, children=parts))))
        return html

    def _html(self, node: Node) -> str:
        """What has been rendered already. No text of an author's becomes such a node."""
        return node.text

    def _listing(self, node: Node) -> str:
        return render_template("listing.html", self._page.language, listing=node)

    def _tabset(self, node: Node) -> str:
        self._page.scripts.append("tabs")
        return super()._tabset(node)

    def _shortcode(self, node: Node) -> str:
        if node.name in SHORTCODES:
            html = importlib.import_module(f"{__package__}.shortcodes.{node.name}").render(node.text, self._page)
            if node.name == "exercise":
                self._page.embeddable.append((node.text, Markup(html)))
            return str(html)
        # One that is nearly ours is a slip of the pen, not a feature of Quarto's.
        hint = suggestion(node.name, SHORTCODES)
        self._document.report("broken" if hint else "note", node.line, say("lesson.shortcode", what=node.name) + hint)
        return super()._shortcode(node) if node.text else ""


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
