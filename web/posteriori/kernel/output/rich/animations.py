"""matplotlib's animations, drawn frame by frame for the page to play."""

import contextlib
import functools
import io
import time
from typing import Any

from matplotlib import pyplot
from matplotlib.animation import AbstractMovieWriter, Animation
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from posteriori.kernel import say
from posteriori.kernel.output import figures, outputs
from posteriori.kernel.output.rich import images

PIXEL_RATIO = 1.25
LONGEST_SIDE = 1200
QUIET_SECONDS = 0.5


def adapt() -> None:
    """Lets a figure know its animations. There is no ffmpeg here, so a video becomes the player that needs none."""
    create, to_player = Animation.__init__, Animation.to_jshtml

    @functools.wraps(create)
    def remembered(self: Animation, fig: Figure, *arguments: Any, **options: Any) -> None:
        create(self, fig, *arguments, **options)
        vars(fig).setdefault("posteriori_animations", []).append(self)

    @functools.wraps(to_player)
    def player(self: Any, *arguments: Any, **options: Any) -> str:
        html = to_player(self, *arguments, **options)
        pyplot.close(self._fig)  # Or the end of the cell would draw it all again.
        return html

    Animation.__init__, Animation.to_jshtml = remembered, player  # type: ignore[method-assign]
    Animation.to_html5_video = lambda self, embed_limit=None: self.to_jshtml()  # type: ignore[method-assign]


def show_if_animated(figure: Figure) -> bool:
    animations = vars(figure).get("posteriori_animations")
    if animations:
        show(animations[-1])
    return bool(animations)


def show(animation: Any) -> None:
    figure = animation._fig
    pyplot.close(figure)
    if not outputs.channel.admit_rich_output():
        return
    if outputs.channel.figure_height:
        figure.set_figheight(outputs.channel.figure_height)
    dots_per_inch = min(PIXEL_RATIO * figures.CSS_PIXELS_PER_INCH, LONGEST_SIDE / max(figure.get_size_inches()))
    recorder = _Recorder()
    with contextlib.suppress(_Enough):
        animation.save("unused", writer=recorder, dpi=dots_per_inch)
    if not recorder.frames:
        raise ValueError(say("rich.no_frames"))
    interval, repeats = getattr(animation, "_interval", images.USUAL_FRAME_MS), getattr(animation, "_repeat", True)
    shown = images.animation(recorder.frames, interval, repeats, figures.description(figure), PIXEL_RATIO)
    outputs.channel.emit(shown)


class _Enough(Exception):
    """Ends an animation that is too long, or has no end."""


class _Recorder(AbstractMovieWriter):
    def setup(self, fig: Figure, outfile: Any, dpi: float | None = None) -> None:
        super().setup(fig, outfile, dpi)
        self.frames: list[bytes] = []
        self._started = time.monotonic()
        self._usual_dpi, fig.dpi = fig.dpi, self.dpi

    def grab_frame(self, **_: Any) -> None:
        canvas: Any = self.fig.canvas if isinstance(self.fig.canvas, FigureCanvasAgg) else FigureCanvasAgg(self.fig)
        canvas.draw()
        # With 256 colours a frame is a third of the size, and quicker to compress.
        picture = Image.frombuffer("RGBA", canvas.get_width_height(physical=True), canvas.buffer_rgba())
        file = io.BytesIO()
        picture.quantize().save(file, format="png")
        self.frames.append(file.getvalue())
        if time.monotonic() - self._started > QUIET_SECONDS:
            outputs.channel.write("\r" + say("rich.drawing_frames", count=len(self.frames)), "stderr")
        if len(self.frames) > images.MOST_FRAMES:
            raise _Enough

    def finish(self) -> None:
        self.fig.dpi = self._usual_dpi
        outputs.channel.write("\r\x1b[K", "stderr")
