"""A headless Chromium for tests of our pages. Import the `browser` fixture into a test module to use it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Route

PHONE, DESKTOP = 375, 1280

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
)


@pytest.fixture(scope="module")
def browser() -> Iterator["Browser"]:
    api = pytest.importorskip("playwright.sync_api", reason="browser tests need the playwright package")
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        pytest.skip(f"browser tests need one of these on the PATH: {', '.join(_PROGRAMS)}")
    with api.sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=list(_QUIET))
        yield launched
        launched.close()


@contextmanager
def opened(browser: "Browser", file: Path, width: int = DESKTOP) -> Iterator["Page"]:
    """A file in a new tab. Fails on leaving if the page logged an error or asked for anything but itself."""
    address = file.resolve().as_uri()
    problems: list[str] = []

    def allow_only_the_file(route: "Route") -> None:
        if route.request.url.partition("#")[0] == address:
            route.continue_()
        else:
            problems.append(f"request for {route.request.url}")
            route.abort()

    with browser.new_context(viewport={"width": width, "height": 800}, reduced_motion="reduce") as context:
        page = context.new_page()
        page.route("**/*", allow_only_the_file)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda message: problems.append(message.text) if message.type == "error" else None)
        page.goto(address)
        yield page
    assert not problems, problems


def scrolls_sideways(page: "Page") -> bool:
    return bool(page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"))
