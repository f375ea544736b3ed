"""Serves a course on loopback, from memory, and rebuilds it whenever one of its files is saved."""

import contextlib
import json
import mimetypes
import os
import threading
import time
import traceback
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from urllib.parse import parse_qs, quote, unquote, urlencode, urlsplit

from posteriori.builder.build import run_course, write_one_page, write_pages
from posteriori.builder.course.files import files_in
from posteriori.builder.course.folder import BUILT_IN, load_course
from posteriori.builder.render.cells.interpreter import Abandoned, Interpreter
from posteriori.builder.render.cells.rehearsal import Rehearsal
from posteriori.builder.render.site import Site
from posteriori.builder.support.cache import digest
from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.support.progress import report
from posteriori.builder.toolchain import pandoc
from posteriori.builder.toolchain.bundle import Bundle
from posteriori.check import report_findings
from pycore.language import format_number

USUAL_PORT = 8000
POLL_SECONDS = 0.05
RELOAD_SECONDS = 0.6  # Left to the browser, whose requests would otherwise queue behind the rest of the build.
OWN = "/.posteriori/"
# Python's own table: Windows' registry often calls a script plain text.
TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript", ".wasm": "application/wasm"}


@dataclass(frozen=True)
class Preview:
    """The last good build, and why any later one failed."""

    files: Mapping[str, bytes | Path] = field(default_factory=dict)
    problem: str = ""

    def version_of(self, name: str) -> str:
        """A page names its scripts, pictures and data by their hashes. Slides fetch their lesson's page as well."""
        pages = [self.files.get(each) for each in (name, _lesson_of(name))]
        return digest(*(page if isinstance(page, bytes) else "" for page in pages))


def _lesson_of(page: str) -> str:
    return page.replace("/slides/", "/lessons/", 1)


class PreviewServer(ThreadingHTTPServer):
    request_queue_size = 128
    allow_reuse_address = os.name != "nt"  # There it would let two servers share a port.

    def __init__(self, port: int) -> None:
        bundle = Bundle()
        self.reload_script = bundle.assets()[bundle.script("live-reload")]
        super().__init__(("127.0.0.1", port), Handler)
        self.preview = Preview()
        self.changed = threading.Condition()
        self.runner = Rehearsal()
        self.page_on_show = ""

    def rebuild(self, folder: Path) -> None:
        started = time.monotonic()
        try:
            site = run_course(load_course(folder, with_drafts=True), self.runner)
            self._show_first(site)
            report_findings(write_pages(site))
            self._show(Preview(site.files))
            report(say("command.rebuilt", seconds=format_number(time.monotonic() - started, 2)))
        except Abandoned:
            pass
        except Exception as problem:  # Whatever went wrong, the next save gets its turn.
            text = str(problem) if isinstance(problem, BuildError | OSError) else traceback.format_exc()
            report(f"{say('command.error')}: {text}")
            self._show(replace(self.preview, problem=f"{say('command.failed')}\n\n{text}"))

    def _show_first(self, site: Site) -> None:
        """The page on show does not wait for the rest of the course."""
        language, _, address = self.page_on_show.partition("/")
        if language in site.course.languages and address in site.course.addresses():
            write_one_page(site, language, address)
            self._show(Preview({**self.preview.files, **site.files}))
            Interpreter.abandoned.wait(RELOAD_SECONDS)

    def _show(self, preview: Preview) -> None:
        with self.changed:
            self.preview = preview
            self.changed.notify_all()

    def get_ready(self) -> None:
        """Between builds. A save interrupts it."""
        with contextlib.suppress(Abandoned):
            self.runner.get_ready(self.page_on_show)


class Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        route, preview = unquote(urlsplit(self.path).path), self.server.preview
        name = route[1:] + "index.html" * route.endswith("/")
        with contextlib.suppress(ConnectionError):  # Browsers hang up whenever they like.
            if route == f"{OWN}events":
                self._stream_events(parse_qs(urlsplit(self.path).query).get("page", [""])[0])
            elif route == f"{OWN}reload.js":
                self._send(200, name, self.server.reload_script, preview)
            elif name in preview.files:
                # The service worker fetches every page, but not as a document.
                if self.headers.get("Sec-Fetch-Dest", "document") == "document":
                    self._note_on_show(name)
                self._send(200, name, preview.files[name], preview)
            elif f"{name}/index.html" in preview.files:
                self._start(302, {"Location": urlsplit(self.path)._replace(path=quote(f"{route}/")).geturl()})
            else:
                page = f'<!doctype html><meta charset="utf-8"><body>{escape(say("command.not_found"))}</body>'
                self._send(404, name, page.encode(), preview)

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _send(self, status: int, name: str, content: bytes | Path, preview: Preview) -> None:
        body = content.read_bytes() if isinstance(content, Path) else content
        suffix = ".html" if status == 404 else PurePosixPath(name).suffix
        if suffix == ".html":
            query = escape(urlencode({"page": name, "build": preview.version_of(name)}))
            script = f'<script type="module" src="{OWN}reload.js?{query}"></script>'
            body = body.replace(b"</body>", f"{script}</body>".encode())
        is_hashed = status == 200 and name.startswith(("assets/", "packs/"))
        headers = {
            "Content-Type": TYPES.get(suffix, "application/octet-stream"),
            "Content-Length": str(len(body)),
            "Cache-Control": "max-age=86400" if is_hashed else "no-cache",
        }
        self._start(status, headers)
        self.wfile.write(body)

    def _note_on_show(self, name: str) -> None:
        if name.endswith("/index.html"):
            self.server.page_on_show = _lesson_of(name).removesuffix("index.html")

    def _stream_events(self, name: str) -> None:
        self._note_on_show(name)  # Only a tab in view listens.
        self._start(200, {"Content-Type": "text/event-stream", "Cache-Control": "no-store"})
        while True:
            with self.server.changed:
                state = {"build": self.server.preview.version_of(name), "problem": self.server.preview.problem}
                self.wfile.write(f"data: {json.dumps(state)}\n\n".encode())
                self.server.changed.wait(30)  # The next write finds out whether the page has gone.

    def _start(self, status: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()


def serve(folder: Path, port: int | None) -> None:
    if not (folder / "course.toml").is_file():
        raise BuildError(say("course.no_course", folder=folder))
    with _listen(port) as server, contextlib.ExitStack() as on_exit:
        on_exit.callback(server.runner.close)
        builder = on_exit.enter_context(ThreadPoolExecutor(1))
        on_exit.callback(Interpreter.abandon_all)
        saved = before = _saved_state(folder)
        builder.submit(pandoc.warm_up, (BUILT_IN / "lessons/en/bayes.qmd").read_text("utf-8"))
        server.rebuild(folder)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(say("command.serving", url=f"http://127.0.0.1:{server.server_port}/"), flush=True)
        work = builder.submit(server.get_ready)
        while True:
            time.sleep(POLL_SECONDS)
            now = _saved_state(folder)
            if now == before != saved:  # There is a change, and the editor has finished writing.
                saved = now
                Interpreter.abandon_all()
                builder.submit(Interpreter.abandoned.clear).result()  # Once the work under way has given up.
                work = builder.submit(server.rebuild, folder)
            elif work.done():
                work = builder.submit(server.get_ready)
            before = now


def _listen(port: int | None) -> PreviewServer:
    try:
        return PreviewServer(USUAL_PORT if port is None else port)
    except (OSError, OverflowError) as problem:
        if port is None:
            return PreviewServer(0)
        raise BuildError(say("command.port_taken", port=port, problem=problem)) from None


def _saved_state(folder: Path) -> dict[Path, tuple[int, int]]:
    state = {}
    for path in files_in(folder):
        with contextlib.suppress(OSError):  # An editor's temporary file may be gone already.
            status = path.stat()
            state[path] = status.st_mtime_ns, status.st_size
    return state
