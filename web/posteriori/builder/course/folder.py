"""A course folder: course.toml, and the lessons, pages and data that it names. docs/courses.md gives the format."""

from dataclasses import dataclass
from pathlib import Path

from posteriori.builder.course.data_files import DataFile, course_data, data_places
from posteriori.builder.course.files import bibtex_files, files_in, find_path, read_text
from posteriori.builder.course.parts import Part, read_parts
from posteriori.builder.course.settings import Settings
from posteriori.builder.course.shelves import BUILT_IN, Shelf, is_document, is_draft, listed, slug_of
from posteriori.builder.support.errors import BuildError, Finding, say, suggestion
from posteriori.text_files import decoded

__all__ = ["BUILT_IN", "TAKEN_ADDRESSES", "Course", "load_course", "slug_of"]

DEFAULT_HOME = Path(__file__).parents[1] / "templates/home.md"
TAKEN_ADDRESSES = ("assignment", "embed", "exercises", "lessons", "licences", "playground", "reference", "teacher")


@dataclass(frozen=True)
class Course:
    folder: Path
    titles: dict[str, str]
    languages: list[str]
    lessons: list[str]
    parts: list[Part]
    pages: list[str]
    sources: dict[tuple[str, str, str], Path]  # By kind, slug and language.
    data: list[DataFile]
    packages: list[str]  # Names in Pyodide's lock file, or `name==version` from PyPI.
    bibliography: list[Path]
    is_built_in: bool
    takes_builtin_exercises: bool
    input_places: list[Path]  # The folders whose every file goes into a build.
    notes: list[Finding]

    def source(self, kind: str, slug: str, language: str) -> Path:
        """The file of a lesson (`kind` "lessons") or of another page ("pages")."""
        if (kind, slug, language) not in self.sources:
            raise BuildError(say("course.not_in_course", name=slug) + suggestion(slug, self.lessons))
        return self.sources[kind, slug, language]

    def part_of(self, slug: str) -> Part:
        return next(part for part in self.parts if slug in part.lessons)

    def addresses(self) -> dict[str, tuple[str, str]]:
        """The kind and slug of every written page, by its address under a language."""
        lessons = {f"lessons/{slug}/": ("lessons", slug) for slug in self.lessons}
        return {"": ("pages", "index")} | lessons | {f"{slug}/": ("pages", slug) for slug in self.pages}

    def exercise_folders(self) -> list[Path]:
        return [BUILT_IN / "exercises"] * self.takes_builtin_exercises + [self.folder / "exercises"]

    def borrows(self, path: Path) -> bool:
        return not self.is_built_in and path.is_relative_to(BUILT_IN)


def load_course(folder: Path, with_drafts: bool = False) -> Course:
    settings = Settings(folder)
    languages, titles = settings.languages(), settings.titles()
    shelves = {kind: Shelf(folder, kind) for kind in ("lessons", "pages")}
    notes: list[Finding] = []
    found = {kind: listed(settings, shelf, notes) for kind, shelf in shelves.items()}
    lessons, pages = found["lessons"], found["pages"]
    pages.setdefault("index", {language: _home(shelves["pages"], language) for language in languages})
    used = {path for files in (*lessons.values(), *pages.values()) for path in files.values()}
    notes += [note for shelf in shelves.values() for note in shelf.left_out(languages, used)]
    if drafts := set(filter(is_draft, used)):
        notes += [Finding("note", str(path), say("course.draft")) for path in sorted(drafts)]
    if drafts and not with_drafts:
        # Every page links to itself in the other language, so a draft in one holds back both.
        lessons, pages = (
            {slug: it for slug, it in each.items() if drafts.isdisjoint(it.values())} for each in found.values()
        )
        pages.setdefault("index", dict.fromkeys(languages, DEFAULT_HOME))
        if not lessons:
            raise settings.error("lessons", "only_drafts")
    for slug, files in pages.items():
        if slug in TAKEN_ADDRESSES:
            raise settings.error("pages", "address_taken", path=files[languages[0]], slug=slug)
    sources = {
        (kind, slug, language): files[language]
        for language in languages
        for kind, each in (("lessons", lessons), ("pages", pages))
        for slug, files in each.items()
    }

    is_built_in = folder.resolve() == BUILT_IN.resolve()
    borrowed = [path for path in sources.values() if path.is_relative_to(BUILT_IN) and not is_built_in]
    takes_exercises = settings.switch("builtin_exercises", bool(borrowed)) and not is_built_in
    borrowed += sorted(BUILT_IN.glob("exercises/*.py")) if takes_exercises else []
    # Besides lessons: what they include, helper modules and exercises.
    pieces = [path for path in files_in(folder) if path.suffix in (".py", ".qmd", ".md")]
    own_code = "\n".join(decoded(path.read_bytes()) or "" for path in {*sources.values(), *pieces} - set(borrowed))
    borrowed_code = "\n".join(map(read_text, borrowed))
    parts, notes_on_parts = read_parts(settings, list(lessons))
    return Course(
        folder=folder,
        titles=titles,
        languages=languages,
        lessons=list(lessons),
        parts=parts,
        pages=[slug for slug in pages if slug != "index"],
        sources=sources,
        data=course_data(settings, own_code, Settings(BUILT_IN), borrowed_code),
        packages=settings.packages(),
        bibliography=_bibliography(settings),
        is_built_in=is_built_in,
        takes_builtin_exercises=takes_exercises,
        input_places=[*(shelf.top for shelf in shelves.values()), folder / "exercises", *data_places(settings)],
        notes=notes + notes_on_parts,
    )


def _home(pages: Shelf, language: str) -> Path:
    at_the_top = [path for path in sorted(pages.folder.glob("*.*")) if is_document(Path(path.name))]
    homes = [*pages.files("index", language), *(path for path in at_the_top if slug_of(path.name) == "index")]
    return next(iter(homes), DEFAULT_HOME)


def _bibliography(settings: Settings) -> list[Path]:
    folder = settings.path.parent
    paths = {name: find_path(folder, name) for name in settings.names("bibliography")}
    for name, path in paths.items():
        if not (path and path.is_file()):
            raise settings.error("bibliography", "no_such_file", name=name, hint="")
    return list(filter(None, paths.values())) or bibtex_files(folder)
