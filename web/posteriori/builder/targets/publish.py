"""Writes the finished site, never harming a folder's other contents or the last good build."""

import contextlib
import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

import filelock

from posteriori.builder.course.files import SITE_RECORD, is_clutter
from posteriori.builder.support.cache import cache_folder, digest
from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.support.progress import report

UNFINISHED = ".unfinished-"


def check_destination(out: Path, inputs: Iterable[Path] = ()) -> None:
    for place in inputs:
        if out.resolve().is_relative_to(place.resolve()):
            raise BuildError(say("command.out_in_inputs", out=out, folder=place))
    is_ours = (out / SITE_RECORD).is_file() or (out.is_dir() and all(is_clutter(each.name) for each in out.iterdir()))
    if out.exists() and not is_ours:
        raise BuildError(say("command.not_a_site", out=out))


def publish(files: Mapping[str, bytes | Path], out: Path) -> None:
    """Only files that a build wrote are replaced or removed: a CNAME or a .git put there later stays."""
    with filelock.FileLock(cache_folder("sites") / f"{digest(bytes(out.resolve()))}.lock"):
        check_destination(out)
        _clear_unfinished(out)
        scratch = out / f"{UNFINISHED}site"
        scratch.mkdir(parents=True)
        try:
            _replace_site(files, out, scratch)
        finally:
            _clear_unfinished(out)


def _replace_site(files: Mapping[str, bytes | Path], out: Path, scratch: Path) -> None:
    def record(names: Iterable[str]) -> None:
        (scratch / SITE_RECORD).write_text(json.dumps(sorted(names)))
        (scratch / SITE_RECORD).replace(out / SITE_RECORD)

    # Written aside first, so that a full disk leaves the old site whole. Moving into place needs no space.
    drafts = {}
    for number, (name, content) in enumerate(files.items()):
        data = content.read_bytes() if isinstance(content, Path) else content
        if not ((out / name).is_file() and (out / name).read_bytes() == data):
            drafts[name] = scratch / str(number)
            drafts[name].write_bytes(data)
    previous = _recorded(out)
    record(previous | files.keys())
    # Pages last: none may name a file that is not there yet.
    for name in sorted(drafts, key=lambda name: name.endswith(".html")):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        drafts[name].replace(out / name)
    for name in previous - files.keys():
        if (out / name).resolve().is_relative_to(out.resolve()):
            (out / name).unlink(missing_ok=True)
            with contextlib.suppress(OSError):  # Its folder goes only if it is now empty.
                (out / name).parent.rmdir()
    record(files)


def _recorded(out: Path) -> set[str]:
    try:
        return set(json.loads((out / SITE_RECORD).read_bytes()))
    except FileNotFoundError:
        return set()
    except ValueError:
        report(say("command.damaged_record", path=out / SITE_RECORD))
        return set()


def _clear_unfinished(out: Path) -> None:
    """This build's, or what a killed one left."""
    for folder in out.glob(f"{UNFINISHED}*"):
        shutil.rmtree(folder)
