"""Turns what code prints and shows into typed outputs, capped so that a flood cannot freeze the page."""

import contextlib
import io
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from posteriori.kernel import say
from posteriori.kernel.host import bridge
from posteriori.kernel.output import terminal
from pycore.base.display import Output

# app/src/model/outputs/budget.ts holds the page to the same caps.
MOST_CHARACTERS = 100_000
MOST_LINES = 2_000
MOST_RICH_OUTPUTS = 50
REDRAW_SECONDS = 0.05
MOST_REDRAWS_AT_ONCE = 20


@dataclass
class Spent:
    """How much of the caps is used by what is on show."""

    characters: int = 0
    lines: int = 0
    rich_outputs: int = 0
    text_is_cut: bool = False


class Channel:
    """The outputs of one run.

    What replaces earlier output, after a carriage return or `clear`, is sent only a few times a second. Where nobody
    watches the run as it goes, as with a slider's function, only the final state is sent.
    """

    def __init__(self, send: Callable[[Output], None] | None) -> None:
        """Without `send`, nothing is shown, and so nothing is drawn."""
        self._spent_elsewhere = Spent() if send else Spent(rich_outputs=MOST_RICH_OUTPUTS + 1, text_is_cut=True)
        self.spent = replace(self._spent_elsewhere)
        self.figure_height: float | None = None  # In inches: a lesson cell's `fig-height`.
        self._send, self._is_watched = send or (lambda _: None), send is bridge.emit
        self._observers: list[Callable[[Output], None]] = []
        self._line, self._stream = terminal.Line(), "stdout"
        self._finished = ""  # Whole lines that are not sent yet.
        self._shown = ""  # What the page has of its last, unfinished line.
        self._held: list[Output] = []  # What waits to be sent, after a clearing if `_must_clear`.
        self._must_clear = self._clears_at_next = False
        self._sent_at = self._redraws_due = 0.0

    def write(self, text: str, stream: str) -> None:
        if text:
            self.clear_if_due()
        spent = self.spent
        if spent.text_is_cut or not text:
            return
        if stream != self._stream:
            self._end_line()
            self._stream = stream
        before = len(self._line.text)
        room = before + MOST_CHARACTERS - spent.characters
        finished, spent.text_is_cut = self._line.write(text, room, MOST_LINES - spent.lines)
        spent.characters += len(finished) + len(self._line.text) - before
        spent.lines += finished.count("\n")
        self._finished += finished
        if spent.text_is_cut:
            self.notice(say("outputs.too_much_text", lines=MOST_LINES, characters=MOST_CHARACTERS))
        elif finished or "\r" in text or time.monotonic() - self._sent_at > REDRAW_SECONDS:
            self.offer()

    def emit(self, output: Output) -> None:
        self.clear_if_due()
        self._end_line()
        self._held.append(output)
        self.offer()

    def notice(self, text: str) -> None:
        self.emit({"kind": "notice", "text": text})

    def clear(self, wait: bool = False) -> None:
        """Removes what was shown, which frees its share of the caps. With `wait`, only once there is more to show."""
        self._clears_at_next = wait
        if not wait:
            self._line, self._finished, self._shown, self._held = terminal.Line(), "", "", []
            self.spent, self._must_clear = replace(self._spent_elsewhere), self._is_watched

    def clear_if_due(self) -> None:
        if self._clears_at_next:
            self.clear()

    def offer(self, pause: float = 0) -> None:
        """Sends what waits, unless it is a redrawing that comes too soon. The code is about to rest for `pause`."""
        if not self._is_watched:
            return
        if self._must_clear or not (self._finished or self._line.text.startswith(self._shown)):
            now = time.monotonic()
            if self._redraws_due > now + pause + MOST_REDRAWS_AT_ONCE * REDRAW_SECONDS:
                return
            self._redraws_due = max(self._redraws_due, now) + REDRAW_SECONDS
        self.flush()

    def flush(self) -> None:
        self._hold_text()
        held, self._held = self._held, []
        if self._must_clear:
            held.insert(0, {"kind": "clear"})
        self._must_clear, self._sent_at = False, time.monotonic()
        for output in held:
            for observe in self._observers:
                observe(output)
            self._send(output)

    @contextlib.contextmanager
    def observed(self, observe: Callable[[Output], None]) -> Iterator[None]:
        """For a while, `observe` sees each output as it is sent."""
        self._observers.append(observe)
        try:
            yield
            self.flush()
        finally:
            self._observers.remove(observe)

    @contextlib.contextmanager
    def diverted(self, send: Callable[[Output], None]) -> Iterator[None]:
        """Sends outputs elsewhere for a while. They still count towards this run's caps."""
        self._settle()
        usual = self._send, self._is_watched, self._spent_elsewhere, self._clears_at_next
        self._send, self._is_watched, self._spent_elsewhere = send, False, replace(self.spent)
        self._clears_at_next = False
        try:
            yield
        finally:
            self._settle()
            self._send, self._is_watched, self._spent_elsewhere, self._clears_at_next = usual

    def admit_rich_output(self) -> bool:
        """Asked before the work of drawing a figure, chart or table."""
        self.clear_if_due()
        self.spent.rich_outputs += 1
        if self.spent.rich_outputs == MOST_RICH_OUTPUTS + 1:
            self.notice(say("outputs.too_many_pictures", most=MOST_RICH_OUTPUTS))
        return self.spent.rich_outputs <= MOST_RICH_OUTPUTS

    def _settle(self) -> None:
        self._end_line()
        self.flush()

    def _end_line(self) -> None:
        """After other output, a carriage return cannot reach back to this line."""
        self._hold_text()
        self._line, self._shown = terminal.Line(), ""

    def _hold_text(self) -> None:
        text = self._finished + self._line.text
        if not text.startswith(self._shown):
            self._held.append({"kind": "text", "text": text, "stream": self._stream, "replaces": True})
        elif text != self._shown:
            self._held.append({"kind": "text", "text": text[len(self._shown) :], "stream": self._stream})
        self._finished, self._shown = "", self._line.text


channel = Channel(bridge.emit)


@contextlib.contextmanager
def new_channel(send: Callable[[Output], None] | None = bridge.emit) -> Iterator[Channel]:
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
        channel.offer()

    def writable(self) -> bool:
        return True


def install() -> None:
    sys.stdout, sys.stderr = _Stream("stdout"), _Stream("stderr")
