"""The site while it is being built: what pages need, and the files made so far."""

import functools
import json
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import jinja2
from markupsafe import Markup

from posteriori.builder.course.data_files import DataFile
from posteriori.builder.course.exercises import compile_exercises
from posteriori.builder.course.folder import Course
from posteriori.builder.document.parsing import Document, read_document
from posteriori.builder.render.html import highlighted
from posteriori.builder.render.markdown import render_inline
from posteriori.builder.support.cache import digest
from posteriori.builder.support.messages import message, page_messages
from posteriori.builder.toolchain.bundle import Bundle
from posteriori.builder.toolchain.runtime.assemble import Runtime, assemble_runtime
from posteriori.builder.toolchain.runtime.packs import BEST, compress
from pycore.base.display import Output


@dataclass(frozen=True, order=True)
class MenuItem:
    position: int
    path: str
    label: str


def json_script(data: object, name: str = "") -> Markup:
    """Data for the page's scripts. No text in it can close the element."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return Markup('<script type="application/json"{}>{}</script>').format(
        Markup(' id="{}"').format(name) if name else "", Markup(text)
    )


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parents[1] / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals |= {"json_script": json_script, "message": message}
TEMPLATES.filters["inline"] = lambda text: Markup(render_inline(str(text)))
TEMPLATES.filters["highlighted"] = lambda code, language="python": Markup(highlighted(code, language))


def render_template(name: str, language: str, /, **values: object) -> Markup:
    """In a template, `say(key, name=value)` gives a message in the page's language."""

    def say(key: str, /, **fields: object) -> str:
        return message(key, language, **fields)

    return Markup(TEMPLATES.get_template(name).render(language=language, say=say, **values))


@functools.lru_cache(maxsize=4)
def _runtime(data: tuple[DataFile, ...], packages: tuple[str, ...]) -> Runtime:
    return assemble_runtime({each.name: each.content for each in data}, packages)


class Site:
    def __init__(self, course: Course) -> None:
        self.course = course
        with ThreadPoolExecutor() as pool:  # In a first build, these keep busy the core that the runtime leaves idle.
            bundle, exercises = pool.submit(Bundle), pool.submit(compile_exercises, course)
            _runtime(tuple(course.data), tuple(course.packages))
        self.bundle, (self.exercises, self.exercise_errors) = bundle.result(), exercises.result()
        self.files: dict[str, bytes | Path] = {".nojekyll": b"", **self.bundle.assets()}
        self.menus: dict[str, list[MenuItem]] = {language: [] for language in course.languages}
        self.packs: dict[str, dict[str, Any]] = {}
        self.document = functools.cache(self._read_document)
        # What each cell showed, by its document's file, the language and its label.
        self.outputs: dict[tuple[Path, str], dict[str, list[Output]]] = {}
        self.use_data(course.data)

    def use_data(self, data: list[DataFile]) -> None:
        """Gives the site its runtime, with these files beside students' code. Do so before adding a page."""
        self.runtime = _runtime(tuple(data), tuple(self.course.packages))
        worker = compress("worker.js", self.bundle.browser_worker.read_bytes(), BEST)
        self.data = data
        self.files = {name: content for name, content in self.files.items() if not name.startswith("packs/")}
        for name, pack in (self.runtime.packs | {"worker.js": worker}).items():
            url = f"packs/{pack.folder.name}.bin"
            self.files[url] = pack.compressed
            sizes = {"size": pack.compressed.stat().st_size, "plainSize": pack.plain.stat().st_size}
            self.packs[name] = {"url": url, **sizes}

    def _read_document(self, kind: str, slug: str, language: str) -> Document:
        return read_document(self.course.source(kind, slug, language))

    def add_asset(self, name: str, content: bytes) -> str:
        """Adds a file under a name that changes with its content, and returns its URL from the site's root."""
        path = PurePosixPath(name)
        url = f"assets/{path.stem}-{digest(content)}{path.suffix}"
        self.files[url] = content
        return url

    def add_page(
        self,
        language: str,
        path: str,
        template: str,
        *,
        title: str,
        scripts: Iterable[str] = (),
        soon_needed: Iterable[str] = (),
        messages: tuple[str, ...] = (),
        is_packaged: bool = False,
        **values: Any,
    ) -> None:
        """Adds LANGUAGE/PATH/index.html. `path` is "" or ends in "/"; `scripts` are names in app/src/entries.

        `soon_needed` are modules of app/src that its scripts import at once, but do not wait for.
        A page for a SCORM package is scorm.html instead, and lacks the site's own script.
        """
        root = root_from(path)
        urls = [self.bundle.script(name) for name in dict.fromkeys(scripts if is_packaged else [*scripts, "site"])]
        preloads = sorted(set[str]().union(*map(self.bundle.imports, urls)))
        for url in map(self.bundle.module, soon_needed):
            preloads += [url, *sorted(self.bundle.imports(url).difference(preloads))]
        html = render_template(
            template,
            language,
            site=self,
            path=path,
            root=root,
            title=title,
            scripts=urls,
            preloads=preloads,
            settings={"root": root, "packs": self.packs, "isPackaged": is_packaged},
            page_messages=page_messages(language, messages),
            **values,
        )
        self.files[f"{language}/{path}{'scorm' if is_packaged else 'index'}.html"] = html.encode()


def root_from(path: str) -> str:
    """The way from the page LANGUAGE/PATH back to the site's root."""
    return "../" * (path.count("/") + 1)
