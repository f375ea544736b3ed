"""Where older tutorials import from."""
