import contextlib
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from posteriori.builder.build import build, make_site
from posteriori.builder.course.folder import BUILT_IN
from posteriori.builder.targets.publish import publish
from posteriori.builder.toolchain.kernel_process import KernelProcess
from tests.support.courses import write_course
from tests.support.pages_server import PagesServer
from tests.support.programs import THRIFTY_FLAGS, chromium_for_tests
from tests.support.snapshots import lend_snapshot, save_snapshot

# Only a failing test waits this long.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site():
    """The built-in course, in memory. POSTERIORI_TEST_COURSE puts a quicker one in its place while developing."""
    return make_site(Path(os.environ.get("POSTERIORI_TEST_COURSE", BUILT_IN)))


@pytest.fixture(scope="session")
def site_folder(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    publish(site.files, folder)
    return folder


@pytest.fixture
def server(site_folder, request):
    """Storing the site for offline use takes seconds of every visit, so only tests marked `stores_offline` allow it."""
    with PagesServer(site_folder) as running:
        if not request.node.get_closest_marker("stores_offline"):
            running.withheld.add("offline.json")
        yield running


@pytest.fixture
def deploy(server, tmp_path_factory):
    """Replaces what `server` serves with a course of one lesson; takes the arguments of `write_course`."""

    def deploy(lesson, **options):
        folder = tmp_path_factory.mktemp("deployment")
        build(write_course(folder / "course", lesson, **options), folder / "site")
        server.sites["course"] = folder / "site"

    return deploy


@pytest.fixture(scope="session")
def browser():
    program = chromium_for_tests()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=THRIFTY_FLAGS)


@pytest.fixture(scope="session")
def snapshot(browser, tmp_path_factory):
    """The address and the description of a snapshot, which suits any course's site."""
    folder = tmp_path_factory.mktemp("snapshot")
    build(write_course(folder / "course", "# One"), folder / "site")
    with PagesServer(folder / "site") as server:
        server.withheld.add("offline.json")
        with browser.new_context(base_url=server.url) as context:
            context.set_default_timeout(PATIENCE_MS)
            description = save_snapshot(context.new_page(), folder)
        server.sites["snapshot"] = folder
        yield f"{server.origin}/snapshot/numpy", description


@pytest.fixture
def new_page(browser, server, request):
    """Opens a page in a new profile; relative URLs start at the site's root. An uncaught error fails the test.

    Its Python starts from a snapshot, unless the test is marked `first_visit` or `stores_offline`.
    """
    errors = []
    is_first_visit = any(map(request.node.get_closest_marker, ("first_visit", "stores_offline")))
    with contextlib.ExitStack() as stack:

        def new_page(**options):
            context = stack.enter_context(browser.new_context(base_url=server.url, **options))
            context.set_default_timeout(PATIENCE_MS)
            if not is_first_visit:
                lend_snapshot(context, *request.getfixturevalue("snapshot"))
            context.on("weberror", lambda event: errors.append(event.error.stack or ""))
            return context.new_page()

        yield new_page
    assert not [stack for stack in errors if server.origin in stack]  # The rest are students' own, in the worker.


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="module")
def kernel(site):
    """The site's Pyodide under Node, in English: `kernel.run(code)` gives the outputs."""
    with KernelProcess(site.runtime, site.bundle, "en") as process:
        yield process
