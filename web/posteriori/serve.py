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
from urllib.parse import quote, unquote, urlsplit

from posteriori.builder.build import run_course, write_pages
from posteriori.builder.course.files import files_in
from posteriori.builder.course.folder import load_course
from posteriori.builder.render.cells.interpreter import Abandoned, Interpreter
from posteriori.builder.render.cells.rehearsal import Rehearsal
from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.support.progress import report
from posteriori.builder.toolchain.bundle import Bundle
from posteriori.check import report_findings
from pycore.language import format_number

USUAL_PORT = 8000
POLL_SECONDS = 0.1
OWN = "/.posteriori/"
# Python's own table: Windows' registry often calls a script plain text.
TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript", ".wasm": "application/wasm"}


@dataclass(frozen=True)
class Preview:
    """The last good build, and why any later one failed."""

    files: Mapping[str, bytes | Path] = field(default_factory=dict)
    build: str = "none"
    problem: str = ""


class PreviewServer(ThreadingHTTPServer):
    request_queue_size = 128
    allow_reuse_address = os.name != "nt"  # There it would let two servers share a port.

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.preview = Preview()
        self.changed = threading.Condition()
        self.runner = Rehearsal()
        self.page_on_show = ""

    def rebuild(self, folder: Path) -> None:
        started = time.monotonic()
        try:
            site = write_pages(run_course(load_course(folder, with_drafts=True), self.runner))
            report_findings(site)
            preview = Preview(site.files, str(time.time_ns()))
            report(say("command.rebuilt", seconds=format_number(time.monotonic() - started, 2)))
        except Abandoned:
            return
        except Exception as problem:  # Whatever went wrong, the next save gets its turn.
            text = str(problem) if isinstance(problem, BuildError | OSError) else traceback.format_exc()
            report(f"{say('command.error')}: {text}")
            preview = replace(self.preview, problem=f"{say('command.failed')}\n\n{text}")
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
                self._stream_events()
            elif route == f"{OWN}reload.js":
                bundle = Bundle()
                self._send(200, name, bundle.assets()[bundle.script("live-reload")], preview)
            elif name in preview.files:
                # The service worker fetches every page, but not as a document.
                if route.endswith("/") and self.headers.get("Sec-Fetch-Dest", "document") == "document":
                    self.server.page_on_show = route[1:]
                self._send(200, name, preview.files[name], preview)
            elif f"{name}/index.html" in preview.files:
                self._start(302, {"Location": urlsplit(self.path)._replace(path=quote(f"{route}/")).geturl()})
            else:
                page = f'<!doctype html><meta charset="utf-8"><body>{escape(say("command.not_found"))}</body>'
                self._send(404, "404.html", page.encode(), preview)

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _send(self, status: int, name: str, content: bytes | Path, preview: Preview) -> None:
        body = content.read_bytes() if isinstance(content, Path) else content
        if name.endswith(".html"):
            script = f'<script type="module" src="{OWN}reload.js?build={preview.build}"></script>'
            body = body.replace(b"</body>", f"{script}</body>".encode())
        is_hashed = status == 200 and name.startswith(("assets/", "packs/"))
        headers = {
            "Content-Type": TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
            "Content-Length": str(len(body)),
            "Cache-Control": "max-age=86400" if is_hashed else "no-cache",
        }
        self._start(status, headers)
        self.wfile.write(body)

    def _stream_events(self) -> None:
        self._start(200, {"Content-Type": "text/event-stream", "Cache-Control": "no-store"})
        while True:
            with self.server.changed:
                state = {"build": self.server.preview.build, "problem": self.server.preview.problem}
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
    Bundle()  # Without Node, no save would help.
    with _listen(port) as server, contextlib.ExitStack() as on_exit:
        on_exit.callback(server.runner.close)
        builder = on_exit.enter_context(ThreadPoolExecutor(1))
        on_exit.callback(Interpreter.abandon_all)
        saved = before = _saved_state(folder)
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
