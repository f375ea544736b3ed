"""The download route, against a loopback server."""

import hashlib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from posteriori.builder.support.errors import BuildError
from posteriori.builder.toolchain.runtime import wheels
from posteriori.builder.toolchain.runtime.bytecode import SITE_PACKAGES, compiled_archive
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


@pytest.mark.parametrize(("name", "first_for_3_15"), [("numpy", "2.5.2"), ("contourpy", "1.4.0"), ("scipy", "1.18.1")])
def test_python_3_15_gets_pins_that_have_wheels_for_it(name, first_for_3_15):
    lines = (Path(__file__).parents[2] / "requirements.lock").read_text().splitlines()
    pins = [Requirement(line) for line in lines if line.startswith(f"{name}==")]
    for python in "3.11", "3.14", "3.15":
        [pin] = [each for each in pins if each.marker.evaluate({"python_version": python})]
        assert (Version(str(pin.specifier)[2:]) >= Version(first_for_3_15)) == (python == "3.15")


def test_a_file_that_is_not_python_does_not_stop_a_wheel_from_being_compiled(tmp_path):
    with zipfile.ZipFile(tmp_path / "old.whl", "w") as wheel:
        for name, code in {"old/legacy.py": "print 1", "old/__init__.py": "type New = int"}.items():
            wheel.writestr(zipfile.ZipInfo(name), code)
    package = compiled_archive(tmp_path / "old.whl") / SITE_PACKAGES / "old"
    assert [each.name for each in package.glob("*.pyc")] == ["__init__.pyc"]
    assert f"/{SITE_PACKAGES}/old/__init__.py".encode() in (package / "__init__.pyc").read_bytes()
