"""What a document's cells showed when the build ran them."""

from posteriori.builder.document.parsing import Document
from posteriori.builder.render.site import Site
from pycore.base.display import Output


def stored_outputs(document: Document, language: str, site: Site) -> list[list[Output]]:
    """Each cell's outputs, then each inline expression's."""
    outputs = site.outputs[document.path, language]
    return [outputs.get(cell.label, []) for cell in [*document.cells, *(cell for _, cell in document.expressions)]]
