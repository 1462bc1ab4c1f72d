import os

import pytest
from browsing import CONTROLS_AGREE, DESKTOP, PHONE, SMALLEST_TEXT
from magicqueens.compare import show
from magicqueens.compare.show import page as show_page
from magicqueens.compare.show.stories import recording
from magicqueens.models import magic_square, n_queens
from magicqueens.models.drawing import FAULT, INK
from magicqueens.solvers import count, solve
from own_puzzles import brute_kings, kings
from playwright.sync_api import expect
from support import FIRST_EIGHT, brute_queens

SENTENCES_UP_TO_THE_LAST = """Array.from({ length: position.max }, (_, at) => {
    if (at) step.click();
    return sentence.textContent;
})"""


def pieces(page):
    script = "all => all.map(p => [+p.dataset.piece, +p.dataset.x, +p.dataset.y])"
    return sorted(page.eval_on_selector_all("#stage .piece", script))


def test_the_queens_page_lists_filters_and_draws(visit, tmp_path):
    page = visit(lambda path: show(n_queens(8), path))
    assert (tmp_path / "page.html").stat().st_size < 1_000_000
    options = page.get_by_role("option")
    expect(options).to_have_count(92)
    options.nth(1).click()
    expect(page.locator("#board svg")).to_have_attribute("aria-label", "a1 b6 c8 d3 e7 f4 g2 h5")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#caption")).to_contain_text("a1 b5 c8 d6 e3 f7 g2 h4")
    page.get_by_role("switch").check()
    expect(options).to_have_count(12)
    expect(page.locator("#images .queen")).to_have_count(64)


def test_the_search_plays_to_the_solvers_board(visit):
    page = visit(lambda path: show(n_queens(8), path))
    for _ in range(3):
        page.click("#step")
    expect(page.locator("#sentence")).to_contain_text(
        "b2: the queen on a1 attacks it along the diagonal"
    )
    page.click("#back")
    assert pieces(page) == [[0, 0, 7], [1, 1, 7]]
    page.fill("#speed", "9")
    page.click("#play")
    page.wait_for_function("document.getElementById('position').value > 50")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#play")).to_have_text("Play")
    page.locator("#position").press("End")
    assert pieces(page) == [[file, file, 7 - rank] for file, rank in enumerate(FIRST_EIGHT)]


@pytest.mark.parametrize(
    ("solver", "n", "phrases"),
    [
        ("siamese", 5, ["wraps round to the bottom", "wraps round to the left", "corner", "by 11"]),
        (
            "bachet",
            5,
            ["turned by 45°", "left triangle", "right triangle", "top triangle", "bottom triangle"],
        ),
        ("singly-even", 6, ["2×2 block", "letter L", "letter U", "changed places"]),
    ],
)
def test_a_construction_steps_to_its_square(visit, solver, n, phrases):
    page = visit(lambda path: show(magic_square(n), path, solver=solver))
    expect(page.locator("#board .sum text")).to_have_text(
        [f"{n * (n * n + 1) // 2}"] * (2 * n) + [f"{a}{n * (n * n + 1) // 2}" for a in "↘↗"]
    )
    (square,) = solve(magic_square(n), solver=solver).solutions
    said = page.evaluate(SENTENCES_UP_TO_THE_LAST)
    assert pieces(page) == sorted(
        [v, x, y] for y, row in enumerate(square) for x, v in enumerate(row)
    )
    assert all(phrase in " ".join(said) for phrase in phrases)


def backwards(n):
    yield from reversed(brute_queens(n))


@pytest.mark.parametrize(
    ("puzzle", "solver", "solutions"),
    [(magic_square(3), "backtracking", 8), (n_queens(5), backwards, 10)],
)
def test_a_solution_has_the_same_number_in_the_player_and_in_the_list(
    visit, puzzle, solver, solutions
):
    page = visit(lambda path: show(puzzle, path, solver=solver))
    drawn = "all => all.map(piece => piece.style.transform + piece.textContent).sort()"
    expect(page.get_by_role("option")).to_have_count(solutions)
    for number, option in enumerate(page.get_by_role("option").all(), 1):
        option.dispatch_event("click")
        page.dispatch_event("#skip", "click")
        expect(page.locator("#sentence")).to_contain_text(f"solution {number}.")
        played = page.eval_on_selector_all("#stage .piece", drawn)
        assert played == page.eval_on_selector_all("#board .piece", drawn)


def test_a_search_ends_with_its_recording_and_another_solver_answers(visit, monkeypatch):
    monkeypatch.setattr(recording, "STEP_LIMIT", 100)
    shown = []  # backtracking would take years to place 60 queens
    page = visit(lambda path: shown.append(show(n_queens(60), path, solver="backtracking")))
    assert (shown[0].status, "the answer is that of formula" in shown[0].notes) == ("solved", True)
    page.locator("#position").press("End")
    expect(page.locator("#sentence")).to_contain_text("a solution that the solver formula found")
    assert len(pieces(page)) == 60


def test_a_queen_off_the_board_is_in_sight_and_is_said_to_be_off_it(visit):
    page = visit(lambda path: show(n_queens(4), path, solver=lambda n: iter([[0, 4]])))
    page.click("#step")
    expect(page.locator("#sentence")).to_contain_text("Off the board: b5.")
    assert [place for _, *place in pieces(page)] == [[0, 3], [1, -1]]
    queen, stage = (
        page.locator(each).last.bounding_box() for each in ("#stage .queen", "#stage svg")
    )
    assert queen["y"] >= stage["y"]


def test_cut_lists_and_traces_and_no_solution_are_said(visit, monkeypatch):
    monkeypatch.setattr(show_page, "LIST_LIMIT", 5)
    monkeypatch.setattr(recording, "STEP_LIMIT", 100)
    page = visit(lambda path: show(n_queens(8, blocked="a1"), path))
    expect(page.locator("#tally")).to_have_text("At least 5 solutions")
    expect(page.locator("#trace-cut")).to_contain_text("cut at its limit")
    page.locator("#position").press("End")
    expect(page.locator("#sentence")).to_contain_text("limit of 100 steps")
    page = visit(lambda path: show(n_queens(6, given="a1 b2"), path))
    expect(page.locator("#outcome li")).to_contain_text(["given a1; given b2", "diagonals"])


def test_a_puzzle_without_a_solution_shows_its_clues_and_marks_the_conflict(visit):
    page = visit(lambda path: show(n_queens(8, given="a2 d7 g7"), path))
    expect(page.locator("#board .queen polygon")).to_have_count(3)
    expect(page.locator(f'#board .queen[fill="{FAULT}"] polygon')).to_have_count(2)
    page = visit(lambda path: show(n_queens(4, blocked="b1 b2 b3 b4 c1"), path))
    expect(page.locator("#outcome")).to_contain_text("Every square of file b is blocked")
    expect(page.locator("#board .exhausted")).to_have_count(1)
    puzzle = magic_square(4, given={(0, 0): 7, (1, 2): 1, (3, 1): 7})
    page = visit(lambda path: show(puzzle, path))
    expect(page.locator(f'#board .number[fill="{FAULT}"] text')).to_have_text(["7", "7"])
    expect(page.locator(f'#board .number[fill="{INK}"] text')).to_have_text(["1"])


def test_the_rings_of_an_image_are_on_the_given_numbers(visit):
    page = visit(lambda path: show(magic_square(4, given={(0, 0): 1, (3, 2): 15}), path))
    page.get_by_role("switch").check()
    expect(page.locator("#on-fundamental")).to_contain_text("count a solution and all its images")
    ringed = page.locator("#images .piece:has(.ring)")
    assert sorted(ringed.all_text_contents()) == ["1"] * 8 + ["15"] * 8


def test_an_even_construction_leads_with_its_rule_and_draws_what_it_speaks_of(visit):
    page = visit(lambda path: show(magic_square(10), path))
    expect(page.locator("h2").first).to_have_text("Conway's LUX method")
    letters = "".join(page.locator("#stage .letter").all_text_contents())
    assert letters == "LLLLL" + "LLLLL" + "LLULL" + "UULUU" + "XXXXX"
    expect(page.locator("#stage .block rect")).to_have_count(25)
    assert " ".join(page.locator("#stage .turn text").all_text_contents()[:5]) == "17 24 1 8 15"
    page = visit(lambda path: show(magic_square(8), path))
    expect(page.locator("#stage .block rect")).to_have_count(4)
    expect(page.locator("#stage .diagonal polyline")).to_have_count(8)


@pytest.mark.parametrize(
    ("puzzle", "solver"),
    [
        (n_queens(30), None),
        (magic_square(15), "bachet"),
        (magic_square(14), None),
        (kings(5), None),
    ],
    ids=repr,
)
def test_text_on_a_board_is_never_under_11_pixels(visit, puzzle, solver):
    page = visit(lambda path: show(puzzle, path, solver=solver))
    page.get_by_role("switch").check()
    if page.locator("#position").count():
        page.locator("#position").press("End")
    for width in (PHONE, DESKTOP):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(SMALLEST_TEXT) >= 11
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(
        "[...document.querySelectorAll('.frame')].every(f => f.scrollWidth <= f.clientWidth)"
    )


def test_a_click_gives_the_player_left_and_right_but_not_up_and_down(visit):
    page = visit(lambda path: show(n_queens(6), path))
    page.click("#stage")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#position")).to_have_value("2")
    expect(page.locator("#caption")).to_contain_text("Solution 1")
    before = page.evaluate("scrollY")
    page.keyboard.press("ArrowUp")
    page.wait_for_function(f"scrollY < {before}")
    expect(page.locator("#position")).to_have_value("2")


def test_after_going_back_the_controls_agree_with_the_page(visit, tmp_path):
    page = visit(lambda path: show(n_queens(6), path))
    page.get_by_role("switch").check()
    page.fill("#position", "40")
    page.fill("#speed", "5")
    (tmp_path / "other.html").write_text("<link rel=icon href=data:,>")
    page.goto((tmp_path / "other.html").as_uri())
    page.go_back()
    assert page.evaluate(CONTROLS_AGREE)


def test_a_notebook_needs_no_file_and_a_users_caption_stays_text(visit, tmp_path, monkeypatch):
    def algorithm(n):
        yield [1], "<img src=x onerror=alert(1)></script>"
        yield [1, 3, 0, 2]

    monkeypatch.chdir(tmp_path)
    shown = show(n_queens(4), solver=algorithm)
    assert (shown.file, shown.status, os.listdir()) == (None, "solved", [])
    page = visit(
        lambda path: path.write_text(f"<meta charset=utf-8>{shown._repr_html_()}", "utf-8")
    )
    frame = page.frame_locator("iframe")
    frame.locator("#step").click()
    expect(frame.locator("#sentence")).to_have_text("<img src=x onerror=alert(1)></script>")
    expect(frame.locator("#stage .queen")).to_have_count(1)


def test_a_users_puzzle_is_listed_in_its_marks_and_by_its_own_symmetries(visit):
    page = visit(lambda path: show(kings(4), path))
    options = page.get_by_role("option")
    expect(options).to_have_count(len(brute_kings(4)))
    expect(page.locator("#board svg text").filter(has_text="K")).to_have_count(2)
    page.get_by_role("switch").check()
    expect(options).to_have_count(count(kings(4), fundamental=True).count)
    expect(page.locator("#images svg")).to_have_count(4)


def test_a_grid_follows_the_dark_theme_and_a_chessboard_stays_light(visit):
    page = visit(lambda path: show(magic_square(3), path))
    page.emulate_media(color_scheme="dark")
    expect(page.locator("#board .number").first).to_have_css("fill", "rgb(232, 230, 225)")
    page = visit(lambda path: show(n_queens(4), path))
    expect(page.locator("#board .queen").first).to_have_css("fill", "rgb(31, 36, 48)")
