"""Text as editors save it, on any system."""

import re
import unicodedata

from pycore.base.decoding import as_text


def decoded(content: bytes) -> str | None:
    """The text, with "\\n" line ends and composed accents, or None if it is not text."""
    if (text := as_text(content)) is None:
        return None
    return unicodedata.normalize("NFC", re.sub(r"\r+\n|\r", "\n", text)).strip("\ufeff\x1a")
