"""Where a site keeps its copy of a file that a lesson reads by URL. The build and the worker both need to know."""

import hashlib
import re
from urllib.parse import urlsplit


def name_of_copy(url: str) -> str:
    """Among the data files. It ends as the URL does, since the worker fetches ahead those that code mentions."""
    words = re.findall(r"\w[\w.-]*", f"{urlsplit(url).netloc}/{urlsplit(url).path}", re.ASCII) or ["data"]
    return f".downloads/{hashlib.sha256(url.encode()).hexdigest()[:16]}/{words[-1][:100]}"
