"""What the reference page says, read from pycore itself."""
