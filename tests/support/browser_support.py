"""What the oldest browsers that run Pyodide lack, by MDN's data."""

import functools
import json
import re

from posteriori.builder.toolchain.node import APP

# An engine has a feature if its desktop or its phone does: a phone has no cursor, for instance, and needs none.
OLDEST = {("safari", "safari_ios"): (16, 4), ("chrome", "chrome_android"): (112,)}
DOCUMENTED_MEMBER = re.compile(r"/docs/Web/API/(\w+)/(\w+)\)\n +\*/\n.*\n")
DOCUMENTED_INTERFACE = re.compile(r"/docs/Web/API/(\w+)\)\n \*/\ninterface ")
SUPPORTS = re.compile(r"@supports\s*(not)?\s*\(([^{]*)\)\s*\{((?:[^{}]|\{[^{}]*\})*)\}")


@functools.cache
def _features():
    return json.loads((APP / "node_modules/@mdn/browser-compat-data/data.json").read_bytes())


def is_too_new(*path):
    """Support under a prefix counts, since the bundler adds prefixes. What MDN does not list is not too new."""
    feature = functools.reduce(lambda node, key: node.get(key, {}), path, _features())
    support = feature.get("__compat", {}).get("support")
    return bool(support) and not all(
        any(_has(support[browser], version) for browser in browsers) for browsers, version in OLDEST.items()
    )


def _has(statements, version):
    def since(statement):
        added = re.search(r"[\d.]+", str(statement["version_added"]))
        return tuple(map(int, added[0].split("."))) if added and "flags" not in statement else (9999,)

    return any(since(each) <= version for each in (statements if isinstance(statements, list) else [statements]))


def too_new_in_css(sheet):
    """All but what the sheet guards with `@supports`, replaces under `@supports not`, or gives with a prefix too."""
    sheet = re.sub(r"-webkit-([\w-]+:[^;}]*);\1", "", sheet)
    for _, declaration, _ in [found for found in SUPPORTS.findall(sheet) if found[0]]:
        sheet = sheet.replace(declaration.replace(" ", ""), "")
    sheet = re.sub(r"""url\([^)]*\)|"[^"]*"|@font-face\{[^}]*\}""", "", SUPPORTS.sub("", sheet))
    used = {("at-rules", name) for name in re.findall(r"@([a-z-]+)", sheet)}
    for selector in re.findall(r"([^{};]*)\{", sheet):
        used |= {("selectors", name) for name in re.findall(r":([a-z-]+)", selector)}
    types = _features()["css"]["types"]
    for name, value in re.findall(r"(?<=[{;])([\w-]+):([^{};]*)(?=[;}])", sheet):
        used |= {("properties", name), *(("properties", name, word) for word in re.findall(r"[a-z-]+", value))}
        for function in re.findall(r"([a-z-]+)\(", value):
            used |= {("types", function), *(("types", kind, function) for kind in types)}
        used |= {("types", "length", unit) for unit in re.findall(r"\d([a-z]+)", value)}
    return {".".join(path) for path in used if is_too_new("css", *path)}


def too_new_in_html(html):
    used = set()
    for tag, attributes in re.findall(r"<([a-z]\w*)([^<>]*)>", html):
        used.add(("elements", tag))
        for name in re.findall(r"[a-z]+", re.sub(r'"[^"]*"', "", attributes)):
            used |= {("elements", tag, name), ("global_attributes", name)}
    return {".".join(path) for path in used if is_too_new("html", *path)}


def oldest_dom_types():
    """TypeScript's declarations of the DOM, less whatever is too new."""
    text = next((APP / "node_modules/@typescript").glob("*/lib/lib.dom.d.ts")).read_text("utf-8")
    is_dropped = functools.partial(is_too_new, "api")
    for name in filter(is_dropped, DOCUMENTED_INTERFACE.findall(text)):
        text = text.replace(f"declare var {name}:", f"declare var TooNew{name}:")
    return DOCUMENTED_MEMBER.sub(lambda found: "*/\n" if is_dropped(*found.groups()) else found[0], text)
