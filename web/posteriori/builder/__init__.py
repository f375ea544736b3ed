"""Course in, static files out."""
