"""Any image as PNG, the one format that the page takes, and any series of images as an animation."""

import base64
import io
import itertools
from collections.abc import Sequence
from typing import Any

from posteriori.kernel import say
from posteriori.kernel.output import outputs, pictures
from pycore.base.display import Output

PNG_START = b"\x89PNG\r\n\x1a\n"
LONGEST_CONVERTED_SIDE = 1600
# app/src/model/outputs/budget.ts holds the page to the same cap.
MOST_FRAMES = 300
USUAL_FRAME_MS = 100


def from_bytes(data: bytes, width: float | None = None, height: float | None = None) -> Output:
    """`width` or else `height` sets its size in the page."""
    if data.startswith(PNG_START) and max(pictures.size_of(data)) <= pictures.LONGEST_SIDE:
        shown = pictures.from_png(data, say("rich.image"))
    else:
        from PIL import Image

        shown = _from_file(Image.open(io.BytesIO(data)))
    scale = float(width or 0) / shown["width"] or float(height or 0) / shown["height"] or 1
    scale = min(scale, pictures.LONGEST_SIDE / max(shown["width"], shown["height"]))
    return shown | {side: max(1, round(shown[side] * scale)) for side in ("width", "height")}


def from_pillow(image: Any) -> Output:
    return pictures.from_png(_as_png(image), say("rich.image"))


def animation(frames: Sequence[bytes], interval: float, repeats: bool, description: str, ratio: float = 1) -> Output:
    """`frames` are PNGs, and `interval` is in milliseconds. Those past the cap are left out, with a notice."""
    if len(frames) > MOST_FRAMES:
        outputs.channel.notice(say("rich.too_many_frames", most=MOST_FRAMES))
    shown = pictures.from_png(frames[0], description, ratio)
    del shown["png"]
    encoded = [{"png": base64.b64encode(frame).decode()} for frame in frames[:MOST_FRAMES]]
    return shown | {"kind": "animation", "frames": encoded, "interval": float(interval), "repeats": bool(repeats)}


def _from_file(image: Any) -> Output:
    from PIL import ImageOps, ImageSequence

    if image.format not in ("GIF", "WEBP") or not image.is_animated:
        return from_pillow(ImageOps.exif_transpose(image))  # A phone notes which way up its photograph is.
    frames = [_as_png(frame) for frame in itertools.islice(ImageSequence.Iterator(image), MOST_FRAMES + 1)]
    return animation(frames, image.info.get("duration") or USUAL_FRAME_MS, "loop" in image.info, say("rich.animation"))


def _as_png(image: Any) -> bytes:
    copy = image.copy() if image.mode in ("1", "L", "LA", "P", "RGB", "RGBA", "I;16") else image.convert("RGBA")
    copy.thumbnail((LONGEST_CONVERTED_SIDE, LONGEST_CONVERTED_SIDE))
    file = io.BytesIO()
    copy.save(file, format="png", compress_level=3)
    return file.getvalue()
