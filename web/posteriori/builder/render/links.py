"""Where a lesson's links and images lead: to another page, or to a file that is copied into the site."""

import os
import posixpath
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from posteriori.builder.course.files import LESSON_SUFFIXES, find_path, is_clutter, slugify
from posteriori.builder.course.folder import BUILT_IN, slug_of
from posteriori.builder.document.parsing import Document
from posteriori.builder.render.site import Site, root_from
from posteriori.builder.support.errors import say

# One letter before a colon is a Windows drive, not a scheme.
ELSEWHERE = re.compile(r"(?i)[a-z][a-z0-9+.-]+:|//")
SHOWN_BY_BROWSERS = (".pdf", ".html", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


@dataclass
class Links:
    site: Site
    document: Document
    language: str
    address: str  # Of the page, under its language.

    def link(self, href: str, line: int) -> dict[str, str] | None:
        """The attributes of the `<a>`, or None where only its text should show."""
        if ELSEWHERE.match(href):
            return {"href": href}
        written = unquote(href)
        name, _, fragment = written.partition("#")
        file = self._file(name)
        address = self._page_named(name, file)
        if address is None and file and file.suffix.lower() not in LESSON_SUFFIXES:
            url = self._published(file) + (f"#{fragment}" if fragment else "")
            return {"href": url} | ({} if file.suffix.lower() in SHOWN_BY_BROWSERS else {"download": file.name})
        if address is None:
            target = posixpath.normpath(posixpath.join("/", self.language, self.address, name.partition("?")[0]))
            if self._is_left_out_lesson(target):
                return None
            self.document.links.append((line, written, f"{target[1:]}#{fragment}"))
            return {"href": href}
        fragment = self._section(address, fragment)
        self.document.links.append((line, written, f"{self.language}/{address}#{fragment}"))
        page = f"{root_from(self.address)}{self.language}/{address}" if name else ""
        return {"href": page + (f"#{fragment}" if fragment else "")}

    def image(self, source: str, line: int) -> str | None:
        if source.startswith("data:image/"):
            return source
        if file := self._file(unquote(source)):
            return self._published(file)
        self.document.report("broken", line, say("lesson.no_image", name=unquote(source)))
        return None

    def _file(self, name: str) -> Path | None:
        """Only what is in the course's folder may be published."""
        course = BUILT_IN if self.site.course.borrows(self.document.path) else self.site.course.folder
        for start in self.document.path.parent, course:
            path = find_path(start, name.lstrip("/"))
            if path and path.is_file():
                # Not `resolve`: a symbolic link in the course is the author's own choice.
                inner = Path(os.path.relpath(path, course)).as_posix()
                return None if is_clutter(inner) else path
        return None

    def _published(self, file: Path) -> str:
        name = f"{slugify(file.stem) or 'file'}.{slugify(file.suffix) or 'txt'}"
        return root_from(self.address) + self.site.add_asset(name, file.read_bytes())

    def _page_named(self, name: str, file: Path | None) -> str | None:
        """The address of the page that is made from this file, or that Quarto would make from it."""
        if not name:
            return self.address
        course = self.site.course
        is_page = name.lower().endswith((*LESSON_SUFFIXES, ".html"))
        for address, (kind, slug) in course.addresses().items():
            sources = [course.source(kind, slug, language) for language in course.languages]
            if any(map(file.samefile, sources)) if file else is_page and slug == slug_of(name):
                return address
        return None

    def _section(self, address: str, fragment: str) -> str:
        """Pandoc and Jupyter keep the accents or capitals of a heading in its id."""
        headings = self.site.document(*self.site.course.addresses()[address], self.language).headings
        ids = {slugify(heading.text): heading.id for heading in headings}
        return fragment if fragment in ids.values() else ids.get(slugify(fragment), fragment)

    def _is_left_out_lesson(self, target: str) -> bool:
        """A built-in lesson may link to a lesson or page that this course does not take."""
        address = f"{target}/".removeprefix(f"/{self.language}/")
        kind = "lessons" if address.startswith("lessons/") else "pages"
        is_built_in = (BUILT_IN / kind / self.language / f"{posixpath.basename(target)}.qmd").exists()
        course = self.site.course
        return course.borrows(self.document.path) and is_built_in and address not in course.addresses()


def report_broken_links(site: Site, document: Document) -> None:
    """To be called once every page is in `site.files`."""
    for line, written, target in document.links:
        path, _, fragment = target.partition("#")
        page = site.files.get(path) or site.files.get(posixpath.join(path, "index.html"))
        if page is None:
            document.report("broken", line, say("lesson.no_target", link=written))
        # A fragment with "=" is data for the page, such as shared code.
        elif fragment and "=" not in fragment and isinstance(page, bytes) and f'id="{fragment}"'.encode() not in page:
            document.report("broken", line, say("lesson.no_section", link=written))
