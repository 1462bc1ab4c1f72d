import pytest
from browsing import PHONE
from support import need


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # which the other rooms' tests do without

    path = need("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


@pytest.fixture
def visit(browser, tmp_path):
    """Opens what a function writes. Any console message, error or request fails the test."""
    troubles, page = [], browser.new_page(viewport={"width": PHONE, "height": 800})
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", troubles.append)
    page.on("request", lambda r: r.url.startswith("file:") or troubles.append(r.url))

    def open_page(save):
        save(tmp_path / "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
        return page

    yield open_page
    page.close()
    assert troubles == []
