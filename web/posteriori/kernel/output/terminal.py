"""The last line of printed text, which a carriage return, a backspace or an erasing code can still change."""

import re

ESCAPE = "\x1b"
PIECES = re.compile(r"[^\n\r\x08\x1b]+|\x1b\[[012]?[KG]|.", re.DOTALL)


class Line:
    """Colour codes stay in the text, for the page to read."""

    def __init__(self) -> None:
        self.text = ""
        self._column = 0

    def write(self, text: str, most_characters: int, most_lines: int) -> tuple[str, bool]:
        """Returns the lines that `text` finishes, and whether some of it did not fit. This line counts as used."""
        finished: list[str] = []
        for found in PIECES.finditer(text):
            piece = found[0]
            if piece == "\r" or (piece[0] == ESCAPE and piece[-1] == "G"):
                self._column = 0
            elif piece == "\b":
                self._column = max(0, self._column - 1)
            elif piece[0] == ESCAPE and piece[-1] == "K":
                self.text = self.text[: self._column] if piece[2] in "0K" else ""
                self._column = len(self.text)
            elif len(finished) >= most_lines or (piece == "\n" and len(self.text) >= most_characters):
                return "".join(finished), True
            elif piece == "\n":
                finished.append(self.text + "\n")
                most_characters -= len(finished[-1])
                self.text, self._column = "", 0
            elif not self._put(piece, most_characters):
                return "".join(finished), True
        return "".join(finished), False

    def _put(self, piece: str, most_characters: int) -> bool:
        kept = piece[: most_characters - self._column]
        end = self._column + len(kept)
        # Codes take up no columns on a screen, so writing over part of a coloured line would cut one in two.
        rest = "" if end >= len(self.text) or ESCAPE in self.text or kept == ESCAPE else self.text[end:]
        self.text, self._column = self.text[: self._column] + kept + rest, end
        return len(kept) == len(piece)
