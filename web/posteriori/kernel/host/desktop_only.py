"""Packages that no browser can run, by the names that code imports."""

# pycore's Model does their job.
SAMPLERS = {"pymc", "pymc3", "bambi", "nutpie", "stan", "pystan", "cmdstanpy", "numpyro", "pyro"}
NEEDS_A_COMPUTER = SAMPLERS | {"pytensor", "theano", "jax", "torch", "tensorflow", "rpy2"}
