"""Bayes' theorem over a list of hypotheses or a grid."""
