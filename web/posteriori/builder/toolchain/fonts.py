"""The page's own fonts, cut down from their npm packages to the characters and weights that it uses."""

import io
from dataclasses import dataclass
from pathlib import Path

from posteriori.builder.support.cache import cached_file, digest, digest_files
from posteriori.builder.toolchain.node import npm_package

# A page downloads a set only if it shows one of its characters.
USUAL = "".join(map(chr, range(0x20, 0x7F))) + "\xa0ÀÁÂÃÇÉÊÍÓÔÕÚàáâãçéêíóôõúüªº°²³·×÷±−–—‘’“”•…"
OTHER_LATIN = "".join(letter for letter in map(chr, range(0xA0, 0x100)) if letter not in USUAL) + "€′"
GREEK = "".join(map(chr, [*range(0x391, 0x3AA), *range(0x3B1, 0x3CA)]))
SIGNS = "⁰⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂₃₄₅₆₇₈₉∂∏∑√∞∫≈≠≤≥"
COPYRIGHT_AND_LICENCE = [0, 13, 14]  # Rows of a font's table of names. The licence keeps the name for the original.


@dataclass(frozen=True)
class Face:
    family: str  # As named in 0-base.css.
    source: str
    subset: str
    characters: str
    style: str = "normal"
    weights: tuple[int, int] = (400, 700)
    # One that sets whole paragraphs is fetched with the page, and never replaces text already drawn: lines would move.
    is_preloaded: bool = False

    @property
    def package(self) -> str:
        return f"@fontsource-variable/{self.source}"

    @property
    def file_name(self) -> str:
        return f"{self.family.lower().replace(' ', '-')}-{self.style}-{ord(self.characters[0]):x}.woff2"


FACES = [
    Face("Site Sans", "roboto", "latin", USUAL, is_preloaded=True),
    Face("Site Sans", "roboto", "latin", OTHER_LATIN),
    Face("Site Sans", "roboto", "math", GREEK + SIGNS),
    Face("Site Serif", "source-serif-4", "latin", USUAL, is_preloaded=True),
    Face("Site Serif", "source-serif-4", "latin", OTHER_LATIN),
    Face("Site Serif", "source-serif-4", "greek", GREEK),
    Face("Site Serif", "source-serif-4", "latin", USUAL, "italic", weights=(400, 400)),
    Face("Site Serif", "source-serif-4", "latin", OTHER_LATIN, "italic", weights=(400, 400)),
    Face("Site Mono", "source-code-pro", "latin", USUAL, weights=(400, 400)),
    Face("Site Mono", "source-code-pro", "greek", GREEK, weights=(400, 400)),
]


def write_fonts(folder: Path) -> None:
    """Writes each face's file, and fonts.css."""
    for face in FACES:
        (folder / face.file_name).write_bytes(_subset(face).read_bytes())
    (folder / "fonts.css").write_text("".join(map(_rule, FACES)))


def _rule(face: Face) -> str:
    return f"""@font-face {{
      font-family: "{face.family}";
      font-style: {face.style};
      font-weight: {face.weights[0]} {face.weights[1]};
      font-display: {"optional" if face.is_preloaded else "swap"};
      src: url("./{face.file_name}") format("woff2");
      unicode-range: {_ranges(face.characters)};
    }}"""


def _ranges(characters: str) -> str:
    codes = set(map(ord, characters))
    firsts, lasts = (sorted(code for code in codes if code + step not in codes) for step in (-1, 1))
    return ",".join(f"U+{first:X}-{last:X}" for first, last in zip(firsts, lasts, strict=True))


def _subset(face: Face) -> Path:
    whole = npm_package(face.package) / f"files/{face.source}-{face.subset}-wght-{face.style}.woff2"

    def cut() -> bytes:
        from fontTools import subset, ttLib
        from fontTools.varLib import instancer

        font = ttLib.TTFont(whole, recalcTimestamp=False)
        options = subset.Options(
            layout_features=["kern", "liga", "tnum"], hinting=False, name_IDs=COPYRIGHT_AND_LICENCE
        )
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=face.characters)
        subsetter.subset(font)
        file = io.BytesIO()
        instancer.instantiateVariableFont(font, {"wght": face.weights}).save(file)
        return file.getvalue()

    return cached_file("fonts", digest(repr(face), digest_files([whole, Path(__file__)])), cut)
