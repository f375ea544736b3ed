"""Show formulas, formatted text and images, as in Jupyter."""

import functools
from pathlib import Path
from typing import Any

from posteriori.kernel import say
from posteriori.kernel.output import outputs
from posteriori.kernel.output.display import show
from pycore.base.display import Displayable, Output

__all__ = """Audio Code DisplayHandle FileLink HTML IFrame Image JSON Javascript Latex Markdown Math Pretty SVG Video
YouTubeVideo clear_output display display_html display_jpeg display_latex display_markdown display_png
set_matplotlib_formats update_display""".split()  # noqa: SIM905


def display(*objects: object, display_id: object = None, **options: Any) -> "DisplayHandle | None":
    """Display objects now, each in its richest form."""
    show(*objects, **options)
    return DisplayHandle() if display_id else None


def clear_output(wait: bool = False) -> None:
    """Remove what this run has shown. With `wait`, only once there is something to show in its place."""
    outputs.channel.clear(wait)
    outputs.channel.offer()


def update_display(obj: object, **_: object) -> None:
    """Show `obj` in place of all that this run has shown."""
    show(obj, clear=True)


class DisplayHandle:
    def __init__(self, display_id: object = None) -> None:
        self.display_id = display_id

    display = staticmethod(show)
    update = staticmethod(update_display)


def set_matplotlib_formats(*formats: str, **_: object) -> None:
    """Does nothing: figures are always sharp PNGs here."""


def _read(source: object) -> bytes:
    if str(source).startswith(("http://", "https://")):
        from urllib.request import urlopen

        return urlopen(str(source)).read()  # type: ignore[no-any-return]
    return Path(str(source)).read_bytes()


class _Text:
    def __init__(self, data: object = None, url: str | None = None, filename: object = None, **_: object) -> None:
        self.data = _read(url or filename).decode() if url or filename else str(data or "")


class Markdown(_Text):
    """Formatted text, with formulas between dollar signs: Markdown("The **mean** is $\\\\mu$")."""

    def _repr_markdown_(self) -> str:
        return self.data


class Latex(_Text):
    """Text with formulas between dollar signs."""

    def _repr_latex_(self) -> str:
        return self.data


class Math(_Text):
    """One formula, in LaTeX: Math(r"\\frac{1}{2}")."""

    def _repr_latex_(self) -> str:
        return f"$${self.data.strip().strip('$')}$$"


class HTML(_Text):
    """The text, lists, tables and colours of some HTML, or a matplotlib animation. No script is run."""

    def _repr_html_(self) -> str:
        return self.data


class Pretty(_Text):
    """Plain text."""

    def __repr__(self) -> str:
        return self.data


class Code(Pretty):
    """Source code, as plain text."""


class JSON:
    """A list or a dictionary, indented."""

    def __init__(self, data: object = None, **_: object) -> None:
        self.data = data

    def __repr__(self) -> str:
        import json

        return json.dumps(self.data, indent=2, ensure_ascii=False, default=str)


class Image:
    """A PNG, JPEG, GIF or WebP image, from its bytes, its file's name or its URL."""

    def __init__(
        self,
        data: object = None,
        url: str | None = None,
        filename: object = None,
        *,
        width: float | None = None,
        height: float | None = None,
        **_: object,
    ) -> None:
        self.data = data if isinstance(data, bytes) else _read(data or url or filename)
        self.width, self.height = width, height

    def _repr_png_(self) -> tuple[bytes, dict[str, float | None]]:
        return self.data, {"width": self.width, "height": self.height}


class _NotShown(Displayable):
    """What would need the page to run a script, or to load something from where code tells it to."""

    def __init__(self, source: object = "", *_: object, **options: object) -> None:
        self.source = options.get("src") or options.get("url") or source

    def _outputs_(self) -> list[Output]:
        is_address = isinstance(self.source, str) and self.source.startswith("http")
        text = say("notebook.not_shown", name=type(self).__name__) + f" {self.source}" * is_address
        return [{"kind": "notice", "text": text[:2000]}]


class YouTubeVideo(_NotShown):
    def __init__(self, id: str, *_: object, **__: object) -> None:
        super().__init__(f"https://www.youtube.com/watch?v={id}")


Audio, FileLink, IFrame, Javascript, SVG, Video = (
    type(name, (_NotShown,), {}) for name in ("Audio", "FileLink", "IFrame", "Javascript", "SVG", "Video")
)


def _display_as(kind: str, *objects: object, raw: bool = False, **_: object) -> None:
    show(*({kind: each} if raw else each for each in objects), raw=raw)


display_html = functools.partial(_display_as, "text/html")
display_markdown = functools.partial(_display_as, "text/markdown")
display_latex = functools.partial(_display_as, "text/latex")
display_png = functools.partial(_display_as, "image/png")
display_jpeg = functools.partial(_display_as, "image/jpeg")
