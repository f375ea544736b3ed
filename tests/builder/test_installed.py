"""The package as teachers get it: from a wheel or a git URL, outside the checkout."""

import os
import shutil
import site as python_site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from posteriori.builder.support.cache import files_under

ROOT = Path(__file__).parents[2]


def call(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A new repository with the checkout's files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    for name in call("git", "ls-files", "-zco", "--exclude-standard", folder=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Copy"]):
        call("git", *arguments, folder=folder)
    return folder


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_builds_the_same_site(route, repository, site_folder, tmp_path):
    venv.create(tmp_path / "env")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    source = f"git+{repository.as_uri()}"
    if route == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, folder=tmp_path)
        source = next(tmp_path.glob("posteriori-*.whl"))
    call(sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-deps", source, folder=tmp_path)
    # The dependencies are borrowed, to save minutes. The checkout is not: its own .pth file is never read.
    packages = next((tmp_path / "env").rglob("site-packages"))
    (packages / "borrowed.pth").write_text("\n".join(python_site.getsitepackages()))

    program = "import pycore; print(pycore.Beta(7, 4).mean(), pycore.__file__)"
    assert call(programs / "python", "-c", program, folder=tmp_path).startswith(f"{7 / 11} {packages}")
    call(programs / "posteriori", "build", "--out", "out", folder=tmp_path)
    built, expected = files_under(tmp_path / "out"), files_under(site_folder)
    assert list(built) == list(expected)
    assert [name for name in built if built[name].read_bytes() != expected[name].read_bytes()] == []


def test_a_missing_node_is_named(tmp_path):
    command = [sys.executable, "-m", "posteriori", "build", "--out", tmp_path / "out"]
    done = subprocess.run(command, env=os.environ | {"PATH": ""}, capture_output=True, text=True)
    assert done.returncode == 1
    assert "needs Node 20 or newer" in done.stderr
    assert "Traceback" not in done.stderr
