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
            await found
        print("REACHED", name)
    except Exception:
        print("refused", name)
"""


def assert_isolated(printed):
    assert "origin: null" in printed
    assert printed.count("refused") == 7, printed
