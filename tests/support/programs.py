"""Finds, or else installs, the programs that the tests drive."""

import contextlib
import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from posteriori.builder.support.cache import digest_files
from posteriori.builder.toolchain.node import APP, npm

# Without these, Chromium calls its makers' servers at every start.
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Chromium's own toolbar takes a second of processor time in each new profile. This flag replaces Playwright's list
# of features to turn off, so those follow.
UNUSED_FEATURES = """
WebUIOmniboxPopup WebUIOmniboxAimPopup PreloadTopChromeWebUI InitialWebUI
AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints
PaintHolding PreconnectToSearch SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning
"""
# For tests, not for benchmarks. Imitating a graphics card, or optimising a Python that soon ends, only takes time.
THRIFTY_FLAGS = [
    *CHROMIUM_FLAGS,
    "--disable-gpu",
    "--js-flags=--wasm-tiering-budget=100000000 --wasm-lazy-validation",
    f"--disable-features={','.join(UNUSED_FEATURES.split())}",
]


def can_install_debian_packages():
    return hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get") is not None


def install_debian_packages(*names):
    print(f"Installing Debian's {', '.join(names)} ...", flush=True)
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(
        ["apt-get", "install", "-yqq", "--no-install-recommends", *names],
        check=True,
        env=quiet,
        stdout=subprocess.DEVNULL,
    )


def known_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("POSTERIORI_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@functools.cache
def chromium():
    if found := known_chromium():
        return found
    with sync_playwright() as playwright:
        own = playwright.chromium.executable_path
    if Path(own).exists():
        return own
    if can_install_debian_packages():
        install_debian_packages("chromium")
        if found := known_chromium():
            return found
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False).returncode:
        sys.exit("The tests need Chromium. Install it, or set POSTERIORI_CHROMIUM to its path.")
    return own


@functools.cache
def chromium_for_tests():
    """Its headless shell where that can be had, which is the same engine and takes a fifth less time."""
    shell = "chromium-headless-shell"
    if "POSTERIORI_CHROMIUM" in os.environ:
        return chromium()
    if not shutil.which(shell) and can_install_debian_packages():
        with contextlib.suppress(subprocess.CalledProcessError):  # Not every relative of Debian has it.
            install_debian_packages(shell)
    return shutil.which(shell) or chromium()


def npm_tool(name):
    """A development tool, from the checkout's own node_modules."""
    stamp = APP / "node_modules" / f".installed-{digest_files([APP / 'package-lock.json'])}"
    # `npm ci` would empty the folder that a link points to, which other checkouts use.
    if not stamp.exists() and not stamp.parent.is_symlink():
        print("Installing the npm packages for development ...", flush=True)
        npm("ci", folder=APP)
        stamp.touch()
    return shutil.which(name, path=APP / "node_modules/.bin")
