"""A PNG as a typed figure."""

import base64
import struct

from pycore.base.display import Output

LONGEST_SIDE = 4000


def size_of(png: bytes) -> tuple[int, int]:
    return struct.unpack_from(">II", png, 16)


def from_png(png: bytes, description: str, pixel_ratio: float = 1) -> Output:
    """`pixel_ratio` is how many of its pixels go to one of the page's."""
    width, height = (max(1, int(side / pixel_ratio)) for side in size_of(png))
    encoded = base64.b64encode(png).decode()
    return {"kind": "figure", "png": encoded, "width": width, "height": height, "description": description}
