"""From opening a page to the result of freshly typed code: ours against JupyterLite, at 10 Mbit/s and 40 ms."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Error

from tests.benchmarks.drivers import JUPYTERLITE, NUMPY, OURS, WAIT, until_stored, visit
from tests.support.snapshots import wait_for_snapshot

ROUNDS, OURS_IN_A_ROUND, PRESSES = 3, 3, 5
# JupyterLite has no pycore, so the chart is held to its time with numpy alone.
OUR_JOBS = {
    "numpy": ["numpy", "chart"],
    "matplotlib": ["matplotlib"],
    "scipy.stats": ["scipy.stats"],
    "pandas": ["pandas"],
}
SNAPSHOT_OF = {"matplotlib": "numpy+matplotlib", "scipy.stats": "numpy+scipy.stats", "pandas": "numpy+pandas"}


def visits(playwright, server, product, job):
    """The seconds and megabytes of a first visit, and then of one return visit after another."""
    is_first, failures = True, 0
    with tempfile.TemporaryDirectory() as scratch:
        while True:
            profile = Path(scratch, f"profile-{failures}")
            with visit(playwright, server, profile) as page:
                server.link.bytes_sent, start = 0, time.perf_counter()
                product.open(page)
                try:
                    product.do(page, job, patience=70 if is_first else 35)
                except Error:
                    # JupyterLite now and then drops code that is typed before its kernel is up.
                    if product is not JUPYTERLITE or failures > 3:
                        raise
                    print("  (JupyterLite gave no result; that visit is repeated)")
                    failures += is_first
                    continue
                measured = time.perf_counter() - start, server.link.bytes_sent / 1e6
                if is_first and product is OURS:
                    until_stored(page, server)
                    wait_for_snapshot(page, SNAPSHOT_OF.get(job, "numpy"))
                page.wait_for_timeout(1000)  # For caches to reach the disk.
            is_first = False
            yield measured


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
        for _ in range(PRESSES):
            OURS.submit(page, "print('looping')\nwhile True: pass")
            page.evaluate(WAIT, [OURS.output, "looping"])
            page.wait_for_timeout(2000)  # About as long as a student takes to give up.
            for button in seconds:
                timed(button)
    return {f"after {button or 'a run'}": statistics.median(times) for button, times in seconds.items()}


def measure(playwright, server, site):
    returns = {}
    for peers_job, jobs in OUR_JOBS.items():
        series = {job: visits(playwright, server, OURS, job) for job in jobs}
        series["peer"] = visits(playwright, server, JUPYTERLITE, peers_job)
        firsts, later = {name: next(each) for name, each in series.items()}, {name: [] for name in series}
        for _ in range(ROUNDS):  # In turn, since a machine's speed drifts.
            for name, each in series.items():
                later[name] += [next(each)[0] for _ in range(1 if name == "peer" else OURS_IN_A_ROUND)]
        returns |= {name: statistics.median(seconds) for name, seconds in later.items()}
        for job in jobs:
            ours, peer = (f"{firsts[name][0]:.2f} s ({firsts[name][1]:.2f} MB)" for name in (job, "peer"))
            print(f"{job}, first: {ours} against {peer}, {firsts['peer'][0] / firsts[job][0]:.1f}x;", end=" ")
            print(
                f"return: {returns[job]:.2f} s against {returns['peer']:.2f} s, {returns['peer'] / returns[job]:.1f}x"
            )
    for gigabytes in (4, 2):
        for when, seconds in next_results(playwright, server, gigabytes).items():
            print(f"{gigabytes} GB, {when}: {seconds:.2f} s, {seconds / returns['numpy']:.2f} of a return visit")
