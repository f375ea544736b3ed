"""R's names for the distributions: d for density or mass, p for P(X <= q), q for quantile and r for random draws.

Arguments keep R's names, with _ for the dot, and any of them may be a vector.

>>> p_grid = seq(0, 1, length_out=5)
>>> likelihood = dbinom(6, size=9, prob=p_grid)
>>> (likelihood / sum(likelihood)).round(3).tolist()
[0.0, 0.021, 0.404, 0.575, 0.0]
"""

from pycore.r.distributions import (
    dbeta,
    dbinom,
    dgamma,
    dnorm,
    dpois,
    dunif,
    pbeta,
    pbinom,
    pgamma,
    pnorm,
    ppois,
    punif,
    qbeta,
    qbinom,
    qgamma,
    qnorm,
    qpois,
    qunif,
)
from pycore.r.draws import rbeta, rbinom, rgamma, rnorm, rpois, runif, sample, set_seed
from pycore.r.vectors import ifelse, rep, seq

__all__ = [
    "dbeta", "dbinom", "dgamma", "dnorm", "dpois", "dunif", "ifelse", "pbeta", "pbinom", "pgamma", "pnorm", "ppois",
    "punif", "qbeta", "qbinom", "qgamma", "qnorm", "qpois", "qunif", "rbeta", "rbinom", "rep", "rgamma", "rnorm",
    "rpois", "runif", "sample", "seq", "set_seed",
]  # fmt: skip
