"""The files that lessons read by URL. The build fetches each once, and the site carries a copy."""

import http.client
import shutil
import threading
import time
import urllib.parse
import urllib.request
from pathlib import Path

from posteriori.builder.support.cache import cache_folder, cached_file, digest, is_whole
from posteriori.builder.support.errors import say
from posteriori.builder.support.progress import report
from pycore.tables.reading.source import MOST_BYTES, MOST_MEGABYTES

KEPT_SECONDS = 24 * 60 * 60
PATIENCE_SECONDS = 30


class Downloads:
    """A copy is the file's media type, a line break, and its content."""

    def __init__(self, again: bool = False) -> None:
        self._oldest_wanted = time.time_ns() - (0 if again else KEPT_SECONDS * 10**9)
        self._copies: dict[str, Path] = {}
        self._one_at_a_time = threading.Lock()
        self.problems: dict[str, str] = {}  # By URL, why there is no copy or only an old one.

    def copy_of(self, url: str) -> Path | None:
        with self._one_at_a_time:
            if url not in self._copies and url not in self.problems and (copy := self._newest(url)):
                self._copies[url] = copy
            return self._copies.get(url)

    def forget_failures(self) -> None:
        self.problems = {url: problem for url, problem in self.problems.items() if url in self._copies}

    def _newest(self, url: str) -> Path | None:
        kind = f"downloads/{digest(url)}"
        kept = sorted(int(each.name) for each in cache_folder(kind).iterdir() if each.name.isdigit() and is_whole(each))
        old = cache_folder(kind) / f"{kept[-1]}/data" if kept else None
        if kept and kept[-1] >= self._oldest_wanted:
            return old
        try:
            copy = cached_file(kind, str(time.time_ns()), lambda: _fetch(url))
        except (OSError, ValueError, http.client.HTTPException) as problem:
            self.problems[url] = say("course.old_copy" if old else "course.no_copy", url=url, problem=problem)
            return old
        for outdated in kept[:-1]:  # Another build may be reading the last.
            shutil.rmtree(cache_folder(kind) / str(outdated), ignore_errors=True)
        return copy


def _fetch(url: str) -> bytes:
    report(say("toolchain.downloading", name=url))
    # As a browser does, for spaces and accents. Some sites refuse Python's own name.
    request = urllib.request.Request(
        urllib.parse.quote(url, "%/:=&?~#+!$,;'@()*[]"), headers={"User-Agent": "Posteriori"}
    )
    with urllib.request.urlopen(request, timeout=PATIENCE_SECONDS) as response:
        content: bytes = response.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise ValueError(f"> {MOST_MEGABYTES} MB")
        content += response.read()  # Nothing is left, but this is what reports a file that was cut off.
        return f"{response.headers.get('Content-Type', '')}\n".encode() + bytes(content)
