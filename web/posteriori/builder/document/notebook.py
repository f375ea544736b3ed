"""A Jupyter notebook as a lesson's Markdown."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from posteriori.builder.document.macros import definitions_in
from posteriori.builder.document.source_text import longer_run_of_ticks, outside_code
from posteriori.builder.support.errors import BuildError, say

OPTION_FOR_TAG = {
    "raises-exception": "error: true",
    "hide-input": "code-fold: true",
    "hide-cell": "code-fold: true",
    "remove-input": "echo: false",
    "remove-output": "output: false",
    "skip-execution": "eval: false",
}
# Jupyter reads a cell as Markdown and then as maths, so a price is often written `\\$5`.
ESCAPED_TWICE = r"(?<!\\)\\\\\$(?=\d)"
# Jupyter allows `$ x $`.
SPACED_MATHS = r"(?<![\\$\w])\$(?P<tex>[^$\n]*[^$\s][^$\n]*)\$(?![$\d])"


@dataclass
class Notebook:
    lines: list[str] = field(default_factory=list)
    starts: dict[int, int] = field(default_factory=dict)  # The line of `lines` where a cell's text starts -> its number

    def add(self, number: int, text: str, before: tuple[str, ...] = (), after: tuple[str, ...] = ()) -> None:
        self.lines += before
        self.starts[len(self.lines) + 1] = number
        self.lines += [*text.split("\n"), *after, ""]


def read_notebook(text: str, path: Path) -> Notebook:
    notebook = Notebook()
    try:
        content = json.loads(text)
        language = (content.get("metadata", {}).get("kernelspec", {}).get("language") or "python").lower()
        for number, cell in enumerate(content["cells"], 1):
            _add_cell(notebook, number, cell, language)
    except (ValueError, KeyError, TypeError, AttributeError, StopIteration) as problem:
        raise BuildError(
            say("lesson.not_notebook", path=path, problem=f"{type(problem).__name__}: {problem}")
        ) from None
    return notebook


def _add_cell(notebook: Notebook, number: int, cell: dict[str, Any], language: str) -> None:
    text = "".join(cell["source"]).replace("\r\n", "\n").rstrip()
    tags = [tag.replace("_", "-") for tag in cell.get("metadata", {}).get("tags", [])]
    is_note = cell.get("metadata", {}).get("slideshow", {}).get("slide_type") == "notes"
    is_hidden = is_note or "remove-cell" in tags
    if not text or (is_hidden and cell["cell_type"] != "code" and not definitions_in(text)):
        return
    if is_hidden:
        notebook.lines.append(f"::: {{.{'notes' if is_note else 'content-hidden'}}}")
    fence = longer_run_of_ticks(text, 3)
    if cell["cell_type"] == "code":
        options = [f"#| {option}" for tag, option in OPTION_FOR_TAG.items() if tag in tags]
        notebook.add(number, text, (f"{fence}{{{language}}}", *options), (fence,))
    elif cell["cell_type"] == "markdown" or text.startswith("---"):
        text = f"$${''.join(definitions_in(text).values())}$$" if is_hidden else text
        text = outside_code(ESCAPED_TWICE, lambda _: "\\$", text)
        text = outside_code(SPACED_MATHS, lambda maths: f"${maths['tex'].strip()}$", text)
        notebook.add(number, _with_attachments(text, cell.get("attachments") or {}))
    else:
        notebook.add(number, text, (fence,), (fence,))
    if is_hidden:
        notebook.lines += [":::", ""]


def _with_attachments(text: str, attachments: dict[str, dict[str, Any]]) -> str:
    for name, forms in sorted(attachments.items(), reverse=True):
        kind, encoded = next(iter(forms.items()))
        address = f"data:{kind};base64,{''.join(''.join(encoded).split())}"
        text = text.replace(f"attachment:{name}", address).replace(f"attachment:{name.replace(' ', '%20')}", address)
    return text
