"""Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""


def as_text(data: bytes) -> str | None:
    """None if it is not text."""
    from charset_normalizer import from_bytes  # Not at the top: the site has to fetch it.

    # The tiny sample keeps the look of the text out of it, or a short UTF-8 file with "€" passes for Windows-1252.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10.0, steps=1, chunk_size=1).best()
    return None if match is None else str(match)
