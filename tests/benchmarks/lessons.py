"""From opening a lesson until it can be read, and until its first picture has answered a touch."""

import contextlib
import os
import tempfile
import time

from tests.benchmarks.drivers import WAIT, visit
from tests.support.pages_server import Link
from tests.support.snapshots import wait_for_snapshot

DEVICES = {"10 Mbit/s, 40 ms": (10, 0.04, None), "1.6 Mbit/s, 150 ms, one core": (1.6, 0.15, {0})}
FIRST_VISITS = ["start", "regression"]
IS_WHOLE = """async () => {
  await Promise.all([...document.images].map((it) => ((it.loading = "eager"), it.decode())));
  await document.fonts.ready;
}"""
TOUCH = """async () => {
  const controls = document.querySelector(".controls:has([type=range], button)");
  controls.scrollIntoView();
  const outputs = controls.querySelector(".outputs");
  const redrawn = new Promise((resolve) => new MutationObserver(resolve).observe(outputs, { childList: true }));
  const slider = controls.querySelector("[type=range]");
  if (slider) Object.assign(slider, { value: slider.max }).dispatchEvent(new Event("input"));
  else controls.querySelector("button").click();
  await redrawn;
}"""


@contextlib.contextmanager
def on_cores(cores):
    """For the browsers that Playwright's driver starts meanwhile. Linux only."""
    with open(f"/proc/self/task/{os.getpid()}/children") as children:  # noqa: PTH123
        drivers = [int(each) for each in children.read().split()]
    usual = os.sched_getaffinity(0)
    for driver in drivers:
        os.sched_setaffinity(driver, cores or usual)
    yield
    for driver in drivers:
        os.sched_setaffinity(driver, usual)


def open_and_touch(page, slug):
    start = time.perf_counter()
    page.goto(f"/course/pt-BR/lessons/{slug}/", wait_until="domcontentloaded")
    page.evaluate(WAIT, [".controls .outputs :is(svg, pre, table)", ""])
    page.evaluate(IS_WHOLE)
    readable = time.perf_counter() - start
    page.evaluate(TOUCH)
    return f"{slug} is readable in {readable:.2f} s and answers in {time.perf_counter() - start:.2f} s"


def measure(playwright, server, site):
    slugs = list(site.course.lessons)
    for device, (megabits, round_trip, cores) in DEVICES.items():
        server.link = Link(megabits, round_trip)
        for slug in FIRST_VISITS:
            with on_cores(cores), tempfile.TemporaryDirectory() as profile, visit(playwright, server, profile) as page:
                print(f"{device}, first visit: {open_and_touch(page, slug)}")
                wait_for_snapshot(page, "numpy")
                following = slugs[slugs.index(slug) + 1 :] if not cores and slug == FIRST_VISITS[0] else []
                for later in following or [slugs[slugs.index(slug) + 1]]:
                    print(f"{device}, from the lesson before: {open_and_touch(page, later)}")
