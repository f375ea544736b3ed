"""The Posteriori site builder and its command line."""
