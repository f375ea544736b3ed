"""The folder that a build writes."""

import subprocess
import sys

import pytest

from posteriori.builder.build import build
from posteriori.builder.course.files import SITE_RECORD
from posteriori.builder.support.cache import files_under
from posteriori.builder.support.errors import BuildError
from posteriori.builder.targets.publish import publish
from tests.support.courses import write_files, write_flat_course

KILLED = """import os, pathlib, sys
from posteriori.builder.targets.publish import publish
calls = iter(range(int(sys.argv[2])))
sys.addaudithook(lambda event, _: event == "os.rename" and next(calls, None) is None and os._exit(9))
publish({"old/index.html": b"old", "a.js": b"a"}, pathlib.Path(sys.argv[1]))"""


@pytest.mark.parametrize("moves", [0, 3])
def test_a_build_follows_one_that_was_killed(tmp_path, moves):
    assert subprocess.call([sys.executable, "-c", KILLED, tmp_path, str(moves)]) == 9
    publish({"index.html": b"new"}, tmp_path)
    assert sorted(each.name for each in tmp_path.iterdir()) == [SITE_RECORD, "index.html"]


@pytest.mark.parametrize("name", [".git/HEAD", ".DS_Store", "Thumbs.db"])
def test_a_folder_with_only_what_a_system_put_there_counts_as_empty(tmp_path, name):
    publish({"index.html": b"new"}, write_files(tmp_path, {name: "kept"}))
    assert files_under(tmp_path).keys() == {SITE_RECORD, "index.html", name}


def test_a_site_that_was_cut_off_is_mended(tmp_path):
    publish({"a.bin": b"whole"}, write_files(tmp_path, {"a.bin": "who", SITE_RECORD: '["a.b'}))
    assert (tmp_path / "a.bin").read_bytes() == b"whole"


@pytest.mark.parametrize(
    ("settings", "out"),
    [
        ("", "data/site"),
        ("", "lessons/site"),
        ("", "pages"),
        ("", "x/../exercises/site"),
        ("data = 'Tables'", "tables/a"),
    ],
)
def test_a_site_is_not_written_among_its_own_inputs(tmp_path, settings, out):
    write_flat_course(tmp_path, {"lessons/one.md": "", "tables/a.csv": ""}, settings)
    with pytest.raises(BuildError, match="which the course is built from"):
        build(tmp_path, tmp_path / out)
