"""Effective draws a second: against PyMC on CPython, against emcee in the browser, and with ten times the rows."""

import json
import pickle
import statistics
import subprocess
import tempfile
import tracemalloc
import zipfile
from pathlib import Path

from posteriori.builder.toolchain.runtime.wheels import pypi_wheel
from tests.benchmarks import model_jobs
from tests.benchmarks.drivers import OURS, WAIT, visit
from tests.benchmarks.model_jobs import TUNED, UNTUNED, data_for
from tests.benchmarks.peers import pymc_python

HERE = Path(__file__).parent
IN_BROWSER = """
for name in TUNED:
    data = data_for(name)
    theirs = emcee_speed(name, data, MODELS[name]().update(data, seed=1))
    ours, seconds = speed(name, data)
    print(f"{name}: {ours / theirs:.1f}x emcee ({ours:.0f} against {theirs:.0f} a second; {seconds:.2f} s)")
"""


def against_pymc(jobs):
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "jobs").write_bytes(pickle.dumps(jobs))
        command = [pymc_python(), HERE / "model_pymc.py", Path(scratch, "jobs")]
        peer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    ratios = []
    for name, data in jobs.items():
        (ours, seconds), theirs = model_jobs.speed(name, data), peer[name]
        ratios.append(ours / theirs["speed"])
        rates = f"{ours:.0f} against {theirs['speed']:.0f} a second"
        print(f"{name}: {ratios[-1]:.1f}x PyMC ({rates}; {seconds:.2f} s against {theirs['seconds']:.1f} s)")
    print(f"Geometric mean: {statistics.geometric_mean(ratios):.1f}x")


def with_more_rows():
    def cost(name, data):
        _, seconds = model_jobs.fit(name, data, seed=1)
        tracemalloc.start()
        model_jobs.fit(name, data, seed=1)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return seconds, peak / 1e6

    for name in ["kidiq", "wells", "radon"]:
        (seconds, memory), (longer, more) = cost(name, data_for(name)), cost(name, data_for(name, times=10))
        growth = f"{longer / seconds:.1f}x the time ({longer:.2f} s), {more / memory:.1f}x the memory ({more:.0f} MB)"
        print(f"{name}, 10 times the rows: {growth}")


def against_emcee(playwright, server):
    with zipfile.ZipFile(pypi_wheel("emcee==3.1.6")) as wheel:
        sources = {name: wheel.read(name).decode() for name in wheel.namelist() if name.endswith(".py")}
    install = f"""import pathlib
for name, source in {sources!r}.items():
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(name).write_text(source)
import importlib; importlib.invalidate_caches()
"""
    files = [(HERE / name).read_text("utf-8") for name in ("model_jobs.py", "model_emcee.py")]
    with tempfile.TemporaryDirectory() as profile, visit(playwright, server, profile) as page:
        OURS.open(page)
        OURS.submit(page, "\n".join([install, *files, IN_BROWSER]))
        page.evaluate(WAIT, ["[data-state=done], [data-state=error]", ""])
        print(page.locator(".outputs").first.inner_text())


def measure(playwright, server, site):
    print("On CPython")
    for names in (TUNED, UNTUNED):
        against_pymc({name: data_for(name) for name in names})
    with_more_rows()
    print("In Chromium")
    against_emcee(playwright, server)
