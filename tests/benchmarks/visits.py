"""From opening a page to the result of freshly typed code: ours against JupyterLite, at 10 Mbit/s and 40 ms."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Error

from tests.benchmarks.drivers import JUPYTERLITE, NUMPY, OURS, WAIT, until_stored, visit
from tests.support.snapshots import wait_for_snapshot

RETURNS = {OURS: 5, JUPYTERLITE: 3}
SNAPSHOT_OF = {"matplotlib": "numpy+matplotlib", "scipy.stats": "numpy+scipy.stats", "pandas": "numpy+pandas"}


def first_and_return(playwright, server, product, job):
    """Seconds for a first visit, its megabytes, and the median seconds of the return visits."""
    seconds, failed_first_visits = [], 0
    with tempfile.TemporaryDirectory() as scratch:
        while len(seconds) <= RETURNS[product]:
            profile = Path(scratch, f"profile-{failed_first_visits}")
            with visit(playwright, server, profile) as page:
                server.link.bytes_sent, start = 0, time.perf_counter()
                product.open(page)
                try:
                    product.do(page, job, patience=35 if seconds else 70)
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
                        wait_for_snapshot(page, SNAPSHOT_OF.get(job, "numpy"))
                page.wait_for_timeout(1000)  # For caches to reach the disk.
    return seconds[0], megabytes, statistics.median(seconds[1:])


def next_results(playwright, server, gigabytes):
    """The median seconds to the next result in the playground: after Stop, after Restart, and after a run."""

    def timed(button):
        start = time.perf_counter()
        if button:
            page.get_by_test_id(button).dispatch_event("click")
            page.evaluate(WAIT, ["[data-testid=cell]:not([data-state=running])", ""])
        mark = f"at {start}"
        OURS.submit(page, f"{NUMPY}print('{mark}')")
        page.evaluate(WAIT, [OURS.output, mark])
        seconds[button].append(time.perf_counter() - start)
        page.wait_for_timeout(2000)  # To read it.

    seconds = {"stop": [], "restart": [], None: []}
    with tempfile.TemporaryDirectory() as profile, visit(playwright, server, profile) as page:
        page.add_init_script(f"Object.defineProperty(navigator, 'deviceMemory', {{ value: {gigabytes} }})")
        OURS.open(page)
        until_stored(page, server)
        wait_for_snapshot(page, "numpy")
        for _ in range(RETURNS[OURS]):
            OURS.submit(page, "print('looping')\nwhile True: pass")
            page.evaluate(WAIT, [OURS.output, "looping"])
            page.wait_for_timeout(2000)  # About as long as a student takes to give up.
            for button in seconds:
                timed(button)
    return {f"after {button or 'a run'}": statistics.median(times) for button, times in seconds.items()}


def measure(playwright, server, site):
    returns = {}
    for job in ("numpy", "chart", "matplotlib", "scipy.stats", "pandas"):
        ours = first_and_return(playwright, server, OURS, job)
        if job != "chart":  # JupyterLite has no pycore, so the chart is held to its time with numpy alone.
            lite = first_and_return(playwright, server, JUPYTERLITE, job)
        returns[job] = ours[2]
        print(f"{job}, first: {ours[0]:.2f} s ({ours[1]:.2f} MB) against {lite[0]:.2f} s ({lite[1]:.2f} MB),", end=" ")
        print(f"{lite[0] / ours[0]:.1f}x; return: {ours[2]:.2f} s against {lite[2]:.2f} s, {lite[2] / ours[2]:.1f}x")
    for gigabytes in (4, 2):
        for when, seconds in next_results(playwright, server, gigabytes).items():
            print(f"{gigabytes} GB, {when}: {seconds:.2f} s, {seconds / returns['numpy']:.2f} of a return visit")
