"""The named distributions, and the conjugate updates between them."""
