"""A cell's stored outputs as its page carries them."""

import base64
import contextlib
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from posteriori.builder.render.figure_files import with_figure_as_assets
from posteriori.builder.render.site import Site
from posteriori.builder.support.errors import BuildError
from posteriori.builder.toolchain.maths import typeset
from pycore.base.display import Output


def for_page(outputs: list[Output], site: Site) -> list[Output]:
    """Only what the run left on show, with its pictures as files."""
    return [_with_files(output, site) for output in settled(outputs)]


def settled(outputs: list[Output]) -> list[Output]:
    """Without what was cleared or written over. app/src/model/outputs/settle.ts does this for a run in the page."""
    shown: list[Output] = []
    for output in outputs:
        if output["kind"] == "clear":
            shown.clear()
        elif output["kind"] == "text" and shown and shown[-1].get("stream") == output["stream"]:
            kept = shown[-1]["text"]
            kept = kept[: kept.rfind("\n") + 1] if output.get("replaces") else kept
            shown[-1] = shown[-1] | {"text": kept + output["text"]}
        else:
            shown.append(output)
    return [output for output in shown if output.get("text") != ""]


def typeset_formulas(outputs: list[Output]) -> Markup:
    """For the page to copy, so that a reader need not download the typesetter. It shows a faulty one as written."""
    templates = Markup()
    for tex, is_block in dict.fromkeys(_formulas(outputs)):
        with contextlib.suppress(BuildError):
            template = Markup('<template data-tex="{}" data-block="{}">{}</template>')
            templates += template.format(tex, str(is_block).lower(), Markup(typeset(tex, is_block)))
    return templates


def _with_files(output: Output, site: Site) -> Output:
    if output["kind"] != "animation":
        return with_figure_as_assets(output, site)
    files = [site.add_asset("frame.png", base64.b64decode(frame["png"])) for frame in output["frames"]]
    return output | {"frames": [{"asset": url.removeprefix("assets/")} for url in files]}


def _formulas(nodes: list[Any]) -> Iterator[tuple[str, bool]]:
    for node in (node for node in nodes if isinstance(node, dict)):
        if "tex" in node:
            yield node["tex"], node["isBlock"]
        for inside in ("outputs", "nodes", "children"):
            yield from _formulas(node.get(inside, []))
