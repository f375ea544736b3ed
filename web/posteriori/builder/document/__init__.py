"""A lesson or page, parsed."""
