"""Documents and exercises as HTML, with their cells' outputs."""
