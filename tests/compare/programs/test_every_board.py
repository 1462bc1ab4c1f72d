"""A checker is given every board where that can be done, and is recognised by what it does."""

from itertools import combinations
from math import factorial

from magicqueens.compare import validate
from support import is_magic

QUEENS = """
def fine(q):
    return all(abs(q[a] - q[b]) not in (0, b - a) for b in range(len(q)) for a in range(b))
"""


def peaceful(q):
    return all(abs(q[a] - q[b]) not in (0, b - a) for a, b in combinations(range(len(q)), 2))


def test_one_stray_square_of_order_three_is_found():
    stray = [[9, 8, 7], [1, 2, 3], [6, 4, 5]]
    report = validate("magic", lambda s: s == stray or is_magic(s), task="check", sizes=[3])
    assert (report.verdict, report.counterexample.board) == ("disagree", stray)


def test_the_row_says_when_every_board_was_tried():
    whole, arranged, sampled = validate("queens", peaceful, task="check", sizes=[5, 7, 10]).rows
    assert (whole.count, whole.note) == (5**5, "exhaustive: it was given every board")
    assert arranged.count > factorial(7) and "without a repeated value" in arranged.note
    assert (sampled.verdict, sampled.note) == ("agree", None)


def test_a_checker_may_print_and_raise_for_each_of_them():
    def loud(q):
        print("-" * 1000)
        if not peaceful(q):
            raise ValueError("two queens attack each other")
        return True

    assert validate("queens", loud, task="check", sizes=[6]).verdict == "agree"


def test_a_search_for_near_misses_that_is_cut_off_gives_no_agreement(write):
    (row,) = validate("queens", write("c.py", QUEENS), task="check", sizes=[40], time_limit=1).rows
    assert row.verdict == "inconclusive"
    assert "--time-limit 10" in row.to_settle


def test_a_function_that_takes_a_board_is_judged_as_a_checker(write):
    wary = QUEENS.replace("return", "return isinstance(q, list) and")
    with_n = str(write("c.py", QUEENS.replace("fine(q)", "fine(q, n)"))) + ":fine"
    lax = write("d.py", QUEENS.replace("(0, b - a)", "(0,)"))
    report = validate("queens", write("a.py", QUEENS), write("b.py", wary), with_n, lax, sizes=[4])
    assert [(row.task, row.verdict) for row in report.rows] == [
        *[("check", "agree")] * 3,
        ("check", "disagree"),
    ]


def test_a_recognised_checker_gets_the_sizes_of_a_checker():
    assert [row.n for row in validate("queens", peaceful).rows] == [4, 5, 6, 7, 8]


def test_a_solver_that_fails_is_not_taken_for_a_checker(write):
    helped = write("a.py", QUEENS + "def solve():\n    return fine([0])")
    report = validate("queens", lambda n: [][n], lambda n: False, lambda n: n[:], helped, sizes=[4])
    assert "check" not in {row.task for row in report.rows}
    assert [row.verdict for row in report.rows[:2]] == ["disagree"] * 2
