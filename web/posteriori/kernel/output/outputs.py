"""Turns what code prints and shows into typed outputs, capped so that a flood cannot freeze the page."""

import contextlib
import io
import sys
import time
from collections.abc import Callable, Iterator

from posteriori.kernel import say
from posteriori.kernel.host import bridge
from pycore.base.display import Output

# app/src/model/outputs/budget.ts holds the page to the same caps.
MOST_CHARACTERS = 100_000
MOST_LINES = 2_000
MOST_RICH_OUTPUTS = 50
UNFINISHED_LINE_SECONDS = 0.05


class Channel:
    """The outputs of one run."""

    def __init__(self, send: Callable[[Output], None]) -> None:
        self.send = send
        self.characters = self.lines = self.rich_outputs = 0
        self.pending, self.pending_stream, self.sent_at = "", "stdout", 0.0
        self.text_is_cut = False
        self.figure_height: float | None = None  # In inches: a lesson cell's `fig-height`.

    def write(self, text: str, stream: str) -> None:
        if self.text_is_cut or not text:
            return
        if stream != self.pending_stream:
            self.flush()
        kept = "".join(text[: MOST_CHARACTERS - self.characters].splitlines(keepends=True)[: MOST_LINES - self.lines])
        self.characters += len(kept)
        self.lines += kept.count("\n")
        self.pending += kept
        self.pending_stream = stream
        if len(kept) < len(text):
            self.text_is_cut = True
            self.notice(say("outputs.too_much_text", lines=MOST_LINES, characters=MOST_CHARACTERS))
        elif "\n" in kept or time.monotonic() - self.sent_at > UNFINISHED_LINE_SECONDS:
            self.flush()

    def flush(self) -> None:
        if self.pending:
            self.send({"kind": "text", "text": self.pending, "stream": self.pending_stream})
            self.pending, self.sent_at = "", time.monotonic()

    def emit(self, output: Output) -> None:
        self.flush()
        self.send(output)

    def notice(self, text: str) -> None:
        self.emit({"kind": "notice", "text": text})

    @contextlib.contextmanager
    def diverted(self, send: Callable[[Output], None]) -> Iterator[None]:
        """Sends outputs elsewhere for a while. They still count towards this run's caps."""
        self.flush()
        usual, self.send = self.send, send
        try:
            yield
        finally:
            self.flush()
            self.send = usual

    def admit_rich_output(self) -> bool:
        """Asked before the work of drawing a figure, chart or table."""
        self.rich_outputs += 1
        if self.rich_outputs == MOST_RICH_OUTPUTS + 1:
            self.notice(say("outputs.too_many_pictures", most=MOST_RICH_OUTPUTS))
        return self.rich_outputs <= MOST_RICH_OUTPUTS


channel = Channel(bridge.emit)


@contextlib.contextmanager
def new_channel(send: Callable[[Output], None] = bridge.emit) -> Iterator[Channel]:
    global channel
    outer, channel = channel, Channel(send)
    try:
        yield channel
    finally:
        channel.flush()
        channel = outer


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, text: str) -> int:
        channel.write(text, self.name)
        return len(text)

    def flush(self) -> None:
        channel.flush()

    def writable(self) -> bool:
        return True


def install() -> None:
    sys.stdout, sys.stderr = _Stream("stdout"), _Stream("stderr")
