"""Markdown into the tree, by Pandoc."""

import copy
import functools
import itertools
import re
from collections.abc import Iterable

from posteriori.builder.document.from_pandoc import Converter
from posteriori.builder.document.hidden import Audience, without_hidden
from posteriori.builder.document.source_text import Source, without_comments
from posteriori.builder.document.tree import Node, Report, walk, words
from posteriori.builder.support.errors import BuildError, Level, say
from posteriori.builder.toolchain.pandoc import Json, convert

# Quarto's Markdown, less what we do ourselves, and without the blank lines that Jupyter and GitHub do not ask for.
DIALECT = (
    "markdown-yaml_metadata_block-pandoc_title_block-auto_identifiers-implicit_header_references-implicit_figures"
    "-raw_tex-latex_macros-example_lists-blank_before_blockquote+lists_without_preceding_blankline"
)
WITHOUT_MARKUP = re.compile(r"(?:[^\W_]|[ ,;:?!%()=/]|\.(?!\.)|-(?!-))*")
# Footnotes, link targets and raw HTML can reach beyond their own text.
NEEDS_READING_ALONE = re.compile(r"\]:|<[a-zA-Z!?]")
START, BETWEEN = "\ufdd3 ", "\ufdd4"

_phrases: dict[str, list[Node]] = {}
_passages: dict[str, list[Node]] = {}
_problems: dict[str, str] = {}


def read_markdown(text: str, report: Report, audience: Audience) -> list[Node]:
    source = Source(text, report, audience.is_hidden)
    blocks, warnings = _parsed(source.text)
    for warning in warnings:
        if warning["type"] in ("NoteDefinedButNotUsed", "DuplicateNoteReference", "DuplicateLinkReference"):
            line = source.numbers[min(warning["line"], len(source.numbers)) - 1]
            name = warning.get("key") or warning.get("contents")
            report("note", line, say("lesson.unused_definition", name=name))
    return without_hidden(Converter(source).nodes(blocks), audience, report)


def passage(text: str) -> list[Node]:
    """The blocks of a short text, such as an exercise's. They are shared, so they must not be changed."""
    read_ahead(passages=[text])
    if text in _problems:
        raise BuildError(_problems[text])
    return _passages[text]


def phrase(text: str, line: int = 0) -> list[Node]:
    """The inlines of a title or a caption, where a leading "1." or "#" is only text."""
    if WITHOUT_MARKUP.fullmatch(text):
        return [words(text, line)]
    read_ahead(phrases=[text])
    inlines = copy.deepcopy(_phrases[text])
    for node in walk(inlines):
        node.line = line
    return inlines


def read_ahead(passages: Iterable[str] = (), phrases: Iterable[str] = ()) -> None:
    """Reads many short texts in one call of Pandoc, which is twenty times as quick as a call for each."""
    new_passages = [text for text in dict.fromkeys(passages) if text not in _passages]
    new_phrases = [
        text for text in dict.fromkeys(phrases) if text not in _phrases and not WITHOUT_MARKUP.fullmatch(text)
    ]
    texts = [*new_passages, *(START + re.sub(r"\s*\n\s*", " ", text.strip()) for text in new_phrases)]
    audience, reports = Audience(), [functools.partial(_keep_problem, text) for text in texts]
    sources = [
        Source(without_comments(text), report, audience.is_hidden) for text, report in zip(texts, reports, strict=True)
    ]
    trees = [
        without_hidden(Converter(source).nodes(blocks), audience, report)
        for source, blocks, report in zip(sources, _parsed_together([it.text for it in sources]), reports, strict=True)
    ]
    _passages.update(zip(new_passages, trees, strict=False))
    for text, blocks in zip(new_phrases, trees[len(new_passages) :], strict=True):
        inlines = [
            each for block in blocks for each in (block.children if block.kind in ("paragraph", "plain") else [block])
        ]
        inlines[0].text = inlines[0].text[len(START) :]
        _phrases[text] = inlines


def _keep_problem(text: str, level: Level, line: int, problem: str) -> None:
    """For `passage` to raise, since only its caller knows where the text was written."""
    if level != "note":
        _problems.setdefault(text, problem)


def _parsed(text: str) -> tuple[list[Json], list[Json]]:
    document, warnings = convert(text + "\n", {"from": DIALECT})
    return document["blocks"], warnings


def _parsed_together(texts: list[str]) -> list[list[Json]]:
    """The blocks of each text."""
    together = [text for text in texts if not NEEDS_READING_ALONE.search(text)]
    found: dict[str, list[Json]] = {}
    if len(together) > 1:
        only_between = [{"t": "Str", "c": BETWEEN}]
        blocks, _ = _parsed(f"\n\n# {BETWEEN}\n\n".join(together))
        breaks = [at for at, block in enumerate(blocks) if block["t"] == "Header" and block["c"][2] == only_between]
        # A text with something left open may have swallowed a break. Then each is read alone.
        if len(breaks) == len(together) - 1:
            spans = itertools.pairwise([-1, *breaks, len(blocks)])
            found = {text: blocks[start + 1 : end] for text, (start, end) in zip(together, spans, strict=True)}
    return [found[text] if text in found else _parsed(text)[0] for text in texts]
