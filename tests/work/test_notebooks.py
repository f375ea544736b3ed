"""A notebook downloaded from release 0.1.0 carries its own helper modules, which import from where things then were."""

import importlib

import pycore
from pycore import language
from pycore.distributions.distribution import Distribution
from pycore.tables.columns import without_accents


def test_the_helpers_of_the_releases_notebooks_find_their_names():
    imported = {
        "diagnosis.diagnostic": [pycore.DiagnosticTest],
        "diagnosis.frequencies": [language.format_count, language.format_percent],
        "diagnosis.odds": [pycore.Odds],
        "distribution": [Distribution],
        "table": [without_accents],
    }
    for module, values in imported.items():
        assert [getattr(importlib.import_module(f"pycore.{module}"), value.__name__) for value in values] == values
