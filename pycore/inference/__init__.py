"""Bayes' theorem on a list of hypotheses, on a grid, in odds and in naive Bayes, and the comparison of models."""
