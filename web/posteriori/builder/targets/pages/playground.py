import json
import tomllib
from pathlib import Path

import pycore
from posteriori import kernel
from posteriori.builder.document.parsing import Cell
from posteriori.builder.render.document_html import cell_html
from posteriori.builder.render.site import MenuItem, Site
from posteriori.builder.support.cache import cached_file, digest, digest_files, files_under
from posteriori.builder.support.messages import message
from posteriori.builder.toolchain.kernel_process import KernelProcess
from pycore.base.display import Output

EXAMPLES = Path(__file__).with_name("examples.toml")


def examples(language: str) -> list[dict[str, str]]:
    """Each has a title, a line about it, and code that needs none of a course's files."""
    listed = tomllib.loads(EXAMPLES.read_text(encoding="utf-8"))["example"]
    return [{part: texts[language] for part, texts in example.items()} for example in listed]


def menu(site: Site, language: str) -> list[MenuItem]:
    return [MenuItem(20, "playground/", message("playground.menu", language))]


def write(site: Site, language: str) -> None:
    cell = Cell("playground", "", message("playground.first_script", language))
    site.add_page(
        language,
        "playground/",
        "playground.html",
        title=message("playground.menu", language),
        scripts=["playground"],
        soon_needed=["widgets/editor/editor"],
        starts_python=True,
        cell=cell_html(cell, language, _result_of(cell.code, site, language), panes=True),
        examples=site.add_asset("examples.json", json.dumps(examples(language), ensure_ascii=False).encode()),
    )


def _result_of(code: str, site: Site, language: str) -> list[Output]:
    """The first script uses only pycore, so one run serves every course."""

    def run() -> bytes:
        with KernelProcess(site.runtime, site.bundle, language) as process:
            return json.dumps(process.run(code)).encode()

    sources = [path for package in (pycore, kernel) for path in files_under(Path(package.__path__[0])).values()]
    key = digest(digest_files(sources), language, code)
    outputs: list[Output] = json.loads(cached_file("outputs", key, run).read_bytes())
    return outputs
