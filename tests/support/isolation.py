"""A student's code that looks for the page's data. Every browser must refuse it all."""

LOOK_AROUND = """
import js
print("origin:", js.origin)
for name, attempt in {
    "document": lambda: js.document.title,
    "localStorage": lambda: js.localStorage.length,
    "indexedDB": lambda: js.indexedDB.databases(),
    "caches": lambda: js.caches.keys(),
    "files": lambda: js.navigator.storage.getDirectory(),
    "serviceWorker": lambda: js.navigator.serviceWorker.getRegistrations(),
    "eval": lambda: js.eval("1"),
}.items():
    try:
        found = attempt()
        if hasattr(found, "then"):
            found = await found
        # WebKit answers some of these, from an empty store of the worker's own.
        print("refused" if getattr(found, "length", None) == 0 else "REACHED", name)
    except Exception:
        print("refused", name)
"""


# Run in the page first, so that there is something to find.
FILL_STORES = """Promise.all([
  caches.open("bait"),
  new Promise((resolve) => { indexedDB.open("bait").onsuccess = resolve; }),
  navigator.serviceWorker.register("../../service-worker.js"),
]).then(() => true)"""


def assert_isolated(printed):
    assert "origin: null" in printed
    assert printed.count("refused") == 7, printed
