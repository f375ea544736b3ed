"""The pages that a course writes in Markdown: its home page, its lessons and any others."""

import os
from concurrent.futures import ThreadPoolExecutor

from posteriori.builder.document import Document
from posteriori.builder.document_html import Page, document_html
from posteriori.builder.messages import message
from posteriori.builder.site import MenuItem, Site


def menu(site: Site, language: str) -> list[MenuItem]:
    others = [MenuItem(40, f"{slug}/", site.document("pages", slug, language).title) for slug in site.course.pages]
    return [MenuItem(10, "", message("site.lessons", language)), *others]


def write(site: Site, language: str) -> None:
    lessons = [(f"lessons/{slug}/", site.document("lessons", slug, language)) for slug in site.course.lessons]
    others = [(f"{slug}/", site.document("pages", slug, language)) for slug in site.course.pages]

    def add(entry: tuple[str, Document]) -> None:
        path, document = entry
        page = Page(site, language, path)
        body = document_html(document, page)
        at = lessons.index(entry) if entry in lessons else None
        site.add_page(
            language,
            path,
            "document.html",
            title=document.title,
            scripts=page.scripts,
            document=document,
            body=body,
            previous=lessons[at - 1] if at else None,
            next=lessons[at + 1] if at is not None and at + 1 < len(lessons) else None,
        )

    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        list(pool.map(add, [("", site.document("pages", "index", language)), *lessons, *others]))
