"""Later workers start from a snapshot that holds numpy and, where the code uses them, larger libraries."""

import pytest
from playwright.sync_api import expect

from tests.support.cells import open_playground, run
from tests.support.isolation import LOOK_AROUND, assert_isolated
from tests.support.snapshots import STORED, wait_for_snapshot

WITH_BYTES = """async (what) => {
  const cache = await caches.open("posteriori:/course/:files");
  const stored = await cache.match("/course/snapshots/numpy");
  const [bytes, headers] = [new Uint8Array(await stored.arrayBuffer()), new Headers(stored.headers)];
  if (what === "read") return new TextDecoder("latin1").decode(bytes).includes("my secret");
  if (what === "stale") headers.set("Posteriori-Snapshot", headers.get("Posteriori-Snapshot").replace(".bin", "0.bin"));
  if (what === "one bit") bytes[bytes.length >> 1] ^= 128;
  const left = what === "cut off" ? bytes.slice(0, 999) : bytes;
  await cache.put("/course/snapshots/numpy", new Response(left, { headers }));
}"""
IS_RESTORED = "import gc\nprint(gc.get_freeze_count() > 0)"
DRAWS = """
import asyncio, random, secrets, time, uuid, numpy as np
from pycore import Normal
await asyncio.sleep(0.01)
time.sleep(0.01)
print(random.random(), np.random.rand(), np.random.default_rng().random(), Normal(0, 1).sample(1)[0])
print(secrets.token_hex(), uuid.uuid4(), time.time())
"""
FORGERY = """
import js
from pyodide.ffi import to_js
js.postMessage(to_js({"type": "snapshot", "memory": js.ArrayBuffer.new(8)}, dict_converter=js.Object.fromEntries))
"""
LIBRARIES = """
import gc, sys
print(gc.get_freeze_count() > 0 and all(name in sys.modules for name in ("matplotlib.pyplot", "pandas", "scipy.stats")))
import matplotlib.pyplot as plt, pandas as pd
from scipy import signal, stats
frame = pd.DataFrame({"n": [100_000, 100_000]}, dtype=int)
print(frame.n.prod(), f"{stats.beta(1000, 2000).var():.3e}", signal.convolve([1, 2], [3]).tolist(), plt.figure().number)
plt.plot(stats.norm.rvs(size=3))
plt.title(r"$\\theta$", weight="bold");
"""


@pytest.mark.first_visit
def test_a_snapshot_holds_nobodys_work_and_a_bad_one_costs_only_a_normal_start(page):
    cell = open_playground(page)
    run(cell, f"text = 'my secret'\nopen('mine.txt', 'w').write(text)\n{FORGERY}")
    assert wait_for_snapshot(page, "numpy")["packs"] == ["python.start", "posteriori.code", "numpy.start"]
    assert page.evaluate(WITH_BYTES, "read") is False
    expect(run(open_playground(page), IS_RESTORED)).to_contain_text("True")

    for harm in "one bit", "cut off", "stale":
        wait_for_snapshot(page, "numpy")
        page.evaluate(WITH_BYTES, harm)
        expect(run(open_playground(page), IS_RESTORED)).to_contain_text("False")


@pytest.mark.first_visit
def test_with_little_room_no_snapshot_is_stored(page):
    page.add_init_script("navigator.storage.estimate = async () => (window.asked = { quota: 1e8, usage: 0 })")
    cell = open_playground(page)
    run(cell, "6 * 7")
    while not page.evaluate("window.asked"):
        page.wait_for_timeout(100)
    page.get_by_test_id("restart").click()
    expect(run(cell, IS_RESTORED)).to_contain_text("False")
    assert page.evaluate(STORED) == {}


def test_a_restored_python_is_as_good_as_new(page):
    seen = []
    for language in "en", "en", "pt-BR":
        cell = open_playground(page, language)
        seen += run(cell, DRAWS).locator("pre").inner_text().split()
    assert len(set(seen)) == len(seen) == 21
    expect(run(cell, "from pycore import Beta\nBeta(-1, 2)", ends="error")).to_contain_text("maior que zero")
    run(cell, "open('colorsys.py', 'w').write('1 / 0')")
    run(cell, "import colorsys")
    assert_isolated(run(cell, LOOK_AROUND).inner_text())
    expect(run(cell, IS_RESTORED)).to_contain_text("True")


def test_large_libraries_come_from_a_snapshot_when_code_needs_them(page):
    right = "10000000000 7.405e-05 [3, 6] 1"
    expect(run(open_playground(page), LIBRARIES)).to_contain_text(f"False {right}")
    wait_for_snapshot(page, "numpy+matplotlib+pandas+scipy.stats")
    run(page.get_by_test_id("cell"), "6 * 7")
    cell = open_playground(page)
    expect(run(cell, "import sys\nprint('pan' + 'das' in sys.modules)")).to_contain_text("False")
    output = run(cell, LIBRARIES)
    expect(output).to_contain_text(f"True {right}")
    expect(output.get_by_test_id("figure")).to_be_visible()


@pytest.mark.first_visit
def test_restart_takes_a_spare_worker_that_was_given_nothing(page):
    page.add_init_script("Object.defineProperty(navigator, 'deviceMemory', { value: 8 })")
    cell = open_playground(page)
    run(cell, "1")
    wait_for_snapshot(page, "numpy")
    draw = "import js, random\nprint(hasattr(js, 'mark'), js.performance.timeOrigin, random.random())\njs.mark = 1"
    first = run(cell, draw).locator("pre").inner_text().split()
    for _ in range(600):
        if len(page.workers) == 2:
            break
        page.wait_for_timeout(100)
    page.workers[1].evaluate("1")
    pressed_at = page.evaluate("Date.now()")
    page.get_by_test_id("restart").click()
    is_marked, started_at, number = run(cell, draw).locator("pre").inner_text().split()
    assert float(first[1]) < float(started_at) < pressed_at
    assert (is_marked, number == first[2]) == ("False", False)
