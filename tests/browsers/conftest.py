"""Playwright cannot drive Debian's Firefox or WebKitGTK, so these go through Selenium."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from posteriori.builder.support.cache import cache_folder
from tests.support.programs import can_install_debian_packages, install_debian_packages


def program(names, debian_package):
    def find():
        return next(filter(None, map(shutil.which, names)), None)

    if not find() and can_install_debian_packages():
        install_debian_packages(debian_package)
    return find() or pytest.fail(f"These tests need {names[0]} (Debian's package {debian_package}).")


def geckodriver():
    """None leaves it to Selenium, which downloads Mozilla's."""
    own = cache_folder("geckodriver") / "env/bin/geckodriver"
    if not shutil.which("geckodriver") and not own.exists() and shutil.which("micromamba"):
        subprocess.run(["micromamba", "create", "-qyp", own.parents[1], "-c", "conda-forge", "geckodriver"], check=True)
    return shutil.which("geckodriver") or (str(own) if own.exists() else None)


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program(["firefox-esr", "firefox"], "firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver())) as driver:
        yield driver


@pytest.fixture
def webkit():
    driver_path = program(["WebKitWebDriver"], "webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    command = [program(["Xvfb"], "xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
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
