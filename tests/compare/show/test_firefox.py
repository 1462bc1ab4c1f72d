"""The pages in a second browser. Playwright cannot drive a stock Firefox, but Marionette can."""

import base64
import io

import pytest
from browsing import CONTROLS_AGREE, SMALLEST_TEXT, cells_out_of_sight
from magicqueens.compare import cross_check, show
from magicqueens.models import magic_square, n_queens
from pypdf import PdfReader
from support import need

A4 = {"width": 21.0, "height": 29.7}  # centimetres


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program, log = need("firefox-esr", "firefox"), tmp_path_factory.mktemp("firefox") / "log"
    from marionette_driver.marionette import Marionette

    browser = Marionette("127.0.0.1", 0, bin=program, headless=True, gecko_log=str(log))
    browser.start_session()
    browser.set_window_rect(width=500, height=900)  # as narrow as its window gets
    yield browser
    browser.quit()
    browser.cleanup()


def value_of(browser, script):
    return browser.execute_script(f"return {script}")


def test_the_player_is_legible_takes_keys_and_survives_going_back(firefox, tmp_path):
    from marionette_driver.keys import Keys

    show(magic_square(10), tmp_path / "square.html")
    show(n_queens(6), tmp_path / "queens.html")
    firefox.navigate((tmp_path / "queens.html").as_uri())
    firefox.find_element("id", "fundamental").click()
    firefox.find_element("id", "stage").click()
    firefox.get_active_element().send_keys(Keys.ARROW_RIGHT * 2)
    assert "the queen on a1 attacks it" in firefox.find_element("id", "sentence").text

    firefox.navigate((tmp_path / "square.html").as_uri())
    assert value_of(firefox, SMALLEST_TEXT) >= 11
    assert value_of(firefox, "document.documentElement.scrollWidth <= innerWidth")
    firefox.go_back()
    assert value_of(firefox, CONTROLS_AGREE)


def test_the_report_fits_a_narrow_window_and_prints_every_column(firefox, tmp_path):
    report = cross_check("queens", sizes="4..6", task="all", solvers="cpsat,backtracking")
    report.save(tmp_path / "report.html")
    firefox.navigate((tmp_path / "report.html").as_uri())
    assert value_of(firefox, cells_out_of_sight(".stacked td:not(:empty)")) == []
    pdf = base64.b64decode(firefox._send_message("WebDriver:Print", {"page": A4}, key="value"))
    text = "".join("".join(s.extract_text().split()) for s in PdfReader(io.BytesIO(pdf)).pages)
    assert "solvernverdicttimetaskfoundbuildsolvevsCP-SATheldagainstmodel" in text
