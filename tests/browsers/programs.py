"""Finds, or else installs, Firefox, WebKitGTK and what drives them."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from posteriori.builder.support.cache import cache_folder
from tests.support.programs import can_install_debian_packages, install_debian_packages

# Each of Debian's packages, and the names that its program may have.
PROGRAMS = {"firefox-esr": ["firefox-esr", "firefox"], "webkit2gtk-driver": ["WebKitWebDriver"], "xvfb": ["Xvfb"]}


def _find(package):
    return next(filter(None, map(shutil.which, PROGRAMS[package])), None)


def program(package):
    return _find(package) or pytest.fail(f"These tests need {PROGRAMS[package][0]} (Debian's package {package}).")


def geckodriver():
    """None leaves it to Selenium, which downloads Mozilla's."""
    own = cache_folder("geckodriver") / "env/bin/geckodriver"
    if not shutil.which("geckodriver") and not own.exists() and shutil.which("micromamba"):
        subprocess.run(["micromamba", "create", "-qyp", own.parents[1], "-c", "conda-forge", "geckodriver"], check=True)
    return shutil.which("geckodriver") or (str(own) if own.exists() else None)


def install_browsers():
    with ThreadPoolExecutor() as pool:
        driver = pool.submit(geckodriver)
        if (missing := [package for package in PROGRAMS if not _find(package)]) and can_install_debian_packages():
            install_debian_packages(*missing)
        driver.result()
