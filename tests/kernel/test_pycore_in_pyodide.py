"""pycore's own tests and examples, in the site's Pyodide, where numpy's default integer has 32 bits."""

import re
import shutil
import zipfile
from pathlib import Path

from posteriori.builder.toolchain.kernel_process import KernelProcess
from posteriori.builder.toolchain.runtime.wheels import pypi_wheel

ROOT = Path(__file__).parents[2]
# Later versions of hypothesis have a compiled part.
TOOLS = """
hypothesis==6.140.2 attrs==25.3.0 sortedcontainers==2.4.0 pytest==8.4.2 iniconfig==2.1.0 pluggy==1.6.0 pygments==2.21.1
"""
RUN = """
import sys, matplotlib, numpy, packaging, pycore.models
assert sys.maxsize == 2**31 - 1
sys.path.append("/checks/tools")
import pytest
options = "-q -p no:faulthandler -p no:cacheprovider --capture=sys --assert=plain --tb=short"
options += " -c /checks/pyproject.toml"
print("exit", int(pytest.main([*options.split(), "/checks/pycore_tests", "--pyargs", "pycore", "-p", "settings"])))
"""


def test_pycore_passes_its_tests_in_pyodide(site, tmp_path):
    for requirement in TOOLS.split():
        with zipfile.ZipFile(pypi_wheel(requirement)) as wheel:
            wheel.extractall(tmp_path / "tools")
    shutil.copytree(ROOT / "tests/pycore", tmp_path / "pycore_tests", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "conftest.py", tmp_path / "tools/settings.py")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    with KernelProcess(site.runtime, site.bundle, "en", {"/checks": tmp_path}) as kernel:
        kernel.run("import pycore.base.display as it; it.set_viewer(print)")  # As outside the site, for the examples.
        kernel.run("import pycore.controls as it; it.presenter = it.Controls.show_once")
        printed = "".join(output.get("text") or str(output) for output in kernel.run(RUN, 600))
    assert "exit 0" in printed, printed
    assert int(re.search(r"(\d+) passed", printed)[1]) > 500
