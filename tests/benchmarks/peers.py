"""The peers: JupyterLite's REPL, on the same Pyodide as ours; PyMC; release 0.1."""

import hashlib
import json
import os
import shutil
import sys
import tempfile
import venv
from pathlib import Path

from posteriori.builder.support.cache import cached_folder, digest
from posteriori.builder.toolchain.node import npm_package, run_program
from posteriori.builder.toolchain.runtime.distributions import hosted_distributions
from posteriori.builder.toolchain.runtime.wheels import pyodide_lock, pypi_wheel

JUPYTERLITE = ["jupyterlite-core==0.8.6", "jupyterlite-pyodide-kernel==0.8.6"]
PYMC = "pymc==5.28.5"
RELEASE = "9456973"
BUILD_RELEASE = """
import json, pathlib, sys
from posteriori.builder import build, course, exercise_pages
site = build.build(course.BUILT_IN, pathlib.Path(sys.argv[1], "site"))
exercises = [each.data for each in exercise_pages.published_exercises(site)["en"].values()]
pathlib.Path(sys.argv[1], "exercises.json").write_text(json.dumps(exercises))
"""
PROGRAMS = "Scripts" if os.name == "nt" else "bin"


def peers_folder():
    """Holds JupyterLite at repl/."""
    return cached_folder("peers", digest(*JUPYTERLITE, npm_package("pyodide/package.json").read_bytes()), _build)


def pymc_python():
    """PyMC has an environment of its own, as it holds back the versions of numpy and others."""
    return cached_folder("peers", digest(PYMC), lambda folder: _install(folder, PYMC)) / PROGRAMS / "python"


def release_folder():
    """Holds its site at site/, and its exercises in exercises.json."""

    def build(folder):
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch, "source.zip")
            run_program(["git", "archive", RELEASE, "--output", str(source)], Path(__file__).parents[2])
            python = _install(Path(scratch, "venv"), str(source)) / "python"
            run_program([str(python), "-I", "-c", BUILD_RELEASE, str(folder)])

    return cached_folder("peers", RELEASE, build)


def _install(folder, *requirements):
    venv.create(folder, with_pip=True)
    run_program([str(folder / PROGRAMS / "python"), "-m", "pip", "install", *requirements])
    return folder / PROGRAMS


def _build(folder):
    print("Building JupyterLite ...", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        programs = _install(Path(scratch, "venv"), *JUPYTERLITE)
        kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
        plugins = {"litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel}}
        settings = Path(scratch, "lite")
        settings.mkdir()
        (settings / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": plugins}))
        options = ["--output-dir", str(folder), "--apps", "repl", "--no-sourcemaps"]
        run_program([str(programs / "jupyter-lite"), "build", *options], settings)
    _host_pyodide(folder / "pyodide")


def _host_pyodide(folder):
    shutil.copytree(npm_package("pyodide"), folder)
    lock = json.loads(json.dumps(pyodide_lock()))
    packages, hosted = lock["packages"], hosted_distributions([])
    for each in hosted.values():
        shutil.copy(each.archive, folder)
    # JupyterLite's kernel needs these pure-Python packages too. It would ask PyPI for comm.
    packages["comm"] = packages["six"] | {"name": "comm", "version": "0.2.3", "imports": ["comm"]}
    wanted = ["ipython", "jedi", "comm"]
    for name in wanted:
        entry = packages[name]
        wheel = Path(shutil.copy(pypi_wheel(f"{name}=={entry['version']}"), folder))
        entry |= {"file_name": wheel.name, "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest()}
        needs = [each.replace("_", "-").lower() for each in entry["depends"]]
        wanted += [each for each in needs if each not in wanted and each not in hosted]
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
