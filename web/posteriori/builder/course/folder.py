"""A course folder: course.toml, and the lessons, pages and data that it names. docs/courses.md gives the format."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from posteriori.builder.course.data_files import DataFile, course_data
from posteriori.builder.course.files import LESSON_SUFFIXES, bibtex_files, find_path, is_clutter, read_text, slugify
from posteriori.builder.course.settings import Settings, language_named
from posteriori.builder.support.errors import BuildError, Finding, say, suggestion

BUILT_IN = Path(__file__).parents[2] / "course"
DEFAULT_HOME = Path(__file__).parents[1] / "templates/home.md"
BORROWED = "builtin:"
TAKEN_ADDRESSES = ("assignment", "embed", "exercises", "lessons", "licences", "playground", "reference", "teacher")


@dataclass(frozen=True)
class Course:
    folder: Path
    titles: dict[str, str]
    languages: list[str]
    lessons: list[str]
    pages: list[str]
    sources: dict[tuple[str, str, str], Path]  # By kind, slug and language.
    data: list[DataFile]
    packages: list[str]  # Names in Pyodide's lock file, or `name==version` from PyPI.
    bibliography: list[Path]
    takes_builtin_exercises: bool
    notes: list[Finding]

    def source(self, kind: str, slug: str, language: str) -> Path:
        """The file of a lesson (`kind` "lessons") or of another page ("pages")."""
        if (kind, slug, language) not in self.sources:
            raise BuildError(say("course.not_in_course", name=slug) + suggestion(slug, self.lessons))
        return self.sources[kind, slug, language]

    def addresses(self) -> dict[str, tuple[str, str]]:
        """The kind and slug of every written page, by its address under a language."""
        lessons = {f"lessons/{slug}/": ("lessons", slug) for slug in self.lessons}
        return {"": ("pages", "index")} | lessons | {f"{slug}/": ("pages", slug) for slug in self.pages}

    def exercise_folders(self) -> list[Path]:
        return [BUILT_IN / "exercises"] * self.takes_builtin_exercises + [self.folder / "exercises"]

    def borrows(self, path: Path) -> bool:
        return path.is_relative_to(BUILT_IN) and self.folder.resolve() != BUILT_IN.resolve()


def load_course(folder: Path) -> Course:
    settings = Settings(folder)
    languages, titles = settings.languages(), settings.titles()
    sources: dict[tuple[str, str, str], Path] = {}
    for language in languages:
        lessons, pages = _listed(settings, "lessons", language), _listed(settings, "pages", language)
        homes = [*_shelf(folder, "pages", language).get("index", []), *_documents_in(folder).get("index", [])]
        pages.setdefault("index", next(iter(homes), DEFAULT_HOME))
        for kind, found in ("lessons", lessons), ("pages", pages):
            sources |= {(kind, slug, language): path for slug, path in found.items()}
    for slug in pages:
        if slug in TAKEN_ADDRESSES:
            raise settings.error("pages", "address_taken", path=pages[slug], slug=slug)

    is_built_in = folder.resolve() == BUILT_IN.resolve()
    borrowed = [path for path in sources.values() if path.is_relative_to(BUILT_IN) and not is_built_in]
    takes_exercises = settings.switch("builtin_exercises", bool(borrowed)) and not is_built_in
    borrowed += sorted(BUILT_IN.glob("exercises/*.py")) if takes_exercises else []
    own_code = "\n".join(read_text(path) for path in set(sources.values()) - set(borrowed))
    borrowed_code = "\n".join(map(read_text, borrowed))
    return Course(
        folder=folder,
        titles=titles,
        languages=languages,
        lessons=list(lessons),
        pages=[slug for slug in pages if slug != "index"],
        sources=sources,
        data=course_data(settings, own_code, Settings(BUILT_IN), borrowed_code),
        packages=settings.packages(),
        bibliography=_bibliography(settings),
        takes_builtin_exercises=takes_exercises,
        notes=_left_out(folder, languages, set(sources.values())),
    )


def slug_of(name: str) -> str:
    """The address that a lesson's file gets. Quarto's `week1/index.qmd` is named by its folder."""
    path = PurePosixPath(name.replace("\\", "/"))
    stem = path.stem if path.suffix.lower() in (*LESSON_SUFFIXES, ".html") else path.name
    is_folders_page = stem == "index" and path.parent.name != "pages" and not language_named(path.parent.name)
    return slugify(path.parent.name if is_folders_page else "") or slugify(stem)


def _listed(settings: Settings, kind: str, language: str) -> dict[str, Path]:
    folder = settings.path.parent
    names = settings.names(kind)
    if kind not in settings.values:
        slugs = {slug for each in settings.languages() for slug in _shelf(folder, kind, each)}
        names = sorted(slugs, key=lambda slug: (re.sub(r"\d+", lambda digits: digits[0].zfill(12), slug), slug))
        if not names and kind == "lessons":
            raise settings.error(kind, "no_lessons", folder=folder / kind)
    found: dict[str, Path] = {}
    for name in names:
        slug = slug_of(name.removeprefix(BORROWED))
        if slug in found:
            raise settings.error(kind, "listed_twice", slug=slug)
        found[slug] = _source(settings, kind, name, language)
        if not slug:
            raise settings.error(kind, "no_address", path=found[slug])
    return found


def _source(settings: Settings, kind: str, name: str, language: str) -> Path:
    folder = BUILT_IN if name.startswith(BORROWED) else settings.path.parent
    plain = name.removeprefix(BORROWED).strip()
    if plain.lower().endswith(LESSON_SUFFIXES):
        for place in f"{kind}/{language}/{plain}", f"{kind}/{plain}", plain:
            if path := find_path(folder, place):
                return path
    shelf = _shelf(folder, kind, language)
    paths = shelf.get(slug_of(plain), [])
    if len(paths) > 1:
        raise settings.error(kind, "same_name", first=paths[0], second=paths[1])
    if paths:
        return paths[0]
    if folder == BUILT_IN and plain != name:
        raise settings.error(kind, "no_built_in", name=plain, known=", ".join(shelf))
    hint = suggestion(plain, shelf) or suggestion(BORROWED + plain, [BORROWED + plain] * _is_built_in(kind, plain))
    where = folder / kind / language if len(settings.languages()) > 1 else folder / kind
    raise settings.error(kind, "no_file", name=plain, folder=where, hint=hint)


def _is_built_in(kind: str, slug: str) -> bool:
    return slug in _shelf(BUILT_IN, kind, "en")


def _shelf(folder: Path, kind: str, language: str) -> dict[str, list[Path]]:
    """The files of a kind, by slug. A language's own come before those that serve every language."""
    top = find_path(folder, kind) or folder / kind
    shelf = _documents_in(top)
    for inner in sorted(top.glob("*")):
        if language_named(inner.name) == language:
            shelf |= _documents_in(inner)
    return shelf


def _documents_in(folder: Path) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for path in sorted(folder.glob("*")):
        is_aside = path.name.startswith("_") or is_clutter(path.name) or path.stem.lower() == "readme"
        if path.suffix.lower() in LESSON_SUFFIXES and path.is_file() and not is_aside:
            found.setdefault(slug_of(path.name), []).append(path)
    return found


def _bibliography(settings: Settings) -> list[Path]:
    folder = settings.path.parent
    paths = {name: find_path(folder, name) for name in settings.names("bibliography")}
    for name, path in paths.items():
        if not (path and path.is_file()):
            raise settings.error("bibliography", "no_such_file", name=name, hint="")
    return list(filter(None, paths.values())) or bibtex_files(folder)


def _left_out(folder: Path, languages: list[str], used: set[Path]) -> list[Finding]:
    shelves = [_shelf(folder, "lessons", language) for language in languages]
    unused = {path for shelf in shelves for paths in shelf.values() for path in paths} - used
    return [Finding("note", str(path), say("course.left_out")) for path in sorted(unused)]
