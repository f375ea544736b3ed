"""A course folder, read and checked."""
