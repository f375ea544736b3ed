import pytest
from playwright.sync_api import expect

from tests.support.cells import open_playground, run, type_code


@pytest.mark.first_visit
def test_the_first_script_draws_a_posterior_from_this_site_alone(page, server):
    requested = []
    page.context.on("request", lambda request: requested.append(request.url))
    output = run(open_playground(page))
    expect(output).to_contain_text("Posterior mean: 0.6364")
    expect(output.get_by_test_id("chart")).to_be_visible()
    assert [url for url in requested if not url.startswith((server.url, "data:", "blob:"))] == []


def test_running_code(page):
    cell = open_playground(page)
    for keys, answer in [("Control+Enter", 11), ("Meta+Enter", 22), ("Shift+Enter", 33)]:
        type_code(cell, f"x = {answer}\nx * 2")
        page.keyboard.press(keys)
        expect(cell.get_by_test_id("output")).to_contain_text(str(answer * 2))
        expect(cell).to_have_attribute("data-state", "done")
    expect(run(cell, "x", ends="error")).to_contain_text("NameError")
    output = run(cell, "from pycore import Pmf\nPmf({'A': 1, 'B': 1}).update({'A': 0.6, 'B': 0.2}).table()")
    expect(output.get_by_role("row").nth(1)).to_contain_text("0.75")


def test_an_error_shows_only_the_students_lines(page):
    output = run(open_playground(page), "import numpy as np\ndef f():\n    np.linspace(0, 1, -1)\nf()", ends="error")
    expect(output).to_contain_text("ValueError: Number of samples, -1")
    assert [line.strip() for line in output.inner_text().splitlines() if "File" in line] == [
        'File "<cell>", line 4, in <module>',
        'File "<cell>", line 3, in f',
    ]


@pytest.mark.parametrize("endless", ["while True: pass", "import numpy as np; np.convolve(*np.ones((2, 10**7)))"])
def test_output_streams_and_stop_ends_any_code(page, endless):
    cell = open_playground(page)
    type_code(cell, f"print('one')\nprint('two')\n{endless}")
    cell.get_by_test_id("run").click()
    expect(cell.get_by_test_id("output")).to_contain_text("one\ntwo")
    cell.get_by_test_id("run").click()
    expect(cell).to_contain_text("Still running. To start again, press Stop first.")
    cell.get_by_test_id("stop").click()
    assert cell.get_attribute("data-state") == "idle"
    expect(cell.get_by_test_id("editor")).to_contain_text(endless)
    expect(run(cell, "6 * 7")).to_contain_text("42")


def test_run_waits_for_python_and_shows_progress(page, server):
    server.interfere = lambda path: "stall" if "/packs/" in path else None
    cell = open_playground(page)
    cell.get_by_test_id("run").click()
    expect(cell).to_contain_text("Loading Python")
    page.wait_for_function("() => document.querySelector('progress').value > 0.1")
    assert cell.get_attribute("data-state") == "running"


def test_matplotlib_gives_a_sharp_picture_that_can_be_saved(page):
    cell = open_playground(page)
    code = "import matplotlib.pyplot as plt\nplt.plot([1, 3, 2])\nplt.show()\nplt.title(r'$\\alpha$ b', weight='bold')"
    output = run(cell, code)
    expect(output.get_by_test_id("figure")).to_have_count(2)
    assert output.locator(".output-warning").all_inner_texts() == []
    assert output.locator("img").first.evaluate("async (it) => (await it.decode(), it.naturalWidth / it.width)") >= 2
    with page.expect_download() as download:
        output.get_by_role("link", name="Save picture").first.click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_scipy_and_pandas_load_on_import(page):
    code = "import pandas as pd, scipy.stats as st\npd.DataFrame({'p': [st.beta(7, 4).cdf(0.5)], 'name': ['<b>x']})"
    expect(run(open_playground(page), code).get_by_role("cell")).to_contain_text(["0.171875", "<b>x"])


def test_numpy_print_options_outlast_a_pause_for_a_download(page):
    cell = open_playground(page)
    code = "import numpy as np\nnp.set_printoptions(precision=2)\nimport sqlite3, numpy.random\nnp.array([1 / 3])"
    expect(run(cell, code)).to_contain_text("[0.33]")


def test_controls_keep_only_the_newest_value(page):
    code = """
import time
from pycore import interact
calls = []
def f(k=1):
    calls.append(k)
    time.sleep(0.05)
    print("k is", k, "after", len(calls), "calls")
interact(f, k=(0, 100))"""
    output = run(open_playground(page), code)
    sweep = "(it) => { for (let k = 2; k <= 100; k++) { it.value = k; it.dispatchEvent(new Event('input')); } }"
    output.get_by_role("slider").evaluate(sweep)
    expect(output).to_contain_text("k is 100 after 3 calls")


def test_thousands_of_lines_leave_the_notice_within_reach(page):
    output = run(open_playground(page), "for line in range(5000): print(line)")
    assert output.locator(".output-text").bounding_box()["height"] < page.viewport_size["height"]
    expect(output.locator(".output-notice")).to_be_in_viewport()
