"""`python build.py benchmark [PART ...]`. Run it on a quiet machine; docs/performance.md explains the figures."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from posteriori.builder.build import build
from posteriori.builder.course.folder import BUILT_IN
from tests.benchmarks.peers import peers_folder
from tests.support.pages_server import Link, PagesServer
from tests.support.programs import chromium

PARTS = ["visits", "lessons", "sliders", "memory", "loops", "mathematics", "large_jobs", "edits", "models", "marking"]


def main(parts):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no part {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    sys.stdout.reconfigure(line_buffering=True)
    chromium()
    with tempfile.TemporaryDirectory() as folder, PagesServer(folder) as server, sync_playwright() as playwright:
        site = build(Path(os.environ.get("POSTERIORI_TEST_COURSE", BUILT_IN)), Path(folder))
        server.sites["peers"] = peers_folder()
        server.compress_ahead()
        for part in parts or PARTS:
            print(f"== {part}")
            server.link = Link(megabits=10, round_trip=0.04) if part == "visits" else Link()
            importlib.import_module(f"tests.benchmarks.{part}").measure(playwright, server, site)


if __name__ == "__main__":
    main(sys.argv[1:])
