"""From opening a page to the result of freshly typed code: ours against the peers, at 10 Mbit/s and 40 ms."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Error

from tests.benchmarks.drivers import JUPYTERLITE, OURS, STOCK, WAIT, visit
from tests.support.pages_server import Link

RETURNS = 5
LESSON_IS_WHOLE = """async () => {
  await Promise.all([...document.images].map((it) => ((it.loading = "eager"), it.decode())));
  await document.fonts.ready;
}"""


def until_stored(page, server):
    """A real return visit goes through our service worker, which comes once the site is stored."""
    slow_link, server.link = server.link, Link()
    while not page.evaluate("async () => Boolean(await caches.match('/course/offline.json'))"):
        page.wait_for_timeout(200)
    server.link = slow_link


def first_and_return(playwright, server, product, job):
    """Seconds for a first visit, its megabytes, and the median seconds of the return visits."""
    seconds, failed_first_visits = [], 0
    with tempfile.TemporaryDirectory() as scratch:
        while len(seconds) <= RETURNS:
            profile = Path(scratch, f"profile-{failed_first_visits}")
            with visit(playwright, server, profile) as page:
                server.link.bytes_sent, start = 0, time.perf_counter()
                product.open(page)
                try:
                    product.do(page, job, patience=15 if seconds else 45)
                except Error:
                    # JupyterLite now and then drops code that is typed before its kernel is up.
                    if product is not JUPYTERLITE or failed_first_visits > 3:
                        raise
                    print("  (JupyterLite gave no result; that visit is repeated)")
                    failed_first_visits += not seconds
                    continue
                seconds.append(time.perf_counter() - start)
                if len(seconds) == 1:
                    megabytes = server.link.bytes_sent / 1e6
                    if product is OURS:
                        until_stored(page, server)
                page.wait_for_timeout(1500)  # For caches to reach the disk.
    return seconds[0], megabytes, statistics.median(seconds[1:])


def after_stop(playwright, server):
    seconds = []
    with tempfile.TemporaryDirectory() as profile, visit(playwright, server, profile) as page:
        OURS.open(page)
        for _ in range(RETURNS):
            OURS.submit(page, "print('looping')\nwhile True: pass")
            page.evaluate(WAIT, [OURS.output, "looping"])
            page.wait_for_timeout(2000)  # About as long as a student takes to give up.
            start = time.perf_counter()
            page.get_by_test_id("stop").dispatch_event("click")
            page.evaluate(WAIT, ["[data-state=idle]", ""])
            OURS.do(page, "numpy")
            seconds.append(time.perf_counter() - start)
            page.wait_for_timeout(2500)
    return statistics.median(seconds)


def lesson_readable(playwright, server, slug):
    with tempfile.TemporaryDirectory() as profile, visit(playwright, server, profile) as page:
        start = time.perf_counter()
        page.goto(f"/course/pt-BR/lessons/{slug}/", wait_until="domcontentloaded")
        page.evaluate(WAIT, [".outputs :is(svg, pre)", ""])
        page.evaluate(LESSON_IS_WHOLE)
        return time.perf_counter() - start


def measure(playwright, server, site):
    results = {}
    for job, products in {
        "numpy": [OURS, STOCK, JUPYTERLITE],
        "matplotlib": [OURS, STOCK, JUPYTERLITE],
        "chart": [OURS],
    }.items():
        for product in products:
            first, megabytes, again = results[job, product] = first_and_return(playwright, server, product, job)
            print(f"{job}, {product.name}: first visit {first:.2f} s ({megabytes:.2f} MB), return {again:.2f} s")
    for job in ("numpy", "matplotlib"):
        for name, at in {"first": 0, "return": 2}.items():
            ours, stock, lite = (results[job, product][at] for product in (OURS, STOCK, JUPYTERLITE))
            print(f"{job}, {name}: {ours / lite:.3f} of JupyterLite ({lite / ours:.1f}x), {ours / stock:.2f} of stock")
    figure = results["matplotlib", JUPYTERLITE][0]
    print(f"chart, first: {results['chart', OURS][0] / figure:.3f} of JupyterLite's figure")
    slowest, slug = max((lesson_readable(playwright, server, slug), slug) for slug in site.course.lessons)
    print(f"slowest lesson readable ({slug}): {slowest:.2f} s, 1/{figure / slowest:.0f} of JupyterLite's figure")
    stop = after_stop(playwright, server)
    print(f"Stop, then a result: {stop:.2f} s, {stop / results['numpy', OURS][2]:.2f} of a return visit")
