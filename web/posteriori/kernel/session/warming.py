"""Gets a Python ready for a snapshot. It runs in a worker that has been given nobody's code or files."""

import gc
import importlib
import sys
from collections.abc import Sequence
from pathlib import Path

import pycore
import pycore.views
from posteriori.kernel import catalogue
from posteriori.kernel.host import packs
from posteriori.kernel.host.imports import MODELS
from posteriori.kernel.output import outputs
from posteriori.kernel.session import modules
from pycore import language

FOR_EVERY_RUN = ("session.steps", "session.files", "grading.calls")
# The names are those of app/src/runtime/snapshots.ts.
MODULES_OF = {
    "numpy.random": ["secrets", "numpy.random"],
    MODELS: ["statistics", "pycore.models.methods", "pycore.views.models.tables"],
    "matplotlib": ["matplotlib.pyplot"],
    "pandas": ["pandas", "posteriori.kernel.output.frames"],
    "scipy.stats": ["scipy.stats"],
}


async def warm(parts: Sequence[str]) -> None:
    wanted = [name for part in parts for name in MODULES_OF[part]]
    await packs.load_for_import(wanted)
    views = [f"pycore.views.{path.stem}" for path in sorted(Path(pycore.views.__file__).parent.glob("[a-z]*.py"))]
    for name in [*(f"posteriori.kernel.{each}" for each in FOR_EVERY_RUN), *views, *wanted]:
        importlib.import_module(name)
    for name in set(dir(pycore)) - {"Model", "compare"}:
        getattr(pycore, name)
    for messages in (catalogue, language.catalogue):
        messages.templates(language.get_language())
    if "matplotlib" in parts:
        _draw_a_figure()
    modules.review()
    gc.collect()
    gc.freeze()  # The libraries' objects are here for good, and a collection need not go through them again.


def _draw_a_figure() -> None:
    """The first figure imports and works out much that later ones reuse."""
    pyplot = sys.modules["matplotlib.pyplot"]
    with outputs.new_channel(lambda _: None):
        pyplot.plot([0, 1])
        pyplot.show()
    sys.modules["matplotlib.font_manager"]._get_font.cache_clear()  # Each font holds its file open.
