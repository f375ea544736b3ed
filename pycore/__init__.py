"""Introductory Bayesian inference on numpy alone. One verb, `update`, turns a prior into a posterior.

>>> from pycore import Grid, binomial_likelihood
>>> round(Grid(0, 1, points=200).update(binomial_likelihood(k=6, n=9)).mean(), 4)
0.6364
"""

import importlib

# Each module loads when one of its names is first used, so a page pays only for what its code needs.
# __init__.pyi says the same to editors and type checkers.
_NAMES_BY_MODULE = {
    "charts.basic": "bars plot scatter",
    "charts.chart": "Chart panels",
    "charts.histogram": "hist",
    "controls": "Buttons Checkbox Choice Slider TextBox interact",
    "diagnosis.diagnostic": "DiagnosticTest",
    "base.display": "show",
    "families.beta": "Beta",
    "families.binomial": "BetaBinomial Binomial",
    "families.comparisons": "bayes_factor one_sided_bayes_factor probability_greater",
    "families.dirichlet": "Dirichlet",
    "families.gamma": "Gamma",
    "families.normal": "Normal",
    "families.poisson": "NegativeBinomial Poisson",
    "families.uniform": "Uniform",
    "discrete.grid": "Grid",
    "language": "set_language",
    "likelihoods": "bernoulli_likelihood binomial_likelihood normal_likelihood poisson_likelihood",
    "naive_bayes.counting": "BernoulliNB CategoricalNB MultinomialNB",
    "naive_bayes.evaluation": "confusion_matrix train_test_split",
    "naive_bayes.gaussian": "GaussianNB",
    "naive_bayes.text": "TextClassifier",
    "diagnosis.odds": "Odds",
    "discrete.pmf": "Pmf",
    "tables.reading.reader": "read_table",
    "tables.table": "Table",
}
_MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'pycore' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(f"pycore.{_MODULES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
