"""Models with several named variables, and the methods that fit them."""
