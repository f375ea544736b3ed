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
    dcauchy,
    dexp,
    dgamma,
    dhyper,
    dlnorm,
    dlogis,
    dnbinom,
    dnorm,
    dpois,
    dt,
    dunif,
    pbeta,
    pbinom,
    pcauchy,
    pexp,
    pgamma,
    phyper,
    plnorm,
    plogis,
    pnbinom,
    pnorm,
    ppois,
    pt,
    punif,
    qbeta,
    qbinom,
    qcauchy,
    qexp,
    qgamma,
    qhyper,
    qlnorm,
    qlogis,
    qnbinom,
    qnorm,
    qpois,
    qt,
    qunif,
)
from pycore.r.draws import (
    rbeta,
    rbinom,
    rcauchy,
    rexp,
    rgamma,
    rhyper,
    rlnorm,
    rlogis,
    rnbinom,
    rnorm,
    rpois,
    rt,
    runif,
    sample,
    set_seed,
)
from pycore.r.vectors import ifelse, rep, seq

__all__ = [
    "dbeta", "dbinom", "dcauchy", "dexp", "dgamma", "dhyper", "dlnorm", "dlogis", "dnbinom", "dnorm", "dpois", "dt",
    "dunif", "ifelse", "pbeta", "pbinom", "pcauchy", "pexp", "pgamma", "phyper", "plnorm", "plogis", "pnbinom", "pnorm",
    "ppois", "pt", "punif", "qbeta", "qbinom", "qcauchy", "qexp", "qgamma", "qhyper", "qlnorm", "qlogis", "qnbinom",
    "qnorm", "qpois", "qt", "qunif", "rbeta", "rbinom", "rcauchy", "rep", "rexp", "rgamma", "rhyper", "rlnorm",
    "rlogis", "rnbinom", "rnorm", "rpois", "rt", "runif", "sample", "seq", "set_seed",
]  # fmt: skip
