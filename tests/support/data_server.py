"""Another site, on loopback, that has data for code to read by URL."""

import contextlib
import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

FILES = {
    "/heights.csv": b"name,height\nAna,160\nBia,170\n",
    "/numbers.txt": b"1 2\n3 4\n",
    "/numbers.txt.gz": gzip.compress(b"5 6\n"),
    "/dataset_names.txt": b"heights\n",
    "/code.js": b"",
}
# Asks for a file at `other`, and one at `own`, in each way that a worker has.
EVERY_ROUTE = """
import asyncio, js, micropip, urllib.request
from pyodide.ffi import create_once_callable

async def ended(source, *events):
    done = asyncio.Event()
    for event in events:
        source.addEventListener(event, create_once_callable(lambda _: done.set()))
    await done.wait()

def blocking():
    request = js.XMLHttpRequest.new()
    request.open("GET", url, False)
    request.send()

def nested(code):
    script = f"Promise.resolve().then(() => {{code}}).catch(() => 0).then(() => postMessage(0))"
    return ended(js.Worker.new("data:text/javascript," + js.encodeURIComponent(script)), "message", "error")

for url in "{other}/code.js", "{own}sent-out.js":
    for route in [
        lambda: js.fetch(url),
        blocking,
        lambda: ended(js.WebSocket.new(url.replace("http", "ws")), "error"),
        lambda: ended(js.EventSource.new(url), "error"),
        lambda: js.FontFace.new("a", f"url({{url}})").load(),
        lambda: nested(f"fetch('{{url}}')"),
        lambda: nested(f"import('{{url}}')"),
        lambda: nested(f"importScripts('{{url}}')"),
        lambda: micropip.install("a", index_urls=url),
    ]:
        try:
            await asyncio.wait_for(route(), 2)  # In WebKit, a refused fetch never reaches Python.
        except Exception:
            pass
print("tried all")
urllib.request.urlopen("{other}/heights.csv")
"""
MEGABYTE = b"0\n" * 2**19


class DataServer(ThreadingHTTPServer):
    """The query chooses how it answers. `?slow` sends half of 2 MB, and the rest once `release` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), DataHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.connections = 0
        self.release = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release.set()
        self.shutdown()
        self.server_close()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True


class DataHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(f"{self.command} {self.path}")
        _, _, path, how, _ = urlsplit(self.path)
        pieces = {"slow": [MEGABYTE] * 2, "huge": [MEGABYTE] * 51, "unmeasured": [MEGABYTE] * 51}.get(how)
        if self.command == "POST":
            pieces = [self.rfile.read(int(self.headers["Content-Length"])).upper()]
        pieces = pieces or [FILES.get(path, b"")]
        self.send_response(int(how) if how.isdigit() else 200 if path in FILES else 404)
        if how != "private":
            self.send_header("Access-Control-Allow-Origin", "*")
        if how != "unmeasured":
            self.send_header("Content-Length", str(sum(map(len, pieces)) + (how == "cut")))
        if how == "changing":
            self.send_header("Cache-Control", "no-store")
        if how == "302":
            self.send_header("Location", path)
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            for piece in [] if self.command == "HEAD" else pieces:
                self.wfile.write(piece)
                if how == "slow":
                    self.server.release.wait(60)

    do_HEAD = do_POST = do_GET

    def log_message(self, *_):
        pass
