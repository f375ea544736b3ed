"""Later workers start from a snapshot of the first one's memory."""

from playwright.sync_api import expect

from tests.support.cells import open_playground, run
from tests.support.isolation import LOOK_AROUND, assert_isolated

SNAPSHOT = """async (replacement) => {
  const cache = await caches.open("posteriori:/course/:files");
  const key = (await cache.keys()).find(({ url }) => url.includes("snapshot"));
  if (replacement) await cache.put(key, new Response(replacement));
  return (await (await cache.match(key)).blob()).size;
}"""
DRAWS = """
import asyncio, random, time, numpy as np
await asyncio.sleep(0.01)
time.sleep(0.01)
print(random.random(), np.random.rand(), np.random.default_rng().random(), time.time())
"""
FORGERY = """
import js
from pyodide.ffi import to_js
js.postMessage(to_js({"type": "snapshot", "memory": js.ArrayBuffer.new(8)}, dict_converter=js.Object.fromEntries))
"""


def test_a_restored_python_is_as_good_as_new_and_code_cannot_replace_it(page):
    seen = []
    for _ in range(3):
        cell = open_playground(page)
        seen += run(cell, DRAWS).locator("pre").inner_text().split()
    assert len(set(seen)) == len(seen) == 12
    assert_isolated(run(cell, LOOK_AROUND).inner_text())
    run(cell, FORGERY)
    assert page.evaluate(SNAPSHOT, None) > 10_000_000

    page.evaluate(SNAPSHOT, "damaged!")
    with page.expect_console_message(lambda message: "napshot" in message.text):
        cell = open_playground(page)
    expect(run(cell, "6 * 7")).to_contain_text("42")
