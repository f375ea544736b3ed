"""Densities, tails and quantiles on checked arguments. docs/numerics.md gives the methods and their accuracy."""
