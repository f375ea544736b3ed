"""Naive Bayes classifiers: each gives the likelihood of a case, and `classifier.py` applies Bayes' theorem."""
