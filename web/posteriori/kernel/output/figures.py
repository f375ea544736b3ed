"""matplotlib's backend in the worker: it needs no DOM, and `plt.show()` sends each figure as a PNG."""

import io
import sys
from typing import Any

import numpy as np
from matplotlib._pylab_helpers import Gcf
from matplotlib.artist import Artist
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from posteriori.kernel import say
from posteriori.kernel.output import outputs, pictures

PIXEL_RATIO = 2
CSS_PIXELS_PER_INCH = 96
QUICK_PNG = {"compress_level": 3}


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        _send(self.canvas.figure)


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager


def show(*, block: bool | None = None) -> None:
    for manager in sorted(Gcf.get_all_fig_managers(), key=lambda manager: manager.num):
        _send(manager.canvas.figure)


def close_all() -> None:
    Gcf.destroy_all()


def display_artist(artist: Any) -> None:
    """A figure as a cell's value is drawn. Any other artist is only what a plotting call happened to return."""
    if isinstance(artist, Figure):
        _send(artist)


def is_by_product(value: object, depth: int = 2) -> bool:
    """Whether it is a collection of artists, such as plt.plot, plt.hist and plt.subplots return."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.flat[:1].tolist()
    elif isinstance(value, dict):
        value = next(iter(value.values()), None)
    if not isinstance(value, list | tuple) or depth == 0:
        return False
    return any(isinstance(item, Artist) or is_by_product(item, depth - 1) for item in value[:3])


def _ignore_stray_text(figure: Figure) -> None:
    """The picture is cropped to all that is drawn, so a label far off its axes would make it enormous."""
    near = figure.bbox.expanded(2, 2)
    for axes in figure.axes:
        axes.get_xlim()  # Settles the automatic limits.
        for text in axes.texts:
            if not near.overlaps(text.get_window_extent()):
                text.set_in_layout(False)


def _send(figure: Figure) -> None:
    Gcf.destroy_fig(figure)
    animations = sys.modules.get("posteriori.kernel.output.rich.animations")
    if animations and animations.show_if_animated(figure):
        return
    if not outputs.channel.admit_rich_output():
        return
    if outputs.channel.figure_height:
        figure.set_figheight(outputs.channel.figure_height)
    _ignore_stray_text(figure)
    dots_per_inch = min(PIXEL_RATIO * CSS_PIXELS_PER_INCH, pictures.LONGEST_SIDE / max(figure.get_size_inches()))
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=dots_per_inch, bbox_inches="tight", pil_kwargs=QUICK_PNG)
    outputs.channel.emit(pictures.from_png(picture.getvalue(), description(figure), PIXEL_RATIO))


def description(figure: Figure) -> str:
    words = [text for axes in figure.axes for text in (axes.get_title(), axes.get_xlabel(), axes.get_ylabel())]
    return "; ".join(dict.fromkeys(filter(None, [say("outputs.figure"), *words])))
