"""Waiting for a site to be stored, and cutting the network."""


def wait_until_stored(page, text=""):
    """Until the page's offline copy of the lesson has `text`."""
    stored_lesson = """async () => {
      const manifest = await (await caches.match(new URL("/course/offline.json", location)))?.json();
      const key = `/course/en/lessons/one/?build=${manifest?.pages["en/lessons/one/"]}`;
      return navigator.serviceWorker.controller && (await caches.match(key))?.text();
    }"""
    for _ in range(600):
        if (html := page.evaluate(stored_lesson)) and text in html:
            return
        page.wait_for_timeout(100)
    raise AssertionError("The site was never stored")


def go_offline(page, server):
    server.interfere = lambda path: "drop"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
