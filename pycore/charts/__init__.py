"""Pictures as plain data, which the page or matplotlib draws."""
