"""The build's copies of what lessons read by URL. tests/e2e/test_data_by_url.py has a student read them."""

import pytest

from posteriori.builder.course import downloads
from posteriori.builder.course.downloads import Downloads
from tests.support.data_server import FILES, DataServer


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("POSTERIORI_CACHE", str(tmp_path))


def test_a_copy_lasts_a_day_and_outlives_its_source(monkeypatch):
    def read(**options):
        build = Downloads(**options)
        return build.copy_of(url).read_bytes().partition(b"\n")[2], list(build.problems)

    with DataServer() as server:
        url = f"{server.url}/numbers.txt"
        assert read() == (b"1 2\n3 4\n", [])
        monkeypatch.setitem(FILES, "/numbers.txt", b"5")
        assert (read(), len(server.requests)) == ((b"1 2\n3 4\n", []), 1)
        assert read(again=True) == (b"5", [])
        monkeypatch.setitem(FILES, "/numbers.txt", b"6")
        monkeypatch.setattr(downloads, "KEPT_SECONDS", 0)
        assert read() == (b"6", [])
        monkeypatch.delitem(FILES, "/numbers.txt")
        assert read() == (b"6", [url])


@pytest.mark.parametrize("ending", ["/missing.csv", "/numbers.txt?unmeasured", "/numbers.txt?cut"])
def test_only_a_whole_file_within_the_limit_is_kept(ending):
    with DataServer() as server:
        assert Downloads().copy_of(server.url + ending) is None
