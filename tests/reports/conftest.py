import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("The browser tests need Chromium on the PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_in_browser(browser):
    """Opens a page offline, and checks that it fits the width, needs no other file, and has no dead link or error."""
    troubles = []

    def open_page(path, width):
        tab, address = browser.new_page(viewport={"width": width, "height": 800}, offline=True), Path(path).as_uri()
        tab.on("pageerror", troubles.append)
        tab.on("request", lambda request: request.url == address or troubles.append(request.url))
        tab.goto(address)
        assert tab.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        anchors = tab.evaluate("[...document.querySelectorAll('[id]')].map(element => '#' + element.id)")
        assert len(anchors) == len(set(anchors))
        assert set(tab.evaluate("[...document.links].map(link => link.hash).filter(Boolean)")) <= set(anchors)
        unfolded = """() => {
            const folded = [...document.querySelectorAll('details:not([open])')];
            folded.forEach(one => one.open = true);
            const width = document.documentElement.scrollWidth;
            folded.forEach(one => one.open = false);
            return width;
        }"""
        assert tab.evaluate(unfolded) <= width
        return tab

    yield open_page
    assert not troubles
