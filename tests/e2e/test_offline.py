"""Offline use, new deployments and bad links."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.cells import open_playground, run
from tests.support.offline import go_offline, wait_until_stored

pytestmark = pytest.mark.stores_offline

LESSON = "```{python}\nimport numpy as np\nprint('BUILD', np.arange(3).sum())\n```\n"
EVERYDAY_FIGURE = r"""
import matplotlib.pyplot as plt
plt.style.use("ggplot")
plt.contour([[1, 2], [3, 4]])
plt.yscale("log")
plt.xlabel(r"$\theta \sim \mathcal{N}(\mu, \sqrt{\sum_i x_i^2}), \int_0^1 \frac{a}{b} \propto \mathbb{R}$")
plt.ylabel("slanted", style="italic")
plt.title("bold", weight="bold");
"""


def test_one_visit_stores_the_lessons_and_one_button_the_rest(page, server, deploy):
    deploy(LESSON)
    page.goto("en/")
    wait_until_stored(page)
    go_offline(page, server)
    page.goto("en/lessons/one/")
    cell = page.get_by_test_id("cell")
    code = "import sqlite3, numpy.fft, numpy.random\nfrom pycore import Beta\nBeta(7, 4).plot()"
    expect(run(cell, code).get_by_test_id("chart")).to_be_visible()
    expect(run(cell, "import pandas", ends="error")).to_contain_text("A download failed or stalled: pandas.")

    server.interfere = lambda path: None
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_test_id("store-everything")).to_contain_text(" MB)")
    page.get_by_test_id("store-everything").click()
    expect(page.get_by_test_id("offline-status")).to_contain_text("Everything is stored")
    go_offline(page, server)
    code = "import matplotlib.pyplot as plt\nplt.title(r'$\\beta$', weight='bold', family='serif');"
    expect(run(open_playground(page), code).get_by_test_id("figure")).to_be_visible()


def test_everyday_figures_work_offline_and_what_cannot_is_named(page, server, site, deploy):
    deploy("```{python}\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]);\n```\n")
    page.goto("en/")
    wait_until_stored(page)
    unasked = ("scipy", "pandas", "seaborn", "scikit-learn", "sympy", "openpyxl", "tzdata", "jinja2")
    assert not [name for name in unasked if f"/course/{site.packs[f'{name}.rest']['url']}" in server.requests]
    go_offline(page, server)
    page.goto("en/lessons/one?from=chat#top")
    expect(page).to_have_url(f"{server.url}en/lessons/one/?from=chat#top")
    cell = page.get_by_test_id("cell")
    expect(run(cell, EVERYDAY_FIGURE).get_by_test_id("figure")).to_be_visible()
    serif = "import matplotlib.pyplot as plt\nplt.title('a', family='serif');"
    for code, missing in [(serif, "DejaVuSerif.ttf"), ("import seaborn", "seaborn")]:
        expect(run(cell, code, ends="error")).to_contain_text(f"stalled: {missing}.")


def test_a_new_deployment_takes_over_and_keeps_the_runtime(page, server, deploy, tmp_path):
    deploy(LESSON.replace("BUILD", "build-A"))
    page.goto("en/lessons/one/")
    wait_until_stored(page, "build-A")
    old_tab = page

    # As on Pages, every file gets a new ETag.
    deploy(LESSON.replace("BUILD", "build-B") + "\n```{python}\nimport matplotlib.pyplot as plt\nplt.plot([1]);\n```\n")
    for path in server.sites["course"].rglob("*"):
        os.utime(path)
    fetched_before = {path for path in server.requests if "/packs/" in path}
    server.requests.clear()
    page = old_tab.context.new_page()
    page.goto("en/lessons/one/")
    expect(run(page.get_by_test_id("cell").first)).to_contain_text("build-B 3")
    wait_until_stored(page, "build-B")
    assert not fetched_before & set(server.requests)

    # The old tab still has all of its own build, though the server has none of it.
    shutil.rmtree(server.sites["course"])
    expect(
        run(
            old_tab.get_by_test_id("cell"), "import zipfile\nfrom pycore import Beta\nBeta(2, 2).plot()"
        ).get_by_test_id("chart")
    ).to_be_visible()
    go_offline(page, server)
    page.reload()
    expect(run(page.get_by_test_id("cell").last).get_by_test_id("figure")).to_be_visible()


def test_the_packs_of_an_earlier_build_go_once_no_other_tab_is_open(page, deploy):
    deploy(LESSON)
    page.goto("en/licences/")
    wait_until_stored(page)
    earlier = "/course/packs/earlier.bin"
    page.evaluate("async (url) => (await caches.open('posteriori:/course/:files')).put(url, new Response())", earlier)
    page.reload()
    for _ in range(600):
        if not page.evaluate("async (url) => Boolean(await caches.match(url))", earlier):
            return
        page.wait_for_timeout(100)
    raise AssertionError("The earlier build's pack is still stored")


def test_a_failed_or_stalled_download_gets_a_message_and_a_retry(page, server):
    page.clock.install()
    for trouble, message in [(500, "download failed"), (404, "site was updated"), ("stall", "stalled")]:
        server.interfere = lambda path, trouble=trouble: trouble if "/packs/" in path else None
        cell = open_playground(page)
        cell.get_by_test_id("run").click()
        while cell.get_attribute("data-state") == "running":
            page.clock.fast_forward(31_000 if trouble == "stall" else 1)
        expect(cell.get_by_test_id("output")).to_contain_text(message)
    server.interfere = lambda path: None
    expect(run(cell, "6 * 7")).to_contain_text("42")


def test_save_data_downloads_nothing_unasked(page, server, deploy):
    deploy(LESSON)
    page.add_init_script("Object.defineProperty(navigator, 'connection', { value: { saveData: true } })")
    page.clock.install()
    page.goto("en/lessons/one/")
    expect(page.locator(".cm-content")).to_be_visible()
    page.clock.fast_forward(60_000)
    page.wait_for_timeout(300)
    assert [path for path in server.requests if "/packs/" in path or "offline" in path] == []
    expect(run(page.get_by_test_id("cell"))).to_contain_text("BUILD 3")


def test_a_background_download_gives_way(page, server, site):
    background = site.packs["python.rest"]["url"]
    server.interfere = lambda path: "stall" if path.endswith(background) else None
    with page.expect_request(f"**/{background}"):
        cell = open_playground(page)
    with page.expect_event("requestfailed", lambda request: request.url.endswith(background), timeout=20_000):
        expect(run(cell, "import matplotlib\n'imported'")).to_contain_text("imported")


def test_storing_waits_while_the_link_is_crowded(page, server, site, deploy):
    deploy(LESSON)
    page.clock.install()
    slow = site.packs["numpy.start"]["url"]
    page.add_init_script(f"""
      const plainFetch = fetch;
      window.fetch = async (url, options) => {{
        const response = await plainFetch(url, options);
        if (!String(url).endsWith("{slow}")) return response;
        const transform = async (piece, stream) => {{
          await (window.held ??= new Promise((release) => (window.release = release)));
          stream.enqueue(piece);
        }};
        return new Response(response.body.pipeThrough(new TransformStream({{ transform }})));
      }};""")
    page.goto("en/lessons/one/")
    while not page.evaluate("Boolean(window.release)"):
        page.wait_for_timeout(50)
    page.clock.fast_forward(20_000)
    page.evaluate("release()")
    expect(run(page.get_by_test_id("cell"))).to_contain_text("BUILD 3")
    page.clock.fast_forward(10_000)
    page.wait_for_timeout(500)
    assert "/course/offline.json" not in server.requests
    page.clock.fast_forward(300_000)
    wait_until_stored(page)
