"""Settings in YAML: a lesson's front matter, and a cell's `#|` lines."""

import datetime
import re
from typing import Any

import yaml

from posteriori.builder.document.tree import Report
from posteriori.builder.support.errors import say

FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?:\s*[#\w\"'].*?\n)??)(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
SETTINGS = {"title", "subtitle", "author", "date", "lang", "bibliography", "csl", "number-sections", "draft"}
SETTINGS |= {"toc", "toc-title", "toc-depth", "format", "html", "execute", "jupyter"}
DECK_SETTINGS = {"incremental", "smaller", "slide-level", "slide-number", "footer", "institute"}


class _Loader(yaml.SafeLoader):
    """Leaves dates and R's `!expr` as text."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)
_Loader.add_constructor("!expr", lambda loader, node: node.value)


def read_settings(text: str, line: int, report: Report) -> dict[str, Any]:
    try:
        settings = (text and yaml.load(text.expandtabs(2), _Loader)) or {}
    except yaml.YAMLError as problem:
        mark = getattr(problem, "problem_mark", None)
        line, settings = line + (min(mark.line, text.count("\n") - 1) if mark else 0), None
    if not isinstance(settings, dict):
        report("error", line, say("lesson.not_yaml"))
        return {}
    return {str(name).lower(): value for name, value in settings.items()}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def byline(front_matter: dict[str, Any], date_format: str) -> str:
    """The authors and the date, as Markdown."""
    names = [_name_of(author) for author in as_list(front_matter.get("author"))]
    date = str(front_matter.get("date") or "")
    date = str(datetime.date.today()) if date in ("today", "now", "last-modified") else date
    if found := re.fullmatch(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)", date):
        date = date_format.format(**found.groupdict())
    return " · ".join(filter(None, [*names, "" if date.startswith("`r ") else date]))


def _name_of(author: Any) -> str:
    if not isinstance(author, dict):
        return str(author)
    name = author.get("name", "")
    return " ".join(map(str, name.values())) if isinstance(name, dict) else str(name)
