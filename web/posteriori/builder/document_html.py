"""A parsed document as HTML, with its cells' stored outputs and its shortcodes."""

import base64
import importlib
import importlib.util
from dataclasses import dataclass, field

from markdown_it.token import Token
from markupsafe import Markup

from posteriori.builder.document import Cell, Document
from posteriori.builder.errors import BuildError
from posteriori.builder.markdown import MARKDOWN
from posteriori.builder.site import Site, render_template, root_from
from posteriori.builder.stored_outputs import stored_outputs
from pycore.display import Output


@dataclass
class Page:
    """What a shortcode may know of the page that it stands in. It adds to `scripts` any entry that it needs."""

    site: Site
    language: str
    path: str
    scripts: list[str] = field(default_factory=lambda: ["lesson"])

    @property
    def root(self) -> str:
        return root_from(self.path)


def document_html(document: Document, page: Page) -> Markup:
    outputs = stored_outputs(document, page.language, page.site.runtime, page.site.bundle)
    environment = {"language": page.language}
    parts = []
    line = 1
    for token in document.tokens:
        line = token.map[0] + 1 if token.map else line
        try:
            if token.type == "cell":
                index = token.meta["index"]
                stored = [_with_figure_as_asset(output, page.site) for output in outputs[index]]
                parts.append(cell_html(document.cells[index], page.language, stored, in_notebook=True))
            elif token.type == "shortcode":
                parts.append(_shortcode_html(token, page))
            else:
                parts.append(Markup(MARKDOWN.renderer.render([token], MARKDOWN.options, environment)))
        except BuildError as problem:
            raise BuildError(f"{document.path}:{line}: {problem}") from None
    if environment.get("open_tags"):
        raise BuildError(f"{document.path}:{line}: a `:::` block is still open at the end of the file.")
    return Markup("").join(parts)


def cell_html(
    cell: Cell, language: str, outputs: list[Output], in_notebook: bool = False, panes: bool = False
) -> Markup:
    source = {
        "id": cell.id,
        "label": cell.label,
        "code": cell.code,
        "outputs": outputs,
        "isPrerequisite": cell.is_run and not cell.may_fail,
        "standsAlone": cell.stands_alone,
        "figureHeight": cell.options.get("fig-height"),
    }
    return render_template("cell.html", language, cell=cell, source=source, in_notebook=in_notebook, panes=panes)


def _with_figure_as_asset(output: Output, site: Site) -> Output:
    if output["kind"] != "figure":
        return output
    url = site.add_asset("figure.png", base64.b64decode(output["png"]))
    return {name: value for name, value in output.items() if name != "png"} | {"asset": url.removeprefix("assets/")}


def _shortcode_html(token: Token, page: Page) -> Markup:
    module = f"posteriori.builder.shortcodes.{token.info}"
    if importlib.util.find_spec(module) is None:
        raise BuildError(f"There is no shortcode `{token.info}`.")
    return Markup(importlib.import_module(module).render(token.content, page))
