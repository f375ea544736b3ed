"""What the whole browser holds: after a first picture, after many runs, and after many Stops."""

import tempfile

from tests.benchmarks.drivers import CHART, OURS, STOCK, WAIT, megabytes_in_use, visit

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


def measure(playwright, server, site):
    with tempfile.TemporaryDirectory() as profile, visit(playwright, server, profile) as page:
        print("an empty browser:", settled(page, profile))
        STOCK.open(page)
        STOCK.do(page, "matplotlib")
        print("stock Pyodide after a matplotlib figure:", settled(page, profile))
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
