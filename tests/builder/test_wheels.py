"""The download route, against a loopback server."""

import hashlib

import pytest

from posteriori.builder.support.errors import BuildError
from posteriori.builder.toolchain.runtime import wheels
from posteriori.builder.toolchain.runtime.wheels import WheelSource
from tests.support.pages_server import PagesServer

CONTENT = b"the wheel"
ENTRY = {"file_name": "good.whl", "sha256": hashlib.sha256(CONTENT).hexdigest()}


@pytest.fixture
def cdn(tmp_path, monkeypatch):
    monkeypatch.setenv("POSTERIORI_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("POSTERIORI_WHEELS", raising=False)
    (tmp_path / "cdn").mkdir()
    (tmp_path / "cdn/good.whl").write_bytes(CONTENT)
    (tmp_path / "cdn/corrupt.whl").write_bytes(b"the wheal")
    with PagesServer(tmp_path / "cdn") as server:
        yield server


def test_a_wheel_is_downloaded_once_and_again_if_the_copy_rots(cdn):
    for _ in range(2):
        path = WheelSource(cdn.url).wheel(ENTRY)
    assert (path.read_bytes(), len(cdn.requests)) == (CONTENT, 1)
    path.write_bytes(b"rotten")
    assert WheelSource(cdn.url).wheel(ENTRY).read_bytes() == CONTENT


def test_a_corrupt_wheel_is_refused_and_not_kept(cdn, tmp_path):
    with pytest.raises(BuildError, match=r"corrupt\.whl from http://127.* is corrupt"):
        WheelSource(cdn.url).wheel(ENTRY | {"file_name": "corrupt.whl"})
    assert not list((tmp_path / "cache").rglob("*.whl"))


def test_a_missing_wheel_is_sought_in_the_carrier_and_checked_there_too(cdn, monkeypatch, capsys):
    monkeypatch.setattr(wheels, "from_carrier", {"missing.whl": CONTENT, "other.whl": b"wrong"}.get)
    source = WheelSource(cdn.url)
    assert source.wheel(ENTRY | {"file_name": "missing.whl"}).read_bytes() == CONTENT
    with pytest.raises(BuildError, match="corrupt"):
        source.wheel(ENTRY | {"file_name": "other.whl"})
    assert capsys.readouterr().err.count("404") == 1


@pytest.mark.parametrize("as_url", [False, True])
def test_a_named_source_comes_before_the_cdn(cdn, tmp_path, monkeypatch, as_url):
    monkeypatch.setenv("POSTERIORI_WHEELS", cdn.url if as_url else str(tmp_path / "cdn"))
    assert WheelSource(f"{cdn.origin}/unused/").wheel(ENTRY).read_bytes() == CONTENT
    assert not [path for path in cdn.requests if "unused" in path]
