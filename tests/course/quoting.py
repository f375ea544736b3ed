"""For checking the figures that a built-in lesson quotes."""

import csv
import functools

import numpy as np

from posteriori.builder.course.folder import BUILT_IN, load_course


def lesson_path(slug, language):
    return BUILT_IN / "lessons" / language / f"{slug}.qmd"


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
