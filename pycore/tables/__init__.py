"""Tables of data, and reading them from files."""
