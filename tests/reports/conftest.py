import shutil
from pathlib import Path

import pytest

from tests.reports.browsing import fits, settled


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("The browser tests need Chromium on the PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


_DEAD_LINKS = """() => [...document.querySelectorAll("a[href^='#']")].map(link => link.hash).filter(hash => {
    const { game, view, at } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
    const shown = document.querySelector(`.chapter[data-game="${game}"] .view[data-view="${view}"]`);
    return game && !(shown && (!at || shown.contains(document.getElementById(at))));
})"""


@pytest.fixture
def open_in_browser(browser):
    """Opens a page offline, and checks that it fits the width, needs no other file, and has no dead link or error."""
    troubles, tabs = [], []

    def open_page(path, width, address=""):
        size, file = {"width": width, "height": 800}, Path(path).as_uri()
        tab = browser.new_page(viewport=size, offline=True, has_touch=width < 500)
        tabs.append(tab)
        tab.on("pageerror", troubles.append)
        tab.on("console", lambda message: troubles.append(message.text))
        tab.on("request", lambda request: request.url.startswith((file, "data:")) or troubles.append(request.url))
        tab.goto(f"{file}#{address}")
        anchors = settled(tab).evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
        assert len(anchors) == len(set(anchors))
        assert tab.evaluate(_DEAD_LINKS) == []
        assert fits(tab)
        return tab

    yield open_page
    for tab in tabs:
        tab.close()
    assert not troubles
