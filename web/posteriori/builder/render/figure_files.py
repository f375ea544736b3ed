"""A stored figure as files of the site."""

import base64
import io

from PIL import Image

from posteriori.builder.render.site import Site
from posteriori.builder.support.cache import cached_file, digest
from pycore.base.display import Output


def with_figure_as_assets(output: Output, site: Site) -> Output:
    """The PNG is there to be saved. The page shows the same pixels from a WebP, which is about a third of its size."""
    if output["kind"] != "figure":
        return output
    png = base64.b64decode(output["png"])

    def as_webp() -> bytes:
        file = io.BytesIO()
        Image.open(io.BytesIO(png)).save(file, "WEBP", lossless=True)
        return file.getvalue()

    files = {
        "asset": ("figure.png", png),
        "webp": ("figure.webp", cached_file("webp", digest(png), as_webp).read_bytes()),
    }
    names = {key: site.add_asset(*file).removeprefix("assets/") for key, file in files.items()}
    return {key: value for key, value in output.items() if key != "png"} | names
