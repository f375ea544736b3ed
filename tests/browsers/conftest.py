"""Playwright cannot drive Debian's Firefox or WebKitGTK, so these go through Selenium."""

import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from posteriori.builder.build import make_site
from tests.browsers.programs import geckodriver, program
from tests.support.courses import write_files

SETTINGS = 'format = 1\ntitle = "Test"\nlanguages = ["en", "pt-BR"]\nlessons = ["builtin:grid"]\n'


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One lesson, since the journey stores the whole site."""
    return make_site(write_files(tmp_path_factory.mktemp("course"), {"course.toml": SETTINGS}))


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver())) as driver:
        yield driver


@pytest.fixture
def webkit():
    driver_path = program("webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    command = [program("xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(options, WebKitService(driver_path, env=environment)) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(params=["firefox", "webkit"])
def driver(request):
    return request.getfixturevalue(request.param)
