"""The page's message catalogues. Those in a subfolder reach only the pages that ask for it."""

from pathlib import Path

from pycore.language import Catalogue

FOLDER = Path(__file__).parents[2] / "messages"


def message(key: str, language: str, /, **values: object) -> str:
    """`key` is "area.name", or "subfolder/area.name"."""
    return Catalogue(FOLDER).template(key, language).format(**values)


def page_messages(language: str, subfolders: tuple[str, ...] = ()) -> dict[str, str]:
    folders = [FOLDER, *(FOLDER / name for name in subfolders)]
    return {key: text for folder in folders for key, text in Catalogue(folder).templates(language).items()}
