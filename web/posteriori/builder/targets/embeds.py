"""The page that shows one of a lesson's cells or exercises in another site's iframe."""

from posteriori.builder.document.parsing import Document
from posteriori.builder.render.document_html import Page
from posteriori.builder.render.exercise_pages import published_exercises
from posteriori.builder.support.messages import message


def add_embed_page(document: Document, page: Page) -> dict[str, str]:
    """Returns the name of all that can be embedded, by its element's id. One page serves them all."""
    names, items = {}, {}
    for shown, html in page.embeddable:
        if isinstance(shown, str):
            number = published_exercises(page.site)[page.language][shown].data["number"]
            element, name = f"exercise-{shown}", message("lesson.embed_exercise", page.language, id=number)
        else:
            element = f"cell-{shown.id}"
            name = message("lesson.embed_cell", page.language, label=shown.label, id=shown.id)
        items[element] = html
        if isinstance(shown, str) or shown.options.get("include") is not False:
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
