"""Opening each product, typing code into it, and waiting for the result."""

import contextlib
import time
from dataclasses import dataclass
from pathlib import Path

from tests.support.pages_server import Link
from tests.support.programs import CHROMIUM_FLAGS, chromium

NUMPY = """import numpy as np
p = np.linspace(0, 1, 1000)
posterior = p**6 * (1 - p)**3
posterior /= posterior.sum()
print("mean", round(float(p @ posterior), 4))
"""
MATPLOTLIB = NUMPY + "import matplotlib.pyplot as plt\nplt.plot(p, posterior)\nplt.show()"
SCIPY = "from scipy import stats\nprint('below', round(stats.beta(7, 4).cdf(0.5), 4))"
PANDAS = "import pandas as pd\nprint('total', pd.DataFrame({'g': [1, 1, 2], 'n': [3, 4, 5]}).groupby('g').n.sum()[1])"
CHART = "from pycore import Grid, binomial_likelihood\nGrid(0, 1, points=1000).update(binomial_likelihood(6, 9)).plot()"
# In the page, so that no polling interval is added to any product's time.
WAIT = """([selector, text, seconds = 300]) => new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error(`No ${selector} with "${text}"`)), seconds * 1000);
  const look = () => [...document.querySelectorAll(selector)].some((it) => it.textContent.includes(text)) && resolve();
  new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
  look();
})"""


@dataclass(frozen=True)
class Product:
    name: str
    path: str
    editor: str
    output: str

    def open(self, page):
        page.goto(self.path, wait_until="domcontentloaded")
        page.evaluate(WAIT, [self.editor, ""])

    def submit(self, page, code):
        page.locator(self.editor).focus()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(code)
        page.keyboard.press("Shift+Enter")

    def do(self, page, job, patience=300):
        code, selector, text = {
            "numpy": (NUMPY, self.output, "mean 0.6364"),
            "matplotlib": (MATPLOTLIB, f"{self.output} img", ""),
            "chart": (CHART, "[data-state=done] [data-testid=chart] svg", ""),
            "scipy.stats": (SCIPY, self.output, "below 0.1719"),
            "pandas": (PANDAS, self.output, "total 7"),
        }[job]
        self.submit(page, code)
        page.evaluate(WAIT, [selector, text, patience])


OURS = Product("ours", "/course/en/playground/", ".cm-content", "[data-testid=output]")
JUPYTERLITE = Product(
    "JupyterLite", "/peers/repl/index.html?kernel=python", ".jp-CodeConsole-promptCell .cm-content", ".jp-OutputArea"
)


@contextlib.contextmanager
def visit(playwright, server, profile):
    """A page in a browser that has just started. Using the same `profile` again makes a return visit."""
    options = {"executable_path": chromium(), "args": CHROMIUM_FLAGS, "base_url": server.origin}
    with playwright.chromium.launch_persistent_context(profile, **options) as context:
        context.set_default_timeout(180_000)
        time.sleep(1)  # The browser's own start is nobody's fault.
        yield context.pages[0]


def until_stored(page, server):
    """A real return visit goes through our service worker, which comes once the site is stored."""
    slow_link, server.link = server.link, Link()
    while not page.evaluate("async () => Boolean(await caches.match('/course/offline.json'))"):
        page.wait_for_timeout(200)
    server.link = slow_link


def megabytes_in_use(profile):
    """The proportional set size of all the browser's processes. Linux only."""
    total = 0
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if str(profile) in (process / "cmdline").read_text():
                rollup = (process / "smaps_rollup").read_text()
                total += int(rollup.split("Pss:")[1].split()[0])
    return total / 1000
