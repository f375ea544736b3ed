"""The snapshots that a page has stored, and lending one to new profiles."""

import json

from tests.support.cells import open_playground, run

STORED = """async () => {
  const cache = await caches.open("posteriori:/course/:files");
  const found = {};
  for (const { url } of (await cache.keys()).filter(({ url }) => url.includes("/snapshots/"))) {
    const response = await cache.match(url);
    if (response) found[url.split("/").at(-1)] = JSON.parse(response.headers.get("Posteriori-Snapshot"));
  }
  return found;
}"""
SAVE = """async () => {
  const href = URL.createObjectURL(await (await caches.match("/course/snapshots/numpy")).blob());
  Object.assign(document.createElement("a"), { href, download: "numpy" }).click();
}"""
LEND = """([url, headers]) => {
  if (!self.Cache) return;
  Object.defineProperty(navigator, "deviceMemory", { value: 2 }); // So that no spare worker starts while idle.
  const { match } = Cache.prototype;
  let whole; // A body that is left unread would hold up later requests for it.
  const borrow = async () => {
    whole ??= fetch(url).then((response) => (response.ok ? response.blob() : Promise.reject()));
    return new Response(await whole, { headers });
  };
  Cache.prototype.match = async function (key) {
    const isWanted = String(key).endsWith("/snapshots/numpy") && WebAssembly.Suspending;
    return (await match.call(this, key)) ?? (isWanted ? borrow().catch(() => undefined) : undefined);
  };
}"""


def wait_for_snapshot(page, name, *parts):
    """Gives its description, once it is stored with these parts."""
    for _ in range(600):
        found = page.evaluate(STORED).get(name)
        if found and set(parts) <= set(found["parts"]):
            return found
        page.wait_for_timeout(100)
    raise AssertionError(f"The snapshot {name} was never stored")


def save_snapshot(page, folder):
    """Has the page make its usual snapshot, and keeps that in `folder`. Gives its description."""
    run(open_playground(page), "import numpy.random, pycore.models")
    description = wait_for_snapshot(page, "numpy", "numpy.random", "pycore.models")
    with page.expect_download() as download:
        page.evaluate(SAVE)
    download.value.save_as(folder / "numpy")
    return description


def lend_snapshot(context, url, description):
    """As on a return visit, which spares a test most of Python's start."""
    context.add_init_script(f"({LEND})({json.dumps([url, {'Posteriori-Snapshot': json.dumps(description)}])})")
