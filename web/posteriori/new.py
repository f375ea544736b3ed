"""`posteriori new`: a small working course, with the workflow that publishes it."""

import base64
import hashlib
import importlib.metadata
import json
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pycore
from posteriori.builder.course.files import is_clutter
from posteriori.builder.support.cache import files_under
from posteriori.builder.support.errors import BuildError, say

PACKAGE = Path(__file__).parent
STARTER = PACKAGE / "starter"
WHEEL_HEADER = b"Wheel-Version: 1.0\nGenerator: posteriori\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def new_course(folder: Path, language: str, source: str | None = None) -> str:
    """Returns where the workflow installs Posteriori from."""
    # A repository that was just made or cloned holds .git.
    if folder.exists() and not (folder.is_dir() and all(is_clutter(it.name) for it in folder.iterdir())):
        raise BuildError(say("command.not_empty", folder=folder))
    workflow = folder / ".github/workflows/pages.yml"
    if workflow.exists():
        raise BuildError(say("command.not_empty", folder=folder))
    workflow.parent.mkdir(parents=True, exist_ok=True)
    for name, path in files_under(STARTER / language).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(path.read_bytes())
    with (folder / ".gitignore").open("a") as ignored:
        ignored.write("\n/site/\n.venv/\n__pycache__/\n.ipynb_checkpoints/\n")

    installed = importlib.metadata.distribution("posteriori")
    source = source or public_source(installed.read_text("direct_url.json"))
    source = source or f"./.github/{_write_wheel(installed, folder / '.github')}"
    template = (STARTER / "pages.yml").read_text(encoding="utf-8")
    workflow.write_text(template.replace("SOURCE_TO_INSTALL", json.dumps(source)), encoding="utf-8")
    return source


def public_source(direct_url: str | None) -> str | None:
    """From pip's record of where an install came from (PEP 610): that place, if a GitHub runner could fetch it too."""
    origin = json.loads(direct_url or "{}")
    url = urlsplit(origin.get("url", ""))
    if url.scheme != "https" or url.username or url.query or origin.get("subdirectory"):
        return None
    control = origin.get("vcs_info")
    return f"{control['vcs']}+{url.geturl()}@{control['commit_id']}" if control else url.geturl()


def _write_wheel(installed: importlib.metadata.Distribution, folder: Path) -> str:
    """Packs this very install again. It may have no source tree to build from."""
    stem = f"posteriori-{installed.version}"
    files = {
        f"{package.name}/{name}": path.read_bytes()
        for package in (PACKAGE, Path(pycore.__file__).parent)
        for name, path in files_under(package).items()
        if "node_modules/" not in name
    }
    for name in "METADATA", "entry_points.txt", "licenses/LICENSE":
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = WHEEL_HEADER
    record = [f"{name},sha256={_record_hash(content)},{len(content)}" for name, content in files.items()]
    files[f"{stem}.dist-info/RECORD"] = "\n".join([*record, f"{stem}.dist-info/RECORD,,\n"]).encode()
    name = f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as wheel:
        for inner, content in files.items():
            wheel.writestr(inner, content)
    return name


def _record_hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
