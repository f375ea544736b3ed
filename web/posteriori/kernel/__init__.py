"""Python that runs inside the worker. The page calls a function here as "module.function"."""

from pathlib import Path

from pycore.language import Catalogue

catalogue = Catalogue(Path(__file__).parent / "messages")
say = catalogue.say
