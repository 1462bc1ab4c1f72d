"""The page of --report, on a screen, on a phone and on paper."""

import csv
import io
import os
import re
import signal
from functools import cache
from unicodedata import normalize

import pytest
from browsing import A4_WITHIN_MARGINS, DESKTOP, SMALLEST_TEXT, cells_out_of_sight
from magicqueens.compare import check, cross_check, validate
from magicqueens.models import magic_square, rule
from magicqueens.solvers import solve
from playwright.sync_api import expect
from pypdf import PdfReader
from support import DURER, posix_only, run_here, start, wait_for

SUBMISSIONS = {
    "right.py": "def f(n):\n    return {4: [1, 3, 0, 2], 5: [0, 2, 4, 1, 3], 6: [1, 3, 5, 0, 2, 4]}[n]",
    "crashes.py": "def f(n):\n    return [1, 3, 0, 2] if n == 4 else 1 // 0",
    "endless.py": "def f(n):\n    while True: pass",
    "broken_and_with_a_very_long_name_indeed.py": "import no_such_package\ndef f(n): pass",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a-folder-with-a-long-name")
    for name, source in SUBMISSIONS.items():
        (folder / name).write_text(source)
    return validate("queens", f"{folder}:f", sizes="4..6", time_limit=0.5)


@pytest.fixture(scope="module")
def models():
    return cross_check("queens", models="alldiff,boolean,dual", sizes="4..6", task="all", repeats=2)


@pytest.fixture(scope="module")
def saved(request, tmp_path_factory):
    """How to save the page of the report that a fixture gives. Its charts are drawn only once."""

    @cache
    def page_of(name):
        request.getfixturevalue(name).save(path := tmp_path_factory.mktemp(name) / "page.html")
        return path.read_bytes()

    return lambda name: lambda path: path.write_bytes(page_of(name))


def test_the_page_leads_with_the_question_the_verdict_and_the_summary(visit, saved, models):
    page = visit(saved("models"))
    page.set_viewport_size({"width": DESKTOP, "height": 800})
    expect(page.locator("header")).to_contain_text("Every answer is right")
    for said in ("--models alldiff,boolean,dual", f"{models.started:%Y-%m-%d}", "none attacks"):
        expect(page.locator("#asked")).to_contain_text(said)
    expect(page.locator("#fastest")).to_contain_text(re.compile("is fastest at|too close to call"))
    assert (
        page.locator(".plot").first.bounding_box()["y"]
        < 800
        < page.locator("#runs").bounding_box()["y"]
    )
    expect(page.locator(".plot figcaption")).to_contain_text(["Time", "Branches", "Conflicts"])
    expect(page.locator(".overview")).to_contain_text("Encyclopedia of Integer Sequences")
    expect(page.locator(".overview th").filter(has_text="branches")).to_have_count(1)
    expect(page.locator("#runs dt")).to_contain_text(["task all", "±", "held against"])


def test_an_inconclusive_page_gives_the_reason_and_a_command_that_settles_it(visit):
    report = cross_check("queens", sizes=[30], task="one", solvers="backtracking", time_limit=0.1)
    banner = visit(report.save).locator("header")
    expect(banner).to_contain_text("backtracking is inconclusive at queens 30: stopped at the time")
    expect(banner.locator(".command")).to_contain_text("--solvers backtracking --time-limit 1")
    expect(banner.locator(".option").first).to_have_text("--time-limit")


def test_each_submission_has_a_linked_section_with_its_smallest_failure_once(visit, saved):
    page = visit(saved("graded"))
    links = page.locator("#sheet a")
    assert links.all_inner_texts() == [f"{name}:f" for name in sorted(SUBMISSIONS)]
    sections = {link.inner_text(): page.locator(link.get_attribute("href")) for link in links.all()}
    for name, section in sections.items():
        expect(section.locator("h3")).to_contain_text(name)
    crash = sections["crashes.py:f"].inner_text()
    assert (crash.count("ZeroDivisionError"), "also wrong at n = 6" in crash) == (1, True)
    expect(sections["right.py:f"].get_by_text("Note:")).to_contain_text("right.py:f was read as")
    expect(page.locator("main")).not_to_contain_text("to settle n =")  # as its row has the command
    times = page.locator("#sheet [data-name=time]").all_inner_texts()
    assert times[:3] == ["not run", "crashed", "timed out"]
    expect(page.locator(".plot")).to_contain_text("endless.py:f (timed out)")
    expect(page.locator(".plot")).to_contain_text("crashes.py:f (WRONG)")


def test_the_text_sheet_keeps_the_error_and_gives_no_endless_loop_0_seconds(graded):
    broken, _, endless, _ = graded.table().splitlines()[2:6]
    assert "timed out" in endless and "not run" in broken and "no_such_package" in broken
    _, _, endless, _ = csv.DictReader(graded.table("csv").splitlines())
    assert float(endless["seconds"]) >= 0.5
    assert {row.stopped_by for row in graded.rows} == {None, "setup", "crash", "time limit"}


@pytest.mark.parametrize("name", ["graded", "models"])
def test_a_phone_shows_the_verdict_and_the_time_beside_the_name(visit, saved, name):
    page = visit(saved(name))
    assert page.evaluate(cells_out_of_sight(".stacked td:not(:empty)")) == []
    first = page.locator(".stacked tbody tr").first
    tops = [
        first.locator(cell).bounding_box()["y"]
        for cell in ("td >> nth=0", "[data-name=verdict]", "[data-name=time]")
    ]
    assert max(tops) - min(tops) < 4
    assert page.evaluate(SMALLEST_TEXT) >= 11
    broken = "all => all.filter(s => s.textContent.startsWith('--') && s.offsetHeight > 30).length"
    assert page.eval_on_selector_all(".command > span", broken) == 0


@pytest.mark.parametrize(("name", "scheme"), [("graded", "light"), ("models", "dark")])
def test_paper_has_every_column_in_dark_ink_and_each_plot_with_its_title(
    visit, saved, name, scheme
):
    page = visit(saved(name))
    page.emulate_media(media="print", color_scheme=scheme)
    page.set_viewport_size({"width": A4_WITHIN_MARGINS, "height": 1000})
    assert page.evaluate(cells_out_of_sight("th, td")) == []
    expect(page.locator("body")).to_have_css("color", "rgb(31, 36, 48)")
    sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages]
    sheets = ["".join(normalize("NFKC", sheet).split()) for sheet in sheets]  # for ligatures
    for header in set(page.locator("th").all_inner_texts()):
        assert any("".join(header.split()) in sheet for sheet in sheets), header
    assert ["Lowerisfaster" in sheet for sheet in sheets] == ["solvetime" in s for s in sheets]


@pytest.fixture(scope="module")
def swept():
    param = {"linearization_level": [0, 2], "search_branching": "AUTOMATIC_SEARCH"}
    return cross_check("queens", sizes=[10, 12], task="one", param=param, repeats=1)


def test_long_labels_are_whole_in_a_legend_and_break_no_number_on_paper(visit, saved):
    page = visit(saved("swept"))
    for level in (0, 2):
        expect(page.locator(".plot").first).to_contain_text(f"linearization_level={level}")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_WITHIN_MARGINS, "height": 1000})
    lines = """cells => cells.map(cell => {
        const text = document.createRange();
        text.selectNodeContents(cell);
        return text.getClientRects().length;
    })"""
    assert set(page.eval_on_selector_all(".overview .right:not(:empty)", lines)) == {1}
    assert page.evaluate(cells_out_of_sight("th, td")) == []


def test_a_table_says_that_it_scrolls_only_where_it_does(visit, saved):
    page = visit(saved("swept"))
    hint = "getComputedStyle(document.querySelector('.overview h3 + .scroll'), '::before').content"
    page.wait_for_function(f"{hint}.includes('Scroll sideways')")
    page.set_viewport_size({"width": DESKTOP, "height": 800})
    page.wait_for_function(f"{hint} == 'none'")


def test_the_report_keeps_users_text_as_text_and_marks_time_outs(visit):
    def hostile(n):
        while n == 6:
            pass
        print("<img src=x onerror=alert(1)></pre>")
        return [1, 3, 0, 2] if n == 4 else "no solution"

    hostile.__name__ = "_<script>alert(1)</script>$x^$"
    page = visit(validate("queens", hostile, sizes="4..6", time_limit=1.5).save)
    expect(page.locator("h1")).to_contain_text("disagree")
    expect(page.locator("script, img")).to_have_count(0)
    expect(page.locator(".failure")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator(".failure")).to_contain_text("To repeat this failure")
    expect(page.locator(".failure polygon")).to_have_count(5)
    expect(page.locator(".plot")).to_contain_text("stopped")
    expect(page.locator(".plot")).to_contain_text(hostile.__name__)
    expect(page.locator("#machine")).to_contain_text("ortools")


def bracketed(text):
    return sorted(map(int, re.findall(r"\[(\d+)\]", text)))


def test_every_line_that_a_message_names_is_marked():
    swapped = [[16, 3, 2, 13], [5, 6, 11, 8], [9, 10, 7, 12], [4, 15, 14, 1]]
    board = validate("magic", lambda n: swapped, sizes=[4]).counterexample.board
    assert bracketed(str(board)) == sorted(swapped[1] + swapped[2])

    own = rule(lambda model, x: None)
    own.check(lambda board: (yield "rows 1 and 4 differ from row 2, column 2"))
    board = check(magic_square(4, own), DURER).boards[0].board
    assert bracketed(str(board)) == sorted([*DURER[0], *DURER[3], 10])


@pytest.mark.parametrize(("n", "is_whole"), [(41, True), (101, False)])
def test_a_board_that_is_too_large_to_draw_shows_its_faulty_rows(n, is_whole):
    (square,) = solve(magic_square(n)).solutions
    square[-1][0], square[-2][0] = square[-2][0], square[-1][0]
    html = validate("magic", lambda n: list(square), sizes=[n]).counterexample.board._repr_html_()
    assert bracketed(html) == sorted(square[-1] + square[-2])
    assert (f"of its {n} rows" not in html, html.count("row ") == n) == (is_whole, is_whole)


def test_a_failed_run_says_that_the_old_report_stays(write):
    old = write("report.html", "green")
    done = run_here("validate", "queens", "absent.py", "--report", old)
    assert (done.returncode, old.read_text()) == (2, "green")
    assert "report.html was not rewritten" in done.stderr


@posix_only
def test_an_interrupted_run_writes_what_it_has(write, tmp_path):
    old = write("report.html", "green")
    slow = "import time\ndef f(n):\n    if n == 4: return [2, 4, 1, 3]\n    open('here', 'w')\n    time.sleep(600)"
    with start(
        "validate",
        "queens",
        f"{write('slow.py', slow)}:f",
        "--sizes",
        "4,5",
        "--report",
        old,
        "--unconfined",
    ) as process:
        wait_for((tmp_path / "here").exists)
        os.killpg(process.pid, signal.SIGINT)
        process.communicate()
    assert process.returncode == 130
    page = old.read_text(encoding="utf-8")
    assert "interrupted after 1 finished run. It was busy with this: slow.py:f: n = 5" in page
    assert "--task" not in page  # later sizes or submissions might have shown another
