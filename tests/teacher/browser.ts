/** The little of a page that the store needs. Import it first. */

const storage = Object.create({
  getItem: (key) => storage[key] ?? null,
  setItem: (key, value) => Object.assign(storage, { [key]: value }),
  removeItem: (key) => delete storage[key],
  clear: () => Object.keys(storage).map(storage.removeItem),
});

Object.assign(globalThis, {
  localStorage: storage,
  location: { href: "https://example.org/course/" },
  document: { querySelector: () => ({ textContent: '{"root": "./"}' }) },
  addEventListener: () => {},
});
globalThis.navigator ??= {};
