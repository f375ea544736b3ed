"""Serves a folder on loopback as GitHub Pages serves a project site, over a link that can be slow or broken."""

import functools
import gzip
import mimetypes
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

COMPRESSIBLE = ("text/", "application/json", "application/wasm", "image/svg")
PIECE = 8192


@functools.cache
def gzipped(path, modified):
    return gzip.compress(path.read_bytes(), 6)


def content_type(path):
    guessed = "text/javascript" if path.suffix in (".js", ".mjs") else mimetypes.guess_type(path)[0]
    return guessed or "application/octet-stream"


class Link:
    """One pipe that all connections share. A browser's own throttle does not reliably reach its workers."""

    def __init__(self, megabits=None, round_trip=0.0):
        self.seconds_per_byte = 8 / (megabits * 1e6) if megabits else 0
        self.round_trip = round_trip
        self.bytes_sent = 0
        self._busy_until = 0.0
        self._lock = threading.Lock()

    def carry(self, size):
        with self._lock:
            self.bytes_sent += size
            # The slack stands for a socket's buffer, which keeps the link busy while a thread wakes up.
            self._busy_until = max(self._busy_until, time.monotonic() - 0.005) + size * self.seconds_per_byte
            arrival = self._busy_until
        if self.seconds_per_byte:
            time.sleep(max(0, arrival - time.monotonic()))


class PagesServer(ThreadingHTTPServer):
    """`sites` maps a sub-path to a folder; changing it is a new deployment.

    `interfere(path)` may return an HTTP status to answer with, "drop" to hang up, or "stall" to send half and wait.
    """

    request_queue_size = 128

    def __init__(self, folder, link=None):
        super().__init__(("127.0.0.1", 0), PagesHandler)
        self.sites = {"course": Path(folder)}
        self.link = link or Link()
        self.interfere = lambda path: None
        self.withheld = set()  # Files to answer with 404, from a site's root.
        self.requests = []
        self.closed = threading.Event()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/course/"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def compress_ahead(self):
        """So that no timing pays for it."""
        for path in (path for folder in self.sites.values() for path in folder.rglob("*.*")):
            if path.is_file() and content_type(path).startswith(COMPRESSIBLE):
                gzipped(path, path.stat().st_mtime_ns)

    def handle_error(self, request, client_address):
        pass  # Browsers hang up whenever they like.


class PagesHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        route = unquote(urlsplit(self.path).path)
        self.server.requests.append(route)
        time.sleep(self.server.link.round_trip)
        trouble = self.server.interfere(route)
        name, _, rest = route.lstrip("/").partition("/")
        folder = self.server.sites.get(name)
        path = folder and folder / (rest + "index.html" if route.endswith("/") else rest)
        if trouble == "drop" or self.server.closed.is_set():
            self.close_connection = True
        elif isinstance(trouble, int):
            self.answer(trouble)
        elif path and path.is_dir():
            self.answer(301, {"Location": f"{route}/"})
        elif path and path.is_file() and ".." not in path.parts and rest not in self.server.withheld:
            self.send_file(path, stall=trouble == "stall")
        else:
            self.answer(404)

    def send_file(self, path, stall):
        modified = path.stat().st_mtime_ns
        headers = {
            "Content-Type": content_type(path),
            "Cache-Control": "max-age=600",
            "Access-Control-Allow-Origin": "*",
            "ETag": f'"{modified:x}"',  # So every deployment changes every ETag.
        }
        if self.headers["If-None-Match"] == headers["ETag"]:
            self.answer(304, headers)
        elif headers["Content-Type"].startswith(COMPRESSIBLE):
            self.answer(200, headers | {"Content-Encoding": "gzip"}, gzipped(path, modified), stall)
        else:
            self.answer(200, headers, path.read_bytes(), stall)

    def answer(self, status, headers=None, body=b"", stall=False):
        self.send_response(status)
        for header in (headers or {}).items():
            self.send_header(*header)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        sent = memoryview(body)[: len(body) // 2 if stall else None]
        piece = PIECE if self.server.link.seconds_per_byte else max(len(sent), 1)
        for start in range(0, len(sent), piece):
            self.server.link.carry(len(sent[start : start + piece]))
            self.wfile.write(sent[start : start + piece])
        if stall:
            self.server.closed.wait(60)
            self.close_connection = True

    def log_message(self, *_):
        pass
