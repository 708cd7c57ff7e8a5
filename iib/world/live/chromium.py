"""Finding Chromium."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from iib.errors import InputError

SETTING = "IIB_CHROMIUM"
HOW_TO_GET = (
    "install it with your package manager (`apt install chromium`) or with `playwright install chromium`, "
    f"or set {SETTING} to its path"
)
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def find_chromium() -> str | None:
    """The browser that IIB_CHROMIUM names, else one on PATH, else Playwright's own."""
    if named := os.environ.get(SETTING):
        if found := shutil.which(named):
            return found
        raise InputError.at(f"{SETTING} names {named}, which is not a program")
    if found := next(filter(None, map(shutil.which, _NAMES)), None):
        return found
    # Playwright's blocking API refuses to start in a thread that runs an event loop, as a notebook's does.
    with ThreadPoolExecutor(1) as thread:
        own = thread.submit(_playwrights_own).result()
    return own if Path(own).is_file() else None


def require_chromium() -> str:
    if found := find_chromium():
        return found
    raise InputError.at(f"a live run needs Chromium, and none was found: {HOW_TO_GET}")


def _playwrights_own() -> str:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return playwright.chromium.executable_path
