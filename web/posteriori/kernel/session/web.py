"""Data by URL. A browser has no sockets, so urllib, and through it pandas, numpy and seaborn, asks the browser instead.

Whether the worker may reach the network at all is not decided here, but by the page: app/src/runtime/network.ts.
"""

import ast
import contextlib
import io
import re
from collections.abc import Iterator
from http import HTTPStatus
from http.client import HTTPResponse
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.error import URLError
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

from pyodide.ffi import run_sync

from posteriori.kernel import say
from posteriori.kernel.host import bridge, packs
from posteriori.kernel.host.download_names import name_of_copy
from posteriori.kernel.output import outputs

MOST_MEGABYTES = 50
PATIENCE_SECONDS = 30
# The browser sets these itself. Setting one would make it ask the other site for leave, which few give.
BROWSERS_HEADERS = ("host", "user-agent", "connection", "content-length", "accept-encoding")
# The browser has undone what these describe.
OUTDATED_HEADERS = ("content-length", "content-encoding", "transfer-encoding")
# github.com redirects these addresses to one that pages may read, but does not let a page follow.
GITHUB_FILE = re.compile(r"https?://(?:www\.)?github\.com/([^/]+/[^/]+)/(?:raw/(.+)|blob/(.+)\?raw=[Tt]rue)")
READERS = re.compile(r"read_\w+|loadtxt|genfromtxt|urlopen|urlretrieve")

# By the channel of each run, or move of a control: the URLs asked for, with any answer that came ahead and is unused.
_asked: WeakKeyDictionary[outputs.Channel, dict[str, dict[str, Any] | None]] = WeakKeyDictionary()


class DownloadError(URLError):
    __module__ = "urllib.error"

    def __str__(self) -> str:
        return str(self.reason)


class _Received(io.BytesIO):
    def flush(self) -> None:
        """A response flushes this as it closes, and the garbage collector may have closed this first."""


def adapt() -> None:
    from urllib.request import AbstractHTTPHandler

    AbstractHTTPHandler.do_open = _open  # type: ignore[method-assign, assignment]


async def download_ahead(code: str) -> None:
    """Where Python cannot pause, a download shows no progress. So those that are certain to come are made first."""
    with contextlib.suppress(SyntaxError, ValueError):
        for url in dict.fromkeys(_certain_urls(ast.parse(code))):
            _asked.setdefault(outputs.channel, {})[url] = _sites_copy(url) or await bridge.download(_wanted(url))


def _certain_urls(module: ast.Module) -> Iterator[str]:
    """Those that plain statements give to a reader, written out or through a name."""
    texts: dict[str, str] = {}

    def text_of(node: ast.expr) -> str:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return node.value
        return texts.get(node.id, "") if isinstance(node, ast.Name) else ""

    for statement in module.body:
        is_plain = isinstance(statement, ast.Assign | ast.Expr)
        for node in ast.walk(statement):
            if isinstance(node, ast.Call) and is_plain and node.args and _only_reads(node):
                yield from re.findall(r"^https?://\S+$", text_of(node.args[0]))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                texts[node.id] = text_of(statement.value) if isinstance(statement, ast.Assign) else ""


def _only_reads(call: ast.Call) -> bool:
    name = ast.unparse(call.func).rpartition(".")[2]
    sends = (name == "urlopen" and len(call.args) > 1) or any(
        it.arg in ("data", "storage_options") for it in call.keywords
    )
    return bool(READERS.fullmatch(name)) and not sends


def _wanted(url: str) -> dict[str, Any]:
    """A Wanted of app/src/runtime/worker/web.ts."""
    # Code that asks twice in one run is watching for a change.
    may_reuse = url not in _asked.get(outputs.channel, ())
    if found := GITHUB_FILE.fullmatch(url):
        url = f"https://raw.githubusercontent.com/{found[1]}/{found[2] or found[3]}"
    limits = {"mostBytes": MOST_MEGABYTES * 2**20, "patienceMs": PATIENCE_SECONDS * 1000}
    return {"url": url, "method": "GET", "headers": [], "mayReuse": may_reuse} | limits


def _sites_copy(url: str) -> dict[str, Any] | None:
    """What a lesson reads by URL, the build has fetched: see builder/course/downloads.py."""
    name = name_of_copy(_wanted(url)["url"])
    if name not in packs.data_sizes:
        return None
    media_type, _, body = (Path.home() / name).read_bytes().partition(b"\n")
    head = {"status": 200, "reason": "OK", "url": url, "headers": [["content-type", media_type.decode()]]}
    return {"head": head, "body": body}


def _open(_handler: object, _connection: object, request: Any, **_: object) -> HTTPResponse:
    outputs.channel.offer(pause=1)
    url, method = request.full_url, request.get_method()
    headers = [[name, str(value)] for name, value in request.header_items() if name.lower() not in BROWSERS_HEADERS]
    asked = _asked.setdefault(outputs.channel, {})
    answer = (asked.get(url) or _sites_copy(url)) if method == "GET" and not headers else None
    if answer is None:
        wanted = _wanted(url) | {"method": method, "headers": headers}
        if request.data is not None:
            wanted["body"] = request.data.read() if hasattr(request.data, "read") else request.data
        if isinstance(request.timeout, int | float):
            wanted["patienceMs"] = request.timeout * 1000
        answer = run_sync(bridge.download(wanted)) if packs.can_wait else bridge.download_now(wanted)
    asked[url] = None
    if "problem" in answer:
        raise DownloadError(_explained(answer["problem"], url))
    return _response(answer["head"], answer["body"], method)


def _explained(problem: str, url: str) -> str:
    host = urlsplit(url).netloc
    message = say(f"web.{problem}", host=host, most=MOST_MEGABYTES)
    if problem in ("forbidden", "unreachable") and host.removeprefix("www.") == "github.com":
        return f"{message} {say('web.use_raw')}"
    if problem == "unreachable" and url.startswith("http:"):
        return f"{message} {say('web.use_https')}"
    return message


def _response(head: dict[str, Any], body: bytes, method: str) -> HTTPResponse:
    """As if it had come from a socket, so that it has all that urllib's callers expect."""
    status = head["status"]
    headers = [
        f"{name}: {value}" for name, value in head["headers"] if method == "HEAD" or name not in OUTDATED_HEADERS
    ]
    lines = [f"HTTP/1.1 {status} {head['reason']}", *headers, f"content-length: {len(body)}", "", ""]
    stream = _Received("\r\n".join(lines).encode("latin-1") + body)
    response: Any = HTTPResponse(SimpleNamespace(makefile=lambda _: stream), method=method)  # type: ignore[arg-type]
    response.begin()
    response.url, response.msg = head["url"], response.reason
    if status >= HTTPStatus.BAD_REQUEST:
        meanings = {401: "private", 403: "private", 404: "not_found", 410: "not_found"}
        meaning = meanings.get(status, "refused" if status < HTTPStatus.INTERNAL_SERVER_ERROR else "broken")
        response.msg = say(f"web.{meaning}", host=urlsplit(head["url"]).netloc)
    return response  # type: ignore[no-any-return]
