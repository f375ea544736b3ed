"""Text as editors save it, on any system."""

import re
import unicodedata

from charset_normalizer import from_bytes


def decoded(content: bytes) -> str | None:
    """The text, with "\\n" line ends and composed accents, or None if it is not text."""
    encodings = ["utf_8", "utf_16", "cp1252"]
    text = from_bytes(content, cp_isolation=encodings, threshold=10.0, steps=1, chunk_size=1).best()
    if text is None:
        return None
    return unicodedata.normalize("NFC", re.sub(r"\r+\n|\r", "\n", str(text))).strip("\ufeff\x1a")
