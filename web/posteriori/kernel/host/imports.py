"""What a piece of code will import, told from its text. The worker fetches by it, and the build stores by it."""

import ast
import re
from collections.abc import Callable, Collection

from posteriori.kernel.host.parsing import parsed

MODELS = "pycore.models"
IMPORT_LINE = re.compile(r"(?m)(?:^|;)[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import\b|import[ \t]+([\w., \t]+))")
HOSTED_MODULES = ["numpy", "pycore", "matplotlib", "scipy", "pandas", "seaborn", "sklearn", "sympy", "micropip"]
# Imports that a library makes only when it is called: the module, who imports it, and the words of such a call.
HIDDEN_IMPORTS = [
    (MODELS, "pycore", r"(pycore\s+import[\w\s,(]{0,2000}|\.)\b(Model|compare)\b|\bModel\(|pycore(\.views)?\.models"),
    ("matplotlib", "pycore", r"\.save\("),
    ("matplotlib", "pandas", r"\.(plot|hist|boxplot)\b|plotting|_gradient\("),
    ("matplotlib", "sklearn", r"Display\b|\bplot_tree\b"),
    ("matplotlib", "sympy", r"\bplot"),
    ("openpyxl", "pandas", r"(?i)excel|xls[xm]"),
    ("openpyxl", "pycore", r"(?i)xls[xm]|\bsheet\s*="),
    ("jinja2", "pandas", r"\.style\b(?!\.use)|Styler|\.to_latex\b"),
    ("pandas", "sklearn", r"as_frame|set_output|transform_output"),
    ("scipy", "pandas", r"\.(kde|density|interpolate)\(|kendall|spearman|win_type|[\"'](kde|density)[\"']"),
    ("scipy", "sympy", r"lambdify"),
    ("tzdata", "pandas", r"(?i)\btz|time_?zone"),
    ("tzdata", "zoneinfo", r""),
]


def imported_by(
    code: str, imported_before: Collection[str] = (), read_script: Callable[[str], str] = lambda _: ""
) -> set[str]:
    """The top-level modules that `code` names in import lines, and those that its calls are likely to import.

    `read_script` gives the text of a file such as "helper.py" from beside the code, or "" if there is none.
    """
    found: set[str] = set()
    texts = [code]
    for text in texts:
        named = named_imports(text) - found
        found |= named
        texts += [read_script(f"{module}.py") for module in named]
    for module, importer, words in HIDDEN_IMPORTS:
        if (importer in found or importer in imported_before) and any(re.search(words, text) for text in texts):
            found.add(module)
    return found


def named_imports(code: str) -> set[str]:
    """Code that does not parse whole, as with a notebook's commands in it, is read line by line."""
    if "import" not in code:
        return set()
    if not (statements := parsed(code)):
        return imports_by_line(code)
    names: list[str] = []
    for node in ast.walk(ast.Module(statements, [])):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return {name.partition(".")[0] for name in names}


def imports_by_line(text: str) -> set[str]:
    """For any text with code in it, such as a whole lesson. It also takes a line inside a string for an import."""
    lists = [source or modules for source, modules in IMPORT_LINE.findall(text)]
    return {name for each in lists for name in re.findall(r"(?:^|,)\s*(\w+)", each)}
