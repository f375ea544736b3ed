"""What code written for Jupyter expects: its commands, and a small IPython. It is fetched when first needed."""
