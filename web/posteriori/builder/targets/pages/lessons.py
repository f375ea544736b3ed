"""The pages that a course writes in Markdown: its home page, its lessons and any others, and their embeds."""

from collections.abc import Collection

from posteriori.builder.document.parsing import Document
from posteriori.builder.render.cells.interpreter import Interpreter
from posteriori.builder.render.document_html import DocumentHtml, Page
from posteriori.builder.render.site import MenuItem, Site
from posteriori.builder.support.errors import BuildError
from posteriori.builder.support.messages import message
from posteriori.builder.targets.embeds import add_embed_page
from posteriori.builder.targets.notebooks import add_notebook
from posteriori.builder.targets.pages.scorm import add_packaged_lesson


def menu(site: Site, language: str) -> list[MenuItem]:
    others = [MenuItem(40, f"{slug}/", site.document("pages", slug, language).title) for slug in site.course.pages]
    return [MenuItem(10, "", message("site.lessons", language)), *others]


def write(site: Site, language: str, only: Collection[str] | None = None) -> None:
    """`only` has addresses under the language."""
    documents = write_despite_errors(site, language, only)
    if errors := [str(each) for document in documents for each in document.findings if each.level == "error"]:
        raise BuildError("\n".join(errors))


def write_despite_errors(site: Site, language: str, only: Collection[str] | None = None) -> list[Document]:
    documents = {path: site.document(*name, language) for path, name in site.course.addresses().items()}
    documents[""].front_matter.setdefault("title", site.course.titles[language])
    lessons = [(path, document) for path, document in documents.items() if path.startswith("lessons/")]
    order = {path: at for at, (path, _) in enumerate(lessons)}

    def add(path: str, document: Document) -> None:
        page = Page(site, language, path)
        html = DocumentHtml(document, page)
        body = html.body()
        at = order.get(path)
        embeds = add_embed_page(document, page) if at is not None else {}
        if at is not None:
            add_notebook(document, html.blocks, page)
        try:
            site.add_page(
                language,
                path,
                "document.html",
                title=document.title,
                scripts=page.scripts + ["embed-snippet"] * bool(embeds),
                document=document,
                body=body,
                embeds=embeds,
                previous=lessons[at - 1] if at else None,
                next=lessons[at + 1] if at is not None and at + 1 < len(lessons) else None,
            )
            if at is not None and "exercises" in page.scripts:
                add_packaged_lesson(document, page, body)
        except BuildError as problem:  # Maths in a title.
            if not any(each.text == str(problem) for each in document.findings):
                document.report("error", 1, str(problem))

    for path in documents if only is None else only:
        Interpreter.stop_if_abandoned()
        add(path, documents[path])
    return list(documents.values())
