"""Starts the Chromium that tests and benchmarks drive."""

import os
import shutil

_QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
)


def launch(playwright):
    """The browser in ENDPOINTS_CHROMIUM, else the one on PATH, else Playwright's own. Raises if there is none."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("ENDPOINTS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=path, args=list(_QUIET))
