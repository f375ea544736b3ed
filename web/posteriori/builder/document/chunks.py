"""A fenced block with its language in braces: a Python cell, or code in another language."""

import re
import symtable
from dataclasses import dataclass, field
from typing import Any

from posteriori.kernel.session.magics import as_plain_python

CHUNK = re.compile(r"\{\s*(=?[A-Za-z][\w-]*)[\s,]*(.*?)\}")
OPTION_LINES = re.compile(r"\A\s*(?:# ?\|.*\n)+")
KNITR_OPTION = re.compile(r"""([\w.]+)\s*=\s*("[^"]*"|'[^']*'|[^,\s]+)""")
PYTHON = ("python", "python3", "pyodide", "pyodide-python")
SWITCHES = ("eval", "echo", "error", "output", "include", "warning")
NUMBERS = ("fig-height", "time-limit", "layout-ncol")
OPTIONS = (*SWITCHES, *NUMBERS, "label", "code-fold", "code-summary", "fig-cap", "fig-subcap", "tbl-cap", "tbl-subcap")


@dataclass
class Cell:
    id: str
    label: str
    code: str
    line: int = 0
    options: dict[str, Any] = field(default_factory=dict)
    stands_alone: bool = False  # Whether it needs no other cell, which is known once the build has run it.

    @property
    def is_run(self) -> bool:
        return self.options.get("eval", True) is not False

    @property
    def may_fail(self) -> bool:
        return self.options.get("error") is True

    def names(self) -> tuple[set[str], set[str]]:
        """The variables that the code sets, and those that it uses without setting them."""
        try:
            tables = [symtable.symtable(as_plain_python(self.code), "cell", "exec")]
        except SyntaxError:
            return set(), set()
        symbols = tables[0].get_symbols()
        defined = {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
        used = set()
        for table in tables:
            tables.extend(table.get_children())
            used |= {each.get_name() for each in table.get_symbols() if each.is_global() and each.is_referenced()}
        return defined, used - defined


def knitr_options(text: str) -> dict[str, Any]:
    """The options in ```{r name, echo=FALSE, fig.height=3}."""
    options: dict[str, Any] = {"label": found[0]} if (found := re.match(r"[\w-]+(?=\s*(,|$))", text)) else {}
    for name, value in KNITR_OPTION.findall(text):
        plain = float(value) if re.fullmatch(r"\d+\.?\d*", value) else value.strip("\"'")
        options[name.replace(".", "-")] = {"true": True, "t": True, "false": False, "f": False}.get(
            value.lower(), plain
        )
    return options
