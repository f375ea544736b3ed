"""Introductory Bayesian inference on numpy alone."""
