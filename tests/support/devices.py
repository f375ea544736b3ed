"""Chromium, passing for other devices."""

# Chromium has no switch that turns JSPI off, so it is deleted from the page and from each worker.
WITHOUT_JSPI = """
const removal = "delete WebAssembly.Suspending; delete WebAssembly.promising;";
delete WebAssembly.Suspending;
window.Worker = class extends Worker {
  constructor(url, options) { super(url.replace(",", `,${removal}`), options); }
};"""
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_7 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/27.0 Mobile/15E148 Safari/604.1"
)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
