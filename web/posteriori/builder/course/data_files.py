"""The files that a course puts beside students' code: its own, or taken from their makers' packages."""

import functools
import re
import tarfile
import unicodedata
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from posteriori.builder.course.files import files_in, find_path
from posteriori.builder.course.settings import PINNED, Settings
from posteriori.builder.support.cache import cached_file, cached_folder, digest
from posteriori.builder.support.errors import suggestion
from posteriori.builder.toolchain.node import npm
from posteriori.builder.toolchain.runtime.wheels import pypi_wheel
from posteriori.kernel.assistance.portable import named_files
from pycore.tables.reading.source import MOST_BYTES, MOST_MEGABYTES

PINS = {"pypi": PINNED, "npm": re.compile(r"(@[\w.-]+/)?\w[\w.-]*@\d[\w.-]*")}


@dataclass(frozen=True)
class DataFile:
    name: str
    content: bytes
    credit: str = ""

    @functools.cached_property
    def version(self) -> str:
        return digest(self.content)


def course_data(settings: Settings, own_code: str, built_in: Settings, borrowed_code: str) -> list[DataFile]:
    """The course's own files, and those of the built-in course that `borrowed_code` needs."""
    files = _listed(settings, own_code)
    if borrowed_code:
        files += files_needed(_listed(built_in, borrowed_code), borrowed_code)
    by_name: dict[str, DataFile] = {}
    for file in files:
        if by_name.setdefault(file.name, file).content != file.content:
            raise settings.error("data", "data_clash", name=file.name)
    return list(by_name.values())


def files_needed(files: list[DataFile], code: str) -> list[DataFile]:
    """The files that `code` names or imports, and those that they need in turn."""
    names = named_files(code, [file.name for file in files])
    named = [file for file in files if file.name in names]
    modules = "\n".join(file.content.decode(errors="replace") for file in named if file.name.endswith(".py"))
    return named + (files_needed([file for file in files if file not in named], modules) if modules else [])


def data_places(settings: Settings) -> list[Path]:
    """The course's own files and folders of data, and `data/` where making it would add to them."""
    folder = settings.path.parent
    names = [fields["path"] for fields in _entries(settings) if not PINS.keys() & fields]
    return [find_path(folder, name) or folder / name for name in (names if "data" in settings.values else ["data"])]


def _listed(settings: Settings, code: str) -> list[DataFile]:
    files = []
    for fields in _entries(settings):
        files += [_from_package(settings, fields)] if PINS.keys() & fields else _own(settings, fields, code)
    return files


def _entries(settings: Settings) -> Iterator[dict[str, str]]:
    has_default = "data" not in settings.values and find_path(settings.path.parent, "data")
    for entry in ["data"] if has_default else settings.entries("data"):
        fields = {"path": entry} if isinstance(entry, str) else entry
        is_table = isinstance(fields, dict) and all(isinstance(value, str) for value in fields.values())
        if not (is_table and fields.get("path") and set(fields) <= {"path", "credit", *PINS}):
            raise settings.misshapen("data")
        yield fields


def _own(settings: Settings, fields: dict[str, str], code: str) -> list[DataFile]:
    folder = settings.path.parent
    path = find_path(folder, fields["path"])
    if path is None:
        hint = suggestion(fields["path"], [*(it.name for it in folder.glob("*")), *_names_in(folder, "data/*")])
        raise settings.error("data", "no_such_file", name=fields["path"], hint=hint)
    if folder.resolve().is_relative_to(path.resolve()):
        raise settings.error("data", "whole_folder")
    start = PurePosixPath(fields["path"].replace("\\", "/"))
    found = {file.relative_to(path).as_posix(): file for file in files_in(path) if file.is_file()}
    files = []
    for name, file in (found if path.is_dir() else {path.name: path}).items():
        if file.stat().st_size > MOST_BYTES:
            raise settings.error("data", "data_too_large", path=file, limit=MOST_MEGABYTES)
        files.append(DataFile(unicodedata.normalize("NFC", name), file.read_bytes(), fields.get("credit", "")))
        # A lesson written for a desktop opens "data/coins.csv".
        longer = start / files[-1].name if path.is_dir() else start
        if not longer.is_absolute() and ".." not in longer.parts and str(longer) in code:
            files.append(replace(files[-1], name=str(longer)))
    return files


def _names_in(folder: Path, pattern: str) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in folder.glob(pattern)]


def _from_package(settings: Settings, fields: dict[str, str]) -> DataFile:
    registry, path = "pypi" if "pypi" in fields else "npm", fields["path"]
    if not PINS[registry].fullmatch(fields[registry]):
        raise settings.error("data", "not_pinned", name=fields[registry])
    extract = functools.partial(_from_pypi if registry == "pypi" else _from_npm, fields[registry], path)
    try:
        content = cached_file("data", digest(registry, fields[registry], path), extract).read_bytes()
    except KeyError:
        raise settings.error("data", "not_in_package", name=path, package=fields[registry]) from None
    return DataFile(PurePosixPath(path).name, content, fields.get("credit", ""))


def _from_pypi(package: str, path: str) -> bytes:
    with zipfile.ZipFile(pypi_wheel(package)) as wheel:
        return wheel.read(path)


def _from_npm(package: str, path: str) -> bytes:
    folder = cached_folder("npm-data", digest(package), lambda folder: npm("pack", package, folder=folder))
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        member = archive.extractfile(f"package/{path}")
        if member is None:
            raise KeyError(path)
        return member.read()
