"""A pack is a set of the worker's files: a zip without compression, sent as brotli."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import brotli

from posteriori.builder.support.cache import cached_folder, digest
from posteriori.builder.support.errors import say
from posteriori.builder.support.progress import report
from pycore.language import format_number

BEST, QUICK = 11, 9


@dataclass(frozen=True)
class Pack:
    folder: Path

    @property
    def plain(self) -> Path:
        return self.folder / "plain"

    @property
    def compressed(self) -> Path:
        return self.folder / "compressed"


def compress(name: str, data: bytes, quality: int) -> Pack:
    """Pages sends only gzip, which is a quarter larger, so the page decodes brotli itself."""

    def fill(folder: Path) -> None:
        if len(data) > 1_000_000:
            report(say("toolchain.compressing", name=name, size=format_number(len(data) / 1e6, 2)))
        Pack(folder).plain.write_bytes(data)
        Pack(folder).compressed.write_bytes(brotli.compress(data, quality=quality, lgwin=24))

    return Pack(cached_folder("packs", digest(data, str(quality)), fill))


def zip_files(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files, key=_like_with_like):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # The same bytes on every operating system.
            archive.writestr(entry, files[name])
    return buffer.getvalue()


def _like_with_like(name: str) -> tuple[str, str]:
    return name.rpartition(".")[2], name
