"""Pyodide has chosen its code by the user agent before, and crashed iPhones that have JSPI."""

import re

import pytest
from playwright.sync_api import expect

from posteriori.builder.toolchain.node import npm_package
from tests.support.cells import open_playground, run, type_code
from tests.support.devices import IPHONE, PHONE, WITHOUT_JSPI
from tests.support.hosted_packages import FIRST_USES
from tests.support.programs import THRIFTY_FLAGS, chromium_for_tests

pytestmark = pytest.mark.first_visit

LESSON = "```{python}\nfrom pycore import Beta\nBeta(7, 4).plot()\n```\n"
SAMPLING = """
import statistics, time
import numpy as np
from pycore import Beta
time.sleep(0.01)
draws = [*np.random.default_rng(1).beta(7, 4, 5000), *Beta(7, 4).sample(5000, seed=1)]
print("mean", round(statistics.mean(draws), 1), "of", sum(map(int, open("tosses.txt").read().split())))
"""


@pytest.fixture(scope="module")
def browser(browser):
    """Only the flag reaches a worker."""
    arguments = [*THRIFTY_FLAGS, f"--user-agent={IPHONE}"]
    with browser.browser_type.launch(executable_path=chromium_for_tests(), args=arguments) as iphone:
        yield iphone


@pytest.mark.parametrize("has_jspi", [True, False])
def test_the_main_journey(new_page, deploy, tmp_path, has_jspi):
    (tmp_path / "tosses.txt").write_text("1 0 1 1")
    deploy(LESSON, settings=f'data = ["{(tmp_path / "tosses.txt").as_posix()}"]')
    page = new_page(**PHONE)
    if not has_jspi:
        page.add_init_script(WITHOUT_JSPI)
    page.goto("en/lessons/one/")
    cell = page.get_by_test_id("cell")
    expect(run(cell).get_by_test_id("chart")).to_be_visible()
    device = "import js\nprint(js.navigator.userAgent, hasattr(js.WebAssembly, 'Suspending'))"
    expect(run(cell, device)).to_contain_text(f"{IPHONE} {has_jspi}")
    expect(run(cell, SAMPLING)).to_contain_text("mean 0.6 of 3")

    type_code(cell, "print('twice', 2 * int(input('n? ')))")
    cell.get_by_test_id("run").click()
    if has_jspi:
        cell.get_by_label("n?").fill("21")
        page.keyboard.press("Enter")
    else:
        cell.get_by_label("Answers for input()").fill("21")
        run(cell)
    expect(cell.get_by_test_id("output")).to_contain_text("twice 42")

    type_code(cell, "print('looping')\nwhile True: pass")
    cell.get_by_test_id("run").click()
    expect(cell.get_by_test_id("output")).to_contain_text("looping")
    cell.get_by_test_id("stop").click()
    expect(run(cell, SAMPLING)).to_contain_text("mean 0.6 of 3")


def test_hosted_packages_arrive_in_the_middle_of_a_run(page):
    """tests/kernel runs the same without JSPI."""
    output = run(open_playground(page), "\n".join(f"exec({code!r})" for code, _ in FIRST_USES.values())).inner_text()
    assert [expected for _, expected in FIRST_USES.values() if expected not in output] == []


def test_pyodide_does_not_single_out_iphones_or_ipads():
    """An iPad passes for a Mac, so only its touch screen can tell it apart, and no user agent can test that."""
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        assert not re.search("iPhone|iPad|MacIntel|maxTouchPoints", npm_package(f"pyodide/{name}").read_text("utf-8"))
