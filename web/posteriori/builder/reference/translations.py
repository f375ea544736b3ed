"""Docstrings in other languages. LANGUAGE.toml gives each entry's `text`, and the fingerprint of its English."""

import functools
import hashlib
import tomllib
from pathlib import Path

from posteriori.builder.reference.entries import Entry


def fingerprint(english: str) -> str:
    return hashlib.sha256(" ".join(english.split()).encode()).hexdigest()[:8]


@functools.cache
def translations(language: str) -> dict[str, dict[str, str]]:
    if language == "en":
        return {}
    return tomllib.loads((Path(__file__).parent / f"{language}.toml").read_text(encoding="utf-8"))


def translated(entry: Entry, language: str) -> str | None:
    """None where there is no translation of today's English."""
    found = translations(language).get(entry.key)
    return found["text"] if found and found["english"] == fingerprint(entry.text) else None
