"""TeX macros. Each lasts from its definition to the end of the lesson."""

import re

from posteriori.builder.document.tree import Node, walk

DEFINITION = re.compile(
    r"\\(?P<command>(?:re)?newcommand|providecommand|DeclareMathOperator|g?def)(?P<star>\*?)\s*"
    r"(?:\{\s*(?P<braced>\\[a-zA-Z]+)\s*\}|(?P<bare>\\[a-zA-Z]+))\s*(?P<arguments>(?:\[[^\]]*\]|#\d)*)\s*(?=\{)"
)


def definitions_in(tex: str) -> dict[str, str]:
    """Each definition as it is written, by the macro's name."""
    definitions = {}
    for found in DEFINITION.finditer(tex):
        depth = 0
        for brace in re.finditer(r"\\.|[{}]", tex[found.end() :]):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if depth == 0:
                definitions[found["braced"] or found["bare"]] = tex[found.start() : found.end() + brace.end()]
                break
    return definitions


def share_macros(nodes: list[Node]) -> None:
    """Puts before each formula the definitions that it needs, and nowhere else, so that it stands on its own."""
    known: dict[str, str] = {}
    for node in walk(nodes):
        if node.kind != "maths":
            continue
        for name, definition in definitions_in(node.text).items():
            known[name] = _as_def(definition)
            node.text = node.text.replace(definition, "")
        if not known:
            continue
        needed = re.findall(r"\\[a-zA-Z]+", node.text)
        for name in needed:
            needed += [each for each in re.findall(r"\\[a-zA-Z]+", known.get(name, "")) if each not in needed]
        node.text = "".join(definition for name, definition in known.items() if name in needed) + node.text


def _as_def(definition: str) -> str:
    """Unlike `\\newcommand`, `\\def` does not mind that the name is taken, as `\\R` and `\\N` are in KaTeX."""
    found = DEFINITION.match(definition)
    assert found
    body, arguments = definition[found.end() :], found["arguments"]
    if found["command"] == "DeclareMathOperator":
        body = f"{{\\operatorname{found['star']}{body}}}"
    if count := re.fullmatch(r"\[(\d)\]", arguments):
        arguments = "".join(f"#{at + 1}" for at in range(int(count[1])))
    return definition if "[" in arguments else f"\\def{found['braced'] or found['bare']}{arguments}{body}"
