"""The cache, when it is damaged, shared, or left by a build that was killed."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from posteriori.builder.support.cache import cached_by_inputs, cached_file


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("POSTERIORI_CACHE", str(tmp_path))


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"who"),
        lambda path: (path.write_bytes(b"\0" * 5), os.utime(path, (1, 1))),
        lambda path: path.unlink(),
        lambda path: path.parent.with_suffix(".seal").write_text('{"da'),
        lambda path: (path.write_bytes(b"who"), path.parent.with_suffix(".seal").unlink()),
    ],
)
def test_a_damaged_entry_is_made_again(damage):
    damage(cached_file("kind", "key", lambda: b"whole"))
    assert cached_file("kind", "key", lambda: b"again").read_bytes() == b"again"


def test_a_copied_entry_is_still_good():
    os.utime(cached_file("kind", "key", lambda: b"whole"), (1, 1))
    assert cached_file("kind", "key", lambda: b"again").read_bytes() == b"whole"


def test_a_killed_build_leaves_neither_a_lock_nor_litter(tmp_path):
    script = """import os; from posteriori.builder.support.cache import cached_folder
cached_folder("kind", "key", lambda folder: ((folder / "data").write_text("ha"), os._exit(9)))"""
    assert subprocess.call([sys.executable, "-c", script]) == 9
    assert cached_file("kind", "key", lambda: b"whole").read_bytes() == b"whole"
    assert [each.name for each in (tmp_path / "kind").iterdir() if each.is_dir()] == ["key"]


def test_builds_that_overlap_make_an_entry_once():
    together, made = threading.Barrier(4), []

    def build(_):
        together.wait()
        return cached_file("kind", "key", lambda: made.append(1) or bytes(10**6)).stat().st_size

    with ThreadPoolExecutor(4) as pool:
        assert (list(pool.map(build, range(4))), made) == ([10**6] * 4, [1])


def test_work_is_done_again_only_for_inputs_that_it_has_not_met():
    files, made = {"index": "a", "a": "1", "b": "2"}, []

    def read():
        made.append(files[files["index"]])
        return made[-1], ["index", files["index"]]

    answers = []
    for change in [{}, {"b": "3"}, {"a": "4"}, {"index": "b"}, {"a": "5"}, {"b": "6"}, {"index": "a", "a": "1"}]:
        files |= change
        answers.append(cached_by_inputs("kind", "key", read, files.get))
    assert answers == ["1", "1", "4", "3", "3", "6", "1"]
    assert len(made) < len(answers) - 1
