"""From a file or an address to its text."""

import os
import re
import unicodedata
from pathlib import Path
from typing import IO

from pycore.base.checks import quote
from pycore.base.decoding import as_text
from pycore.language import say

Source = str | os.PathLike[str] | IO[str] | IO[bytes]

MOST_MEGABYTES = 50
MOST_BYTES = MOST_MEGABYTES * 2**20
_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NOT_TEXT = (b"%PDF", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff", b"PAR1", b"Rar!", b"SQLite format", _OLD_WORKBOOK)
_MARKUP = r'(?i)\s*(?:<(?:!doctype|html|\?xml|table|meta)|\[\s*[{\[]|\{\s*"|\{\\rtf)'


def read_text(source: Source, sheet: str | int | None, decimal: str | None) -> tuple[str, bool]:
    """The text, with "\\n" line ends, composed accents, plain spaces and no NUL; and whether it is a workbook's."""
    content = _content(source)
    if len(content) > MOST_BYTES:
        raise ValueError(say("reading.too_large", limit=MOST_MEGABYTES))
    if is_workbook := isinstance(content, bytes) and content.startswith(_ZIP):
        from pycore.tables.reading.workbook import sheet_text

        content = sheet_text(content, sheet, decimal, MOST_BYTES)
    text = content if isinstance(content, str) else _decode(content)
    if sheet is not None and not is_workbook:
        raise ValueError(say("reading.not_a_workbook"))
    for odd, plain in ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\xa0", " "), ("\u202f", " "):
        text = text.replace(odd, plain)
    for invisible in "\0\ufeff\u200b\x1a":
        text = text.replace(invisible, "")
    if re.match(_MARKUP, text):
        raise ValueError(say("reading.markup"))
    return unicodedata.normalize("NFC", text), is_workbook


def _content(source: Source) -> str | bytes:
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "read"):
            raise TypeError(say("reading.not_a_file", value=quote(source)))
        return source.read(MOST_BYTES + 1)
    name = os.fspath(source)
    if "\n" in name:
        raise ValueError(say("reading.text_as_name"))
    if re.match("(?i)https?://", name):
        from pycore.tables.download import download

        return download(name, MOST_BYTES)
    path = Path(name).expanduser()
    if not path.is_file():
        raise FileNotFoundError(_not_found(path))
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, MOST_BYTES) + 1)


def _not_found(path: Path) -> str:
    from difflib import get_close_matches

    files = {entry.name.lower(): entry for entry in path.parent.glob("*") if entry.is_file()}
    for close in get_close_matches(path.name.lower(), files, n=1):
        return say("reading.close_file", name=repr(str(path)), close=repr(str(files[close])))
    return say("reading.no_file", name=repr(str(path)))


def _decode(data: bytes) -> str:
    if data.startswith(_NOT_TEXT):
        raise ValueError(say("reading.workbook" if data.startswith(_OLD_WORKBOOK) else "reading.not_text"))
    if (text := as_text(data)) is None:
        raise ValueError(say("reading.not_text"))
    return text
