"""Introductory Bayesian inference on numpy alone. One verb, `update`, turns a prior into a posterior.

>>> from pycore import Grid, binomial_likelihood
>>> round(Grid(0, 1, points=200).update(binomial_likelihood(k=6, n=9)).mean(), 4)
0.6364
"""

import importlib

# Each module loads when one of its names is first used, so a page pays only for what its code needs.
# __init__.pyi says the same to editors and type checkers.
_NAMES_BY_MODULE = {
    "base.display": "show",
    "charts.basic": "bars plot scatter",
    "charts.chart": "Chart panels",
    "charts.histogram": "hist",
    "charts.ranges": "band curves",
    "charts.surfaces": "contour heatmap",
    "controls": "Buttons Checkbox Choice Slider TextBox interact",
    "distributions.beta": "Beta",
    "distributions.binomial": "Bernoulli BetaBinomial Binomial",
    "distributions.dirichlet": "Dirichlet",
    "distributions.draws": "Draws",
    "distributions.gamma": "Exponential Gamma",
    "distributions.hypergeometric": "Hypergeometric",
    "distributions.likelihoods": "bernoulli_likelihood binomial_likelihood normal_likelihood poisson_likelihood",
    "distributions.normal": "HalfNormal LogNormal Normal",
    "distributions.poisson": "NegativeBinomial Poisson",
    "distributions.student": "Cauchy Logistic StudentT",
    "distributions.uniform": "Uniform",
    "drawing": "Points Sketch",
    "inference.comparisons": "bayes_factor one_sided_bayes_factor probability_greater",
    "inference.diagnostic": "DiagnosticTest",
    "inference.grid": "Grid",
    "inference.naive_bayes.counting": "BernoulliNB CategoricalNB MultinomialNB",
    "inference.naive_bayes.evaluation": "confusion_matrix train_test_split",
    "inference.naive_bayes.gaussian": "GaussianNB",
    "inference.naive_bayes.text": "TextClassifier",
    "inference.odds": "Odds",
    "inference.pmf": "Pmf",
    "language": "set_language",
    "model": "Model compare",
    "numerics.special": "logistic logit",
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
