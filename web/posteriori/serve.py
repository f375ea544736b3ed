"""Serves a built site on loopback."""

import functools
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from posteriori.builder.build import build


class Handler(SimpleHTTPRequestHandler):
    # Windows takes types from its registry, which often calls a script plain text.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def log_message(self, format: str, *args: object) -> None:
        pass


def serve(course_folder: Path, out: Path, port: int) -> None:
    build(course_folder, out)
    with ThreadingHTTPServer(("127.0.0.1", port), functools.partial(Handler, directory=str(out))) as server:
        print(f"Serving at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)", flush=True)
        server.serve_forever()
