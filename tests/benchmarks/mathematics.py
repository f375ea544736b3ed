"""pycore's jobs on CPython and in the browser."""

import compileall
import subprocess
import sys
import tempfile
from pathlib import Path

import pycore
from tests.benchmarks import pycore_jobs
from tests.benchmarks.drivers import OURS, WAIT, visit

TIMED_IMPORT = """
import numpy, sys, time
for name in [name for name in sys.modules if name.startswith("pycore")]:
    del sys.modules[name]  # The site's kernel has imported a little of it.
start = time.perf_counter()
{}
print("took", max(time.perf_counter() - start, 1e-4))  # A browser's clock is that coarse.
"""
IMPORTS = ["import pycore", "from pycore import Grid, Beta", "from pycore import *"]


def report_imports(run):
    """`run` runs code in a new interpreter and returns what it prints."""

    def best(statement):
        return min(float(run(TIMED_IMPORT.format(statement)).split("took")[1].split()[0]) for _ in range(3))

    peer = best("import scipy.stats")
    for statement in IMPORTS:
        ours = best(statement)
        print(f"{statement}: {peer / ours:.0f}x scipy.stats ({ours * 1000:.3g} ms)")


def measure(playwright, server, site):
    print("On CPython")
    compileall.compile_dir(Path(pycore.__file__).parent, quiet=1)  # As pip has done for scipy.
    report_imports(lambda code: subprocess.check_output([sys.executable, "-c", code], text=True))
    pycore_jobs.main()

    print("In Chromium")
    with tempfile.TemporaryDirectory() as scratch, visit(playwright, server, Path(scratch, "profile")) as page:

        def run(code):
            OURS.open(page)
            OURS.submit(page, code)
            page.evaluate(WAIT, ["[data-state=done], [data-state=error]", ""])
            return page.locator(".outputs").first.inner_text()

        report_imports(run)  # Packs arrive before the code starts, so no download is timed.
        print(run(Path(pycore_jobs.__file__).read_text("utf-8")))
