"""Cutting Python into packs must break nothing that stock Pyodide can do."""

import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from posteriori.builder.support.cache import cached_file, digest
from posteriori.builder.toolchain.kernel_process import KernelProcess
from posteriori.builder.toolchain.node import npm_package, run_program, tool_command
from posteriori.builder.toolchain.runtime.bytecode import SITE_PACKAGES
from posteriori.builder.toolchain.runtime.distributions import hosted_distributions, with_dependencies
from tests.support.cells import open_playground, run

SCRIPT = Path(__file__).parents[1] / "support/every_module.py"
# These act when imported.
PROGRAMS = re.compile(r"__main__|antigravity|^this$")
FIRST_FIGURE = """
import hashlib, numpy as np, matplotlib.pyplot as plt
def pixels(text, **font):
    figure = plt.figure(figsize=(2, 1))
    figure.text(0.1, 0.5, text, **font)
    figure.canvas.draw()
    plt.close(figure)
    return hashlib.md5(bytes(figure.canvas.buffer_rgba())).hexdigest()
looks = [pixels("ab", weight="bold"), pixels("ab", style="italic"), pixels("ab", family="serif"), pixels("ab")]
looks += [pixels(r"$\\int ab$", math_fontfamily=name) for name in ("dejavusans", "cm", "stix")]
plt.style.use("ggplot")
print("distinct", len(set(looks + [pixels("ab", color="red")])))
help(np.linspace)
"""


@pytest.fixture(scope="module")
def stock_modules(tmp_path_factory):
    """Every module of the standard library, numpy and matplotlib that stock Pyodide imports."""
    hosted = hosted_distributions([])
    archives = [npm_package("pyodide/python_stdlib.zip"), hosted["numpy"].archive, hosted["matplotlib"].archive]
    files = [name for archive in archives for name in zipfile.ZipFile(archive).namelist()]
    names = {re.sub(r"(/__init__)?(\.py|\.cpython.*\.so)$", "", it) for it in files if it.endswith((".py", ".so"))}
    modules = sorted(name.replace("/", ".") for name in names if not PROGRAMS.search(name))

    def failing_in_stock():
        folder = tmp_path_factory.mktemp("stock")
        for name in with_dependencies("matplotlib", hosted):
            zipfile.ZipFile(hosted[name].archive).extractall(folder / "packages")
        (folder / "modules.txt").write_text("\n".join(modules))
        mounts = [f"/exchange={folder}", f"/{SITE_PACKAGES}={folder / 'packages'}"]
        run_program([*tool_command("stock-pyodide"), str(SCRIPT), *mounts])
        return (folder / "failed.txt").read_bytes()

    failing = cached_file("tests", digest(SCRIPT.read_bytes(), *modules), failing_in_stock).read_text().split()
    assert len(modules) - len(failing) > 800
    return [name for name in modules if name not in failing]


def test_every_module_imports_straight_after_start_up(page, stock_modules):
    loop = f"for name in {' '.join(stock_modules)!r}.split(): __import__(name)"
    expect(run(open_playground(page), f"{loop}\n'all there'")).to_contain_text("all there")


def test_every_module_imports_without_jspi(site, stock_modules, tmp_path):
    (tmp_path / "modules.txt").write_text("\n".join(stock_modules))
    with KernelProcess(site.runtime, site.bundle, "en", {"/exchange": tmp_path}) as kernel:
        kernel.run("import matplotlib\n" + SCRIPT.read_text())
    assert (tmp_path / "failed.txt").read_text() == ""


def test_fonts_styles_and_help_work_on_the_very_first_figure(page, kernel):
    in_browser = run(open_playground(page), FIRST_FIGURE).inner_text()
    without_jspi = "".join(output["text"] for output in kernel.run(FIRST_FIGURE))
    for printed in (in_browser, without_jspi):
        assert "distinct 8" in printed
        assert "Return evenly spaced numbers" in printed
        assert "findfont" not in printed
