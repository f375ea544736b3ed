"""Both languages are whole."""

import re
import tomllib
from pathlib import Path

import pytest

from pycore.language import LANGUAGES

ROOT = Path(__file__).parents[2]
CATALOGUES = [
    path
    for package in ("pycore", "web")
    for path in sorted((ROOT / package).rglob("*.toml"))
    if "messages" in path.parts and "node_modules" not in path.parts
]


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_message_is_in_both_languages_with_the_same_placeholders(path):
    for name, texts in tomllib.loads(path.read_text("utf-8")).items():
        assert sorted(texts) == sorted(LANGUAGES), name
        assert all(texts.values()), name
        english, portuguese = (set(re.findall(r"\{(\w+)", texts[language])) for language in LANGUAGES)
        assert english == portuguese, name


def test_every_message_that_the_page_names_exists():
    folder = ROOT / "web/posteriori"
    known = {
        f"{path.stem}.{name}"
        for path in (folder / "messages").rglob("*.toml")
        for name in tomllib.loads(path.read_text("utf-8"))
    }
    scripts = (path.read_text("utf-8") for path in (folder / "app/src").rglob("*.ts"))
    named = {key for script in scripts for key in re.findall(r'\bsay\(\s*"([\w.-]+)"', script)}
    assert len(named) > 20
    assert named <= known
