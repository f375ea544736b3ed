from posteriori.builder.document import Cell
from posteriori.builder.document_html import cell_html
from posteriori.builder.messages import message
from posteriori.builder.site import MenuItem, Site


def menu(site: Site, language: str) -> list[MenuItem]:
    return [MenuItem(20, "playground/", message("playground.menu", language))]


def write(site: Site, language: str) -> None:
    cell = Cell("playground", "", message("playground.first_script", language))
    site.add_page(
        language,
        "playground/",
        "playground.html",
        title=message("playground.menu", language),
        scripts=["playground"],
        cell=cell_html(cell, language, [], panes=True),
    )
