"""Writes the finished site, never harming a folder's other contents or the last good build."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from posteriori.builder.support.cache import files_under
from posteriori.builder.support.errors import BuildError, say

RECORD = ".posteriori-files.json"


def check_destination(out: Path) -> None:
    if out.exists() and not (out.is_dir() and ((out / RECORD).is_file() or not any(out.iterdir()))):
        raise BuildError(say("command.not_a_site", out=out))


def publish(files: Mapping[str, bytes | Path], out: Path) -> None:
    """Only files that a build wrote are replaced or removed: a CNAME or a .git put there later stays."""
    check_destination(out)
    out.mkdir(parents=True, exist_ok=True)
    previous = json.loads((out / RECORD).read_bytes()) if (out / RECORD).exists() else []
    # Written aside first, so that a full disk leaves the old site whole. Moving into place needs no space.
    with tempfile.TemporaryDirectory(dir=out, prefix=".unfinished-") as scratch:
        for name, content in files.items():
            draft = Path(scratch, name)
            draft.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, draft)
            else:
                draft.write_bytes(content)
        (out / RECORD).write_text(json.dumps(sorted({*previous, *files})))
        # Pages last: none may name a file that is not there yet.
        for name, draft in sorted(files_under(Path(scratch)).items(), key=lambda item: item[0].endswith(".html")):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            draft.replace(out / name)
    for name in set(previous) - set(files):
        if (out / name).resolve().is_relative_to(out.resolve()):
            (out / name).unlink(missing_ok=True)
    (out / RECORD).write_text(json.dumps(sorted(files)))
