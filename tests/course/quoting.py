"""For checking the figures that a built-in lesson quotes."""

import csv
import functools
import re

import numpy as np

from posteriori.builder.course.folder import BUILT_IN, load_course


def lesson_path(slug, language):
    return BUILT_IN / "lessons" / language / f"{slug}.qmd"


def assert_quoted(slug, language, *figures):
    """`figures` are written with decimal points, and without a mark for thousands."""
    prose = re.sub(r"(?s)```.*?```", "", lesson_path(slug, language).read_text(encoding="utf-8"))
    prose = prose.replace("{,}", ",").replace("{.}", ".").replace("−", "-")
    if language == "pt-BR":
        prose = re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: "." if mark[0] == "," else ",", prose)
    prose = re.sub(r"(?<=\d),(?=\d{3})", "", prose)
    missing = [it for it in map(str, figures) if not re.search(rf"(?<![\d.]){re.escape(it)}(?!\.?\d)", prose)]
    assert not missing, missing


def places(digits, *values):
    return [f"{value:.{digits}f}" for value in values]


def percent(digits, *values):
    return [f"{value:.{digits}%}" for value in values]


@functools.cache
def penguin_masses(species, *sexes):
    """In kilograms."""
    content = next(file.content for file in load_course(BUILT_IN).data if file.name == "penguins.csv")
    birds = [bird for bird in csv.DictReader(content.decode().splitlines()) if bird["species"] == species]
    grams = [bird["body_mass_g"] for bird in birds if not sexes or bird["sex"] in sexes]
    return np.array([int(mass) for mass in grams if mass != "NA"]) / 1000
