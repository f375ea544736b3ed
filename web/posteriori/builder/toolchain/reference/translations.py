"""Docstrings in other languages.

The files in LANGUAGE/ give each entry's `text`, and the fingerprint of its English.
words.LANGUAGE.toml is for the examples, and libraries.LANGUAGE.toml for help on what the reference does not cover.
"""

import functools
import hashlib
import json
import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from posteriori.builder.toolchain.reference.entries import Entry, every_entry
from posteriori.kernel.host import help_texts
from pycore.language import LANGUAGES


def fingerprint(english: str) -> str:
    return hashlib.sha256(" ".join(english.split()).encode()).hexdigest()[:8]


@functools.cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


@functools.cache
def translations(language: str) -> dict[str, dict[str, str]]:
    areas = sorted((Path(__file__).parent / language).glob("*.toml"))
    return {key: entry for area in areas for key, entry in _read(f"{language}/{area.stem}").items()}


def translated(entry: Entry, language: str) -> str | None:
    """None where there is no translation of today's English."""
    found = translations(language).get(entry.key)
    return found["text"] if found and found["english"] == fingerprint(entry.text) else None


def translated_example(entry: Entry, language: str) -> str:
    if language == "en":
        return entry.example
    words: dict[str, str] = _read(f"words.{language}")
    longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    code = re.sub(rf"(?<![\w.])(?:{longest_first})(?!\w)", lambda found: words[found[0]], entry.example)
    # Examples share one Python, so this one must not switch the language of the rest.
    return code.replace('set_language("en")', f'set_language("{language}")')


@functools.cache
def help_packs() -> dict[str, dict[str, bytes]]:
    """The files of each language's pack, from which the kernel translates `help()` and the editor's tips."""
    entries = [entry for entry in every_entry() if entry.text]
    uses = Counter(entry.text for entry in entries)
    packs = {}
    for language in set(LANGUAGES) - {"en"}:
        texts = dict(_read(f"libraries.{language}"))
        for entry in entries:
            if text := translated(entry, language):
                # Where entries share their words, one's example would be wrong for the others.
                example = translated_example(entry, language) if uses[entry.text] == 1 else ""
                texts[help_texts.key_of(entry.text)] = f"{text}\n\n{example}".strip()
        written = json.dumps(texts, ensure_ascii=False).encode()
        packs[help_texts.pack_name(language)] = {help_texts.file_name(language): written}
    return packs
