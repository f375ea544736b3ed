"""The list of what to store for offline use, and the service worker that serves it."""

import hashlib
import json
import re
from collections import defaultdict
from pathlib import Path

from posteriori.builder.document.parsing import Document
from posteriori.builder.render.site import Site
from posteriori.builder.targets.pages import slides
from posteriori.kernel.host.imports import imported_by

ALWAYS_STORED = re.compile(r"(python|numpy|charset-normalizer|posteriori|worker|data)\.")
# What an everyday figure needs beyond the plainest one: maths, bold and italic text, log scales, styles and contours.
FOR_FIGURES = re.compile(r"(matplotlib|contourpy|pyparsing)\.rest|matplotlib\.(DejaVuSans-|STIXGeneral)")
LARGEST_AUTOMATIC_DATA_FILE = 1_000_000


def add_offline_files(site: Site) -> None:
    """Call last. Pages keep their URL across builds, so each is listed with a hash; assets have one in their name."""
    course, runtime = site.course, site.runtime
    documents = [site.document("lessons", slug, language) for slug in course.lessons for language in course.languages]
    scripts: dict[str, str] = defaultdict(str)  # A package counts as one script.
    for each in course.data:
        if each.name.endswith(".py"):
            scripts[re.sub(r"/.*", ".py", each.name)] += each.content.decode(errors="replace") + "\n"
    imported = sorted({name for each in documents for name in _imports(each, scripts)})
    core = [
        name
        for name, pack in site.packs.items()
        if ALWAYS_STORED.match(name) and not (name.startswith("data.") and pack["size"] > LARGEST_AUTOMATIC_DATA_FILE)
    ]
    stand_ins = slides.stand_ins(site)
    manifest = {
        "pages": {
            name.removesuffix("index.html"): _sha256(content)
            for name, content in sorted(site.files.items())
            if name.endswith("index.html")
            and "/embed/" not in name
            and name.removesuffix("index.html") not in stand_ins
        },
        "standIns": stand_ins,
        "assets": sorted(name for name in site.files if re.match("assets/(?!scorm-)", name)),
        "packs": site.packs,
        "forLessons": core + [pack for name in imported for pack in runtime.usual.get(name, ())],
        "forLessonsWithoutJspi": core + [pack for name in imported for pack in runtime.whole.get(name, ())],
        "companions": {
            "matplotlib.figure": list(filter(FOR_FIGURES.match, site.packs)),
            # Each of these tries an optional import as it starts, and offline that must not need a download.
            "scikit-learn.rest": runtime.usual["pandas"],
            "openpyxl.rest": ["pillow.figure"],
        },
    }
    site.files["offline.json"] = json.dumps(manifest, separators=(",", ":")).encode()
    site.files["service-worker.js"] = site.bundle.service_worker


def _imports(document: Document, scripts: dict[str, str]) -> set[str]:
    found: set[str] = set()
    for cell in document.cells:
        found |= imported_by(cell.code, found, lambda name: scripts.get(name, ""))
    return found


def _sha256(content: bytes | Path) -> str:
    return hashlib.sha256(content.read_bytes() if isinstance(content, Path) else content).hexdigest()[:16]
