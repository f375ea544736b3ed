"""What the whole browser holds: at its peak, against release 0.1, and after many runs and Stops."""

import tempfile
import threading

from tests.benchmarks.drivers import CHART, OURS, WAIT, megabytes_in_use, until_stored, visit
from tests.benchmarks.peers import release_folder

RUN_MANY = """async (times) => {
  const cell = document.querySelector("[data-testid=cell]");
  for (let run = 0; run < times; run++) {
    cell.querySelector("[data-testid=run]").click();
    while (cell.dataset.state === "running") await new Promise((resolve) => setTimeout(resolve, 2));
  }
}"""


def settled(page, profile):
    page.wait_for_timeout(4000)
    page.request_gc()
    page.wait_for_timeout(1000)
    return f"{megabytes_in_use(profile):.0f} MB"


def peak(playwright, server, profile, job):
    """Over a visit that stays long enough for the site to be stored and its snapshots made."""
    seen, is_over = [], threading.Event()

    def watch():
        while not is_over.wait(0.1):
            seen.append(megabytes_in_use(profile))

    with visit(playwright, server, profile) as page:
        threading.Thread(target=watch, daemon=True).start()
        OURS.open(page)
        OURS.do(page, job)
        until_stored(page, server)
        page.wait_for_timeout(8000)
        is_over.set()
    return max(seen)


def measure(playwright, server, site):
    folders = [release_folder() / "site", server.sites["course"]]
    for job in ("chart", "matplotlib"):
        peaks = []
        for server.sites["course"] in folders:
            with tempfile.TemporaryDirectory() as profile:
                peaks.append([peak(playwright, server, profile, job) for _ in range(2)])
        for which, release, ours in zip(("first", "return"), *peaks, strict=True):
            print(f"peak, {job}, {which} visit: {ours:.0f} MB, {ours / release:.2f} of the release's {release:.0f} MB")
    with tempfile.TemporaryDirectory() as profile, visit(playwright, server, profile) as page:
        OURS.open(page)
        OURS.do(page, "chart")
        page.wait_for_timeout(15_000)  # Until the lessons are stored.
        print("ours after a chart:", settled(page, profile))
        for runs in (250, 500):
            page.evaluate(RUN_MANY, 250)
            print(f"after {runs} runs:", settled(page, profile))
        for stops in range(1, 21):
            OURS.submit(page, f"print('loop {stops}')\nwhile True: pass")
            page.evaluate(WAIT, [OURS.output, f"loop {stops}"])
            page.get_by_test_id("stop").click()
            if stops % 10 == 0:
                OURS.submit(page, CHART)
                page.evaluate(WAIT, ["[data-state=done]", ""])
                print(f"after {stops} Stops:", settled(page, profile))
