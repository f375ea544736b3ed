"""A Dirichlet's table and charts: those of each category's Beta."""

import operator
from functools import reduce

from pycore.base import checks
from pycore.charts.chart import Chart, panels
from pycore.distributions.dirichlet import Dirichlet
from pycore.distributions.likelihoods import BinomialLikelihood
from pycore.language import say
from pycore.tables.table import Table
from pycore.views.summaries import columns_for

MOST_CURVES = 12


def summary(shown: Dirichlet, mass: float) -> Table:
    names = {say("families.category"): shown.categories, "alpha": list(shown.parameters.values())}
    return Table(names | columns_for([shown[name] for name in shown], mass))


def plot(shown: Dirichlet, title: str, mass: float | None) -> Chart:
    checks.count(len(shown.categories), "len(alpha)", most=MOST_CURVES)
    return reduce(operator.add, (shown[name].plot(label=str(name), title=title, interval=mass) for name in shown))


def plot_update(posterior: Dirichlet, mass: float | None) -> Chart:
    assert posterior.record is not None
    checks.count(len(posterior.categories), "len(alpha)", most=MOST_CURVES)
    prior, seen = posterior.record.prior, posterior.record.likelihood
    return panels(
        [
            prior[name].update(BinomialLikelihood(k, sum(seen))).plot_update(title=str(name), interval=mass)
            for name, k in zip(posterior, seen, strict=True)
        ]
    )
