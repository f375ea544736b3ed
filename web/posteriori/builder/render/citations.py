"""Author-year citations from BibTeX files, and their reference list."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from posteriori.builder.course.files import bibtex_files, find_path, read_text
from posteriori.builder.course.folder import BUILT_IN, Course
from posteriori.builder.document.parsing import Document, as_list
from posteriori.builder.support.errors import Finding, say
from posteriori.builder.support.messages import message

KEY = r"(?<![\w@/])(-?)@(\w+(?:[:./+-]\w+)*)"
CITATION = re.compile(rf"\[[^\[\]]*?{KEY}[^\[\]]*\]|{KEY}(?: \[([^\[\]@]+)\])?")
CROSS_REFERENCE = ("fig-", "tbl-", "eq-", "thm-", "def-", "exm-", "exr-", "lst-")


@dataclass(frozen=True)
class Work:
    key: str
    surnames: list[str]
    authors: str
    fields: dict[str, str]

    @property
    def year(self) -> str:
        return self.fields.get("year") or self.fields.get("date", "")[:4]


class Citations:
    """One document's citations, in its language."""

    def __init__(self, course: Course, document: Document, language: str) -> None:
        self.course, self.document, self.language = course, document, language
        self.cited: dict[str, Work] = {}

    def html(self, found: re.Match[str], line: int) -> Markup:
        """What a match of CITATION becomes. With an unknown key, it stays as it is."""
        items = [self._item(part, line) for part in found[0][1:-1].split(";")] if found[2] else []
        if items and all(items):
            return Markup("({})").format(Markup("; ").join(filter(None, items)))
        if found[4] and (section := self._section(found[4])):
            return found[3] + section + (f" [{found[5]}]" if found[5] else "")
        if found[4] and (work := self._cite(found[4], line)):
            year = self._year(work) + (f", {found[5]}" if found[5] else "")
            return self._link(work, year if found[3] else f"{self._names(work)} ({year})")
        return escape(found[0])

    def references(self) -> list[tuple[Work, str]]:
        """The works cited, in order, each with its year."""
        works = sorted(self.cited.values(), key=lambda work: (work.authors.casefold(), self._year(work)))
        return [(work, self._year(work)) for work in works]

    def _item(self, text: str, line: int) -> Markup | None:
        if not (found := re.search(KEY, text)):
            return escape(text.strip())
        body = self._section(found[2])
        if not body and (work := self._cite(found[2], line)):
            body = self._link(work, self._year(work) if found[1] else f"{self._names(work)}, {self._year(work)}")
        return body and text[: found.start()].lstrip() + body + text[found.end() :].rstrip()

    def _section(self, key: str) -> Markup | None:
        heading = next((each for each in self.document.headings if each.id == key and key.startswith("sec-")), None)
        if heading is None:
            return None
        name = message("lesson.section", self.language, number=heading.number) if heading.number else heading.text
        return Markup('<a href="#{}">{}</a>').format(key, name)

    def _cite(self, key: str, line: int) -> Work | None:
        if key.startswith(CROSS_REFERENCE):
            self.document.report("note", line, say("lesson.cross_reference"))
        elif key.lower() not in self._works:
            self.document.report("note", line, say("lesson.unknown_key", key=key))
        else:
            return self.cited.setdefault(key.lower(), self._works[key.lower()])
        return None

    def _link(self, work: Work, text: str) -> Markup:
        return Markup('<a class="citation" href="#ref-{}">{}</a>').format(work.key, text)

    def _names(self, work: Work) -> str:
        if len(work.surnames) == 2:
            return message("lesson.two_authors", self.language, first=work.surnames[0], second=work.surnames[1])
        return work.surnames[0] + (" et al." if len(work.surnames) > 2 else "")

    def _year(self, work: Work) -> str:
        """With a letter, where the lesson cites two works that would read alike."""
        alike = [
            other.key
            for other in self._works.values()
            if other.year == work.year
            and self._names(other) == self._names(work)
            and re.search(rf"(?i)@{re.escape(other.key)}\b", self.document.text)
        ]
        letter = chr(ord("a") + alike.index(work.key)) if len(alike) > 1 else ""
        return (work.year or message("lesson.no_date", self.language)) + letter

    @functools.cached_property
    def _works(self) -> dict[str, Work]:
        document, folder = self.document, self.document.path.parent
        paths = bibtex_files(BUILT_IN) if self.course.borrows(document.path) else list(self.course.bibliography)
        paths += bibtex_files(folder)
        for name in map(str, as_list(document.setting("bibliography", None))):
            path = find_path(folder, name) or find_path(self.course.folder, name)
            if path and path.suffix.lower() == ".bib":
                paths.append(path)
            else:
                document.report("note", 1, say("lesson.no_bibliography", name=name))
        return {key: work for path in dict.fromkeys(paths) for key, work in _read_bibtex(path, document).items()}


def _read_bibtex(path: Path, document: Document) -> dict[str, Work]:
    # Imported here: it takes a tenth of a second, and most courses cite nothing.
    from pybtex.database import parse_string
    from pybtex.exceptions import PybtexError

    try:
        # BibTeX has no comments, but people write them.
        entries = parse_string(re.sub(r"(?m)^[ \t]*%.*", "", read_text(path)), "bibtex").entries
    except PybtexError as problem:
        place = f"{path}:{getattr(problem, 'lineno', None) or 1}"
        document.findings.append(Finding("error", place, say("lesson.not_bibtex", problem=problem)))
        return {}
    return {key.lower(): _work(key, entry) for key, entry in entries.items()}


def _work(key: str, entry: Any) -> Work:
    fields = {
        name.lower(): text if name.lower() in ("url", "doi") else _plain(text) for name, text in entry.fields.items()
    }
    people = entry.persons.get("author") or entry.persons.get("editor") or []
    surnames = [_plain(" ".join(person.prelast_names + person.last_names)) for person in people]
    initials = [" ".join(f"{_plain(name)[:1]}." for name in each.first_names + each.middle_names) for each in people]
    authors = [
        ", ".join(filter(None, pair)).replace("others", "et al.") for pair in zip(surnames, initials, strict=True)
    ]
    title = fields.get("title", key)
    return Work(key, surnames + [""] * ("others" in surnames) or [title], "; ".join(authors) or title, fields)


def _plain(latex: str) -> str:
    import latexcodec  # noqa: F401

    text: str = re.sub(r"(?<!\\)%", r"\\%", latex).encode().decode("latex+utf8")
    return re.sub(r"\\(emph|text\w+)\s*|[{}]", "", text)
