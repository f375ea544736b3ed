"""Two hypotheses: odds, diagnostic tests and natural frequencies."""
