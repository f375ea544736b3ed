"""The bytes at a web address. In the site's worker, urllib goes through the browser."""

from http.client import HTTPException
from urllib import parse, request

from pycore.language import say

_SECONDS_OF_SILENCE = 30


def download(address: str, most_bytes: int) -> bytes:
    """Reading stops one byte past `most_bytes`, so that the caller can refuse a file without waiting for all of it."""
    try:
        escaped = parse.quote(address, safe="%/:=&?~#+!$,;'@()*[]")  # A browser's bar shows spaces and accents as such.
        with request.urlopen(escaped, timeout=_SECONDS_OF_SILENCE) as response:
            content: bytes = response.read(most_bytes + 1)
            # Only a read to the end reports a download that was cut short.
            return content if len(content) > most_bytes else content + response.read()
    except (OSError, HTTPException) as error:
        reason = error if hasattr(error, "code") else getattr(error, "reason", error)
        raise OSError(say("reading.no_download", address=address, reason=reason)) from None
