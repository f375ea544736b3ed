"""Chromium, passing for other devices."""

# Chromium has no switch that turns JSPI off, so it is deleted from the page and from each worker.
WITHOUT_JSPI = """
const removal = "delete WebAssembly.Suspending; delete WebAssembly.promising;";
delete WebAssembly.Suspending;
window.Worker = class extends Worker {
  constructor(url, options) { super(url.replace(",", `,${removal}`), options); }
};"""
