"""Finds a course's lessons and pages, and gives each its address."""

import contextlib
import json
import re
from pathlib import Path, PurePosixPath

import yaml

from posteriori.builder.course.files import LESSON_SUFFIXES, files_in, find_path, read_text, slugify
from posteriori.builder.course.settings import Settings, language_named
from posteriori.builder.support.errors import BuildError, Finding, say, suggestion, with_numbers_in_order

BUILT_IN = Path(__file__).parents[2] / "course"
BORROWED = "builtin:"
# Looser than the parser's pattern, so that whatever that takes for front matter is seen here too.
FRONT_MATTER = re.compile(r"(?:\s|<!--.*?-->)*+---[ \t]*\r?\n(.*?)^(?:---|\.\.\.)\s*$", re.DOTALL | re.MULTILINE)

Files = dict[str, Path]  # A lesson's file for each language.


class Shelf:
    """All that is in `lessons/` or `pages/`, which is the `kind`."""

    def __init__(self, folder: Path, kind: str) -> None:
        self.folder, self.kind = folder, kind
        self.top = find_path(folder, kind) or folder / kind
        self._files: dict[tuple[str, str | None], list[Path]] = {}  # By name and language.
        for path in files_in(self.top):
            inner = path.relative_to(self.top)
            if is_document(inner):
                language = next(filter(None, map(language_named, inner.parent.parts)), None)
                self._files.setdefault((_name_of(inner.as_posix()), language), []).append(path)

    def names(self, languages: list[str]) -> list[str]:
        """Such as "intro" and "week-1/priors", with 2 before 10."""
        names = {name for name, language in self._files if language in (None, *languages)}
        return sorted(names, key=lambda name: (with_numbers_in_order(name).split("/"), name))

    def files(self, name: str, language: str) -> list[Path]:
        """A language's own come before those that serve every language."""
        return self._files.get((name, language)) or self._files.get((name, None), [])

    def left_out(self, languages: list[str], used: set[Path]) -> list[Finding]:
        shown = {path for name in self.names(languages) for each in languages for path in self.files(name, each)}
        notes = [Finding("note", str(path), say("course.left_out", kind=self.kind)) for path in sorted(shown - used)]
        others = {language: paths[0].parent for (_, language), paths in self._files.items() if language}
        return notes + [
            Finding("note", str(folder), say("course.other_language", language=language))
            for language, folder in others.items()
            if language not in languages
        ]


def listed(settings: Settings, shelf: Shelf, notes: list[Finding]) -> dict[str, Files]:
    """By slug, in the course's order. Where two folders have the same name, the later one's gains its folder."""
    kind, languages = shelf.kind, settings.languages()
    entries = settings.names(kind) if kind in settings.values else shelf.names(languages)
    if not entries and kind == "lessons" and kind not in settings.values:
        raise settings.error(kind, "no_lessons", folder=shelf.top)
    built_in = Shelf(BUILT_IN, kind)
    files = [{each: _source(settings, shelf, built_in, entry, each) for each in languages} for entry in entries]
    names = [_name_of(entry.removeprefix(BORROWED)).removeprefix(f"{kind}/") for entry in entries]
    taken: dict[str, int] = {}
    for at in sorted(range(len(entries)), key=lambda at: "/" in names[at]):
        slug, path = slug_of(entries[at].removeprefix(BORROWED)), files[at][languages[0]]
        if not slug:
            raise settings.error(kind, "no_address", path=path)
        if slug in taken and not (first := files[taken[slug]][languages[0]]).samefile(path):
            slug = slugify(names[at])
            notes.append(Finding("note", str(path), say("course.name_in_use", first=first, slug=slug)))
        if taken.setdefault(slug, at) != at:
            raise settings.error(kind, "listed_twice", slug=slug)
    return {slug: files[taken[slug]] for slug in sorted(taken, key=taken.__getitem__)}


def slug_of(name: str) -> str:
    """The address that a lesson's file gets. Quarto's `week1/index.qmd` is named by its folder."""
    path = PurePosixPath(name.replace("\\", "/"))
    stem = path.stem if path.suffix.lower() in (*LESSON_SUFFIXES, ".html") else path.name
    is_folders_page = stem == "index" and path.parent.name != "pages" and not language_named(path.parent.name)
    return slugify(path.parent.name if is_folders_page else "") or slugify(stem)


def is_document(inner: Path) -> bool:
    """As in Quarto, a file or folder whose name starts with `_` is set aside."""
    is_aside = any(part.startswith("_") for part in inner.parts) or inner.stem.lower() == "readme"
    return inner.suffix.lower() in LESSON_SUFFIXES and not is_aside


def is_draft(path: Path) -> bool:
    """A file that cannot be read is no draft: parsing it is what reports that."""
    with contextlib.suppress(BuildError, ValueError, LookupError, TypeError, AttributeError, yaml.YAMLError):
        text = read_text(path)
        if path.suffix.lower() == ".ipynb" and "draft" in text.lower():
            text = next(filter(str.strip, ("".join(cell["source"]) for cell in json.loads(text)["cells"])), "")
        if (found := FRONT_MATTER.match(text)) and "draft" in found[1].lower():
            return _says_draft(yaml.load(found[1].expandtabs(2), yaml.BaseLoader))
    return False


def _says_draft(settings: object) -> bool:
    """Like any other setting, it may have capitals, or stand under `execute:` or `format: html:`."""
    return isinstance(settings, dict) and any(
        str(value).lower() not in ("", "false", "no", "off", "não") if name.lower() == "draft" else _says_draft(value)
        for name, value in settings.items()
        if name != "params"
    )


def _name_of(path: str) -> str:
    """A path from the shelf's top, as slugs, without its language's folder."""
    *folders, file = path.replace("\\", "/").split("/")
    parts = [*(slugify(each) for each in folders if not language_named(each)), slug_of(file)]
    return "/".join(parts[:-1] if parts[-1] == "index" and parts[:-1] not in ([], ["pages"]) else parts)


def _source(settings: Settings, own: Shelf, built_in: Shelf, entry: str, language: str) -> Path:
    shelf = built_in if entry.startswith(BORROWED) else own
    kind, plain = shelf.kind, entry.removeprefix(BORROWED).strip()
    if plain.lower().endswith(LESSON_SUFFIXES):
        for place in f"{kind}/{language}/{plain}", f"{kind}/{plain}", plain:
            if path := find_path(shelf.folder, place):
                return path
    name, known = _name_of(plain).removeprefix(f"{kind}/"), shelf.names([language])
    in_folders = [path for each in known if each.endswith(f"/{name}") for path in shelf.files(each, language)]
    paths = shelf.files(name, language) or in_folders
    if len(paths) > 1:
        problem = "several_folders" if paths is in_folders else "same_name"
        raise settings.error(kind, problem, name=plain, first=paths[0], second=paths[1])
    if paths:
        return paths[0]
    if shelf is built_in:
        raise settings.error(kind, "no_built_in", name=plain, known=", ".join(known))
    borrowed = [BORROWED + plain] if built_in.files(plain, "en") else []
    hint = suggestion(plain, known) or suggestion(BORROWED + plain, borrowed)
    where = shelf.top / language if len(settings.languages()) > 1 else shelf.top
    raise settings.error(kind, "no_file", name=plain, folder=where, hint=hint)
