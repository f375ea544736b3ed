"""The reference: every public name of pycore, with an example to run."""

from markupsafe import Markup

from posteriori.builder.document.markdown import read_ahead
from posteriori.builder.document.parsing import Cell
from posteriori.builder.render.document_html import cell_html
from posteriori.builder.render.site import MenuItem, Site
from posteriori.builder.support.messages import message
from posteriori.builder.toolchain.reference.entries import Entry, entries_by_topic
from posteriori.builder.toolchain.reference.translations import translated, translated_example


def menu(site: Site, language: str) -> list[MenuItem]:
    return [MenuItem(50, "reference/", message("reference/reference.title", language))]


def write(site: Site, language: str) -> None:
    def paragraphs(entry: Entry) -> list[str]:
        if entry.is_shared:
            return [message(f"reference/shared.{entry.key}_about", language)]
        return (translated(entry, language) or entry.text).split("\n\n")

    def example(entry: Entry) -> Markup:
        return cell_html(Cell(entry.key, entry.key, translated_example(entry, language)), language, [])

    topics = entries_by_topic()
    by_key = {entry.key: entry for entries in topics.values() for entry in entries}
    read_ahead(
        phrases=[text for entry in by_key.values() for each in [entry, *entry.members] for text in paragraphs(each)]
    )
    site.add_page(
        language,
        "reference/",
        "reference.html",
        title=message("reference/reference.title", language),
        scripts=["reference"],
        topics=topics,
        by_key=by_key,
        paragraphs=paragraphs,
        example=example,
    )
