"""The files that a course puts beside students' code: its own, or taken from their makers' packages."""

import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from posteriori.builder.cache import cached_folder, digest, files_under
from posteriori.builder.errors import BuildError
from posteriori.builder.node import npm
from posteriori.builder.runtime.wheels import pypi_wheel


@dataclass(frozen=True)
class DataFile:
    name: str
    content: bytes
    credit: str = ""


def read_data_files(entry: str | dict[str, str], folder: Path) -> list[DataFile]:
    """`entry` is a file or folder of the course, or a table: `path`, `credit`, and a pinned `pypi` or `npm` package."""
    fields = {"path": entry} if isinstance(entry, str) else entry
    path = fields["path"]
    if isinstance(entry, str) and (folder / path).is_dir():
        return [DataFile(name, file.read_bytes()) for name, file in files_under(folder / path).items()]
    try:
        if "pypi" in fields:
            with zipfile.ZipFile(pypi_wheel(fields["pypi"])) as wheel:
                content = wheel.read(path)
        elif "npm" in fields:
            content = _from_npm(fields["npm"], path)
        else:
            content = (folder / path).read_bytes()
    except (OSError, KeyError):
        raise BuildError(f"{folder / 'course.toml'} lists the data file {path}, which is not there.") from None
    return [DataFile(PurePosixPath(path).name, content, fields.get("credit", ""))]


def _from_npm(package: str, path: str) -> bytes:
    folder = cached_folder("npm-data", digest(package), lambda folder: npm("pack", package, folder=folder))
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        member = archive.extractfile(f"package/{path}")
        if member is None:
            raise KeyError(path)
        return member.read()
