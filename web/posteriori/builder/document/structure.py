"""What Quarto's classes and ids make of a plain block: a callout, a figure, a theorem, columns or tabs."""

import json
import re
from dataclasses import replace

from posteriori.builder.document.markdown import phrase
from posteriori.builder.document.tree import Node, element, plain_text, walk

CALLOUT = re.compile(r"callout(?:-(note|tip|important|warning|caution))?")
FLOATS = ("fig", "tbl", "lst")
THEOREMS = ("thm", "lem", "cor", "prp", "cnj", "def", "exm", "exr", "sol", "rem", "alg")
UNNUMBERED_THEOREMS = {"proof": "proof", "solution": "sol", "remark": "rem"}


def find_callouts(blocks: list[Node]) -> None:
    """Apart from the rest, as a callout's heading is no section, and must not name the cells below it."""
    for node in walk(blocks):
        if node.kind == "div" and (kinds := [found for each in node.classes if (found := CALLOUT.fullmatch(each))]):
            node.kind, node.name = "callout", max(found[1] or "" for found in kinds) or "note"
            node.classes = [each for each in node.classes if not CALLOUT.fullmatch(each)]
            _take_title(node, "title")


def find_structure(blocks: list[Node], captions_images: bool) -> None:
    """Jupyter and GitHub take an image's words as its description. With `captions_images`, they also show."""
    for node in walk(blocks):
        prefix = node.id.partition("-")[0] if "-" in node.id else ""
        if node.kind == "paragraph" and [child.kind for child in node.children] == ["image"]:
            _image_as_figure(node, captions_images)
        elif node.kind == "table" and (caption := node.part("caption")):
            node.children.remove(caption)
            _wrap_in_figure(node, "tbl", [each for block in caption.children for each in block.children])
        elif node.kind == "code_block" and "lst-cap" in node.attributes:
            _wrap_in_figure(node, "lst", phrase(node.attributes.pop("lst-cap"), node.line))
        elif node.kind != "div":
            continue
        elif prefix in FLOATS:
            _div_as_figure(node, prefix)
        elif prefix in THEOREMS or UNNUMBERED_THEOREMS.keys() & node.classes:
            named = [UNNUMBERED_THEOREMS[each] for each in node.classes if each in UNNUMBERED_THEOREMS]
            node.kind, node.name, node.classes = "theorem", prefix if prefix in THEOREMS else named[0], []
            _take_title(node, "name")
        elif "panel-tabset" in node.classes:
            _as_tabset(node)
        elif {"columns", "grid"} & set(node.classes):
            node.kind, node.classes = "columns", [each for each in node.classes if each not in ("columns", "grid")]
            node.children = [_as_column(child) for child in node.children]
        elif columns := _laid_out(node):
            node.children = [columns]


def _take_title(node: Node, attribute: str) -> None:
    written = node.attributes.pop(attribute, "")
    title = [Node("title", phrase(written, node.line))] if written else []
    if node.children and (first := node.children[0]).kind == "heading":
        as_title = Node("title", first.children, id=first.id)
        node.children[0] = Node("paragraph", [element("strong", first.children)]) if title else as_title
    node.children[:0] = title


def _wrap_in_figure(node: Node, name: str, caption: list[Node]) -> None:
    node.children = [replace(node, id=""), Node("caption", caption)]
    node.kind, node.name, node.text, node.classes, node.attributes = "figure", name, "", [], {}


def _image_as_figure(paragraph: Node, captions_images: bool) -> None:
    image = paragraph.children[0]
    is_labelled = image.id.startswith(("fig-", "tbl-"))
    if is_labelled or (captions_images and image.children and image.name != "img"):
        paragraph.kind, paragraph.name, paragraph.id = "figure", image.id[:3] if is_labelled else "fig", image.id
        image.attributes.setdefault("alt", plain_text(image.children))
        paragraph.children = [replace(image, id="", children=[]), Node("caption", image.children)]


def _div_as_figure(node: Node, name: str) -> None:
    """Its last paragraph is its caption."""
    node.kind, node.name = "figure", name
    caption = []
    if written := node.attributes.pop(f"{name}-cap", ""):
        caption = [Node("caption", phrase(written, node.line))]
    elif len(node.children) > 1 and (last := node.children[-1]).kind == "paragraph" and not last.part("image"):
        caption = [Node("caption", node.children.pop().children)]
    node.children = [*([columns] if (columns := _laid_out(node)) else node.children), *caption]


def _as_tabset(node: Node) -> None:
    """Each heading of the first one's level starts a tab."""
    level = next((child.name for child in node.children if child.kind == "heading"), None)
    parts: list[Node] = []
    for child in node.children:
        if child.kind == "heading" and child.name == level:
            parts.append(Node("tab", [Node("title", child.children)], id=child.id, line=child.line))
        elif parts and parts[-1].kind == "tab":
            parts[-1].children.append(child)
        else:
            parts.append(child)
    node.kind, node.children = "tabset", parts
    node.classes.remove("panel-tabset")


def _as_column(node: Node) -> Node:
    """Whatever stands among the columns, and is not one, takes a whole row."""
    spans = [int(found[1]) for each in node.classes if (found := re.fullmatch(r"g-col(?:-\w\w)?-(\d+)", each))]
    if node.kind != "div" or not (spans or "column" in node.classes):
        return Node("column", [node], attributes={"width": "100%"})
    classes = [each for each in node.classes if each != "column" and not each.startswith("g-col")]
    width = {"width": _share(spans[-1], 12)} if spans else {}
    return replace(node, kind="column", classes=classes, attributes=node.attributes | width)


def _laid_out(node: Node) -> Node | None:
    """The children in columns, by `layout-ncol=2`, `layout-nrow=2` or `layout="[[70, 30], [100]]"`."""
    parts = [part for child in node.children for part in _one_image_each(child)]
    try:
        if "layout" in node.attributes:
            rows = json.loads(node.attributes["layout"])
            rows = rows if isinstance(rows[0], list) else [rows]
            widths = [_share(each, sum(map(abs, row))) for row in rows for each in row if each > 0]
        else:
            count = int(node.attributes.get("layout-ncol") or -(-len(parts) // int(node.attributes["layout-nrow"])))
            widths = [_share(1, count)]
        widths += [widths[-1]] * len(parts)
    except (KeyError, ValueError, TypeError, IndexError, ZeroDivisionError):
        return None  # The attribute stays, and is reported as one that has no effect.
    node.attributes = {name: value for name, value in node.attributes.items() if not name.startswith("layout")}
    return Node("columns", [Node("column", [each], attributes={"width": widths[at]}) for at, each in enumerate(parts)])


def _one_image_each(node: Node) -> list[Node]:
    shown = [child for child in node.children if child.kind != "text" or child.text.strip()]
    if node.kind == "paragraph" and all(child.kind == "image" for child in shown):
        return [Node("paragraph", [image], line=image.line) for image in shown]
    return [node]


def _share(part: float, whole: float) -> str:
    """Rounded down, so that a row's parts never come to more than the row."""
    return f"{int(10_000 * part / whole) / 100:g}%"
