"""The page that shows one of a lesson's cells or exercises in another site's iframe."""

from posteriori.builder.document.parsing import Document
from posteriori.builder.render.document_html import Page
from posteriori.builder.render.exercise_pages import published_exercises
from posteriori.builder.support.messages import message


def add_embed_page(document: Document, page: Page) -> dict[str, str]:
    """Returns the name of all that can be embedded, by its element's id. One page serves them all."""
    names, items = {}, {}
    for token, html in page.embeddable:
        if token.type != "cell" and not html:  # An exercise with an error, which is reported.
            continue
        if token.type == "cell":
            cell = document.cells[token.meta["index"]]
            element, name = f"cell-{cell.id}", message("lesson.embed_cell", page.language, label=cell.label, id=cell.id)
        else:
            number = published_exercises(page.site)[page.language][token.content].data["number"]
            element, name = f"exercise-{token.content}", message("lesson.embed_exercise", page.language, id=number)
        items[element] = html
        if token.type != "cell" or cell.options.get("include") is not False:
            names[element] = name
    if items:
        page.site.add_page(
            page.language,
            f"embed/{page.path}",
            "embed.html",
            title=document.title,
            scripts=["embed", *{"exercises"} & set(page.scripts)],
            items=items,
            lesson=page.path,
        )
    return names
