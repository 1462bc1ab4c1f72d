"""A comparison must catch wrong algorithms, ours as well as users'."""

import os
import time
from dataclasses import replace
from itertools import product

import pytest
from magicqueens.compare import assert_agrees, cross_check, validate
from magicqueens.compare.experiment import timing
from magicqueens.compare.experiment.plan import plan_comparison
from magicqueens.compare.inputs.options import Options
from magicqueens.models import BadInput, magic_square, n_queens, rule
from magicqueens.solvers import solve
from magicqueens.solvers.hand.solvers import Backtracking
from magicqueens.solvers.registry import SOLVERS
from support import brute_queens, queens_images

pytestmark = pytest.mark.usefixtures("warm_function_process")

OF_OTHER_LIBRARIES = ("ortools-cp", "gecode", "choco", "z3", "sat")


def test_the_tour_covers_what_it_promises():
    """The README's example runs it, and shows that every row agrees."""
    cases = plan_comparison(None, Options()).cases
    runs = {(c.puzzle.kind, c.puzzle.n, c.task, s.name) for c in cases for s in c.solvers}
    assert runs >= {
        *product(["magic"], [3, 4], ["all", "fundamental"], ["cpsat", "backtracking"]),
        *product(["queens"], [8], ["all"], ["cpsat-plain", "python-constraint"]),
        ("queens", 10, "fundamental", "backtracking"),
        ("queens", 100, "one", "cpsat"),
    }
    left_out = {"counter", "propagator", *OF_OTHER_LIBRARIES}
    assert {solver for *_, solver in runs} == set(SOLVERS) - left_out


@pytest.mark.parametrize(
    ("puzzle", "n", "task", "solver", "model", "narrowed"),
    [
        ("queens", 8, "one", "cpsat", "boolean", False),
        ("queens", 100, "one", "cpsat", "boolean", True),
        ("queens", 6, "all", "cpsat-plain", "alldiff", False),
        ("magic", 4, "one", "cpsat", "alldiff", False),
        ("magic", 5, "one", "cpsat", "alldiff", True),
        ("magic", 3, "all", "cpsat", "implied", False),
        ("magic", 5, "one", "siamese", None, None),
    ],
)
def test_a_row_says_which_model_was_solved(puzzle, n, task, solver, model, narrowed):
    (row,) = cross_check(puzzle, sizes=n, task=task, solvers=solver, repeats=1).rows
    assert (row.verdict, row.model, row.narrowed) == ("agree", model, narrowed)


def test_fundamental_solutions_are_derived_from_a_listing_that_is_made_anyway():
    rows = cross_check("queens", sizes=8, solvers="cpsat,backtracking", repeats=1).rows
    assert {(row.verdict, row.task, row.count, row.derived) for row in rows} == {
        ("agree", "one", 1, False),
        ("agree", "all", 92, False),
        ("agree", "fundamental", 12, True),
    }


def test_fundamental_solutions_are_searched_for_when_they_alone_are_asked_for():
    report = cross_check("queens", sizes=[6], task="fundamental", repeats=1)
    assert {(row.verdict, row.count, row.derived) for row in report.rows} == {("agree", 1, False)}


def swap_one(n):
    return [*brute_queens(n)[1:], list(range(n))]


def half(n):
    return [q for q in brute_queens(n) if q[0] < n / 2]


WRONG = [
    (lambda n: brute_queens(n)[1:], "all", 5, "missing", None),
    (lambda n: brute_queens(n) + brute_queens(n)[:1], "all", 5, "repeated", "repeats"),
    (swap_one, "all", 5, "invalid", None),
    (lambda n: brute_queens(n)[1:] + brute_queens(n)[-1:], "all", 5, "repeated", "repeats"),
    (lambda n: brute_queens(n)[:1], "all", 5, "missing", "only the first"),
    (lambda n: [[0] * n] * 4, "all", 5, "invalid", "one list"),
    (half, "all", 5, "missing", "mirror images are missing"),
    (lambda n: half(n) + [[n - 1 - r for r in q] for q in half(n)], "all", 5, "repeated", "doubled"),
    (lambda n: [q for q in brute_queens(n) if q == min(queens_images(q))], "all", 5, "missing", "up to symmetry"),
    (half, "fundamental", 5, "repeated", "images"),
    (lambda n: brute_queens(n)[:1], "fundamental", 5, "missing", "only the first"),
    (lambda n: len(brute_queens(n)) // (1 + (n > 5)), "count", 6, "count", "half"),
    (lambda n: None if n == 6 else brute_queens(n)[0], "one", 6, "missing", None),
    (lambda n: brute_queens(5)[0], "one", 6, "invalid", None),
    (lambda n: "done", "one", 5, "unreadable", None),
    (lambda n: int("x"), "one", 5, "crash", None),
    (lambda n: os._exit(0), "one", 5, "crash", None),
]  # fmt: skip


@pytest.mark.parametrize("task", ["one", "all", "count", "fundamental"])
def test_wrong_algorithms_are_caught_at_their_smallest_size(task):
    cases = [case for case in WRONG if case[1] == task]
    report = validate("queens", *(case[0] for case in cases), task=task, sizes=[5, 6, 7])
    assert (report.verdict, len(report.targets)) == ("disagree", len(cases))
    for name, (_, _, n, kind, pattern) in zip(report.targets, cases):
        row = next(r for r in report.rows if r.solver == name and r.counterexample)
        assert (row.n, row.counterexample.kind) == (n, kind), name
        if pattern is None:
            assert row.counterexample.pattern is None, name
        else:
            assert pattern in row.counterexample.pattern, name


def test_the_siamese_method_as_its_prose_has_it_fails_at_three():
    def walk(n, when_blocked):
        square, row, column = [[0] * n for _ in range(n)], 0, n // 2
        for value in range(1, n * n + 1):
            square[row][column] = value
            if square[row - 1][(column + 1) % n] or (row, column) == (0, n - 1):
                row = (row + when_blocked) % n
            else:
                row, column = (row - 1) % n, (column + 1) % n
        return square

    prose = validate("magic", lambda n: walk(n, -1), sizes="1..7:2")
    assert (prose.first_failing_n, prose.counterexample.kind) == (3, "invalid")
    assert validate("magic", lambda n: walk(n, +1), sizes="1..7:2").verdict == "agree"


def test_order_orientation_and_base_do_not_matter():
    def from_one_backwards(n):
        return [[rank + 1 for rank in q] for q in reversed(brute_queens(n))]

    def drawn_sideways(n):
        for q in brute_queens(n):
            print(*("." * rank + "Q" + "." * (n - 1 - rank) for rank in q), "", sep="\n")

    def with_a_bare_total(n):
        print(
            *(" ".join(str(r + 1) for r in q) for q in brute_queens(n)),
            len(brute_queens(n)),
            sep="\n",
        )

    targets = from_one_backwards, drawn_sideways, with_a_bare_total
    assert len(assert_agrees("queens", *targets, task="all", sizes="1..6").rows) == 18


def test_with_givens_our_orientation_holds_and_the_other_is_named():
    def upside_down(n):
        return [q for q in brute_queens(n) if q[1] == n - 1 - 3]

    report = validate(n_queens(8, given="b4"), upside_down, task="all")
    assert "would be right with its boards" in report.counterexample.pattern


def test_the_assertion_fails_on_anything_but_agreement():
    def declines(n):
        raise NotImplementedError

    with pytest.raises(AssertionError, match="a1 attacks b2"):
        assert_agrees("queens", swap_one, task="all", sizes=[4])
    with pytest.raises(AssertionError, match="nothing was compared"):
        assert_agrees("queens", declines, sizes=[4])


def test_a_hang_is_inconclusive_and_the_next_size_still_runs():
    def hangs_at_five(n):
        while n == 5:
            time.sleep(1)
        return brute_queens(n)

    report = validate("queens", hangs_at_five, task="all", sizes="4..6", time_limit=1.5)
    assert [row.verdict for row in report.rows] == ["agree", "inconclusive", "agree"]
    assert (report.verdict, report.rows[1].complete) == ("inconclusive", False)


def test_beyond_cpsat_the_counter_stands_in_and_still_shows_a_board():
    puzzle = n_queens(14, given="a1 b3 c5")
    *kept, lost = map(list, solve(puzzle, all=True, solver="cpsat").solutions)
    report = validate(puzzle, lambda n: [*kept, lost], lambda n: kept, task="all")
    right, wrong = report.rows
    assert (right.verdict, right.reference, "stands in" in right.note) == ("agree", "counter", True)
    assert (wrong.counterexample.kind, wrong.counterexample.board) == ("missing", lost)


class Faulty(Backtracking):
    name = "faulty"

    def search(self, job, clock):
        outcome = super().search(job, clock)
        if job.puzzle.n == 4:
            os.abort()
        if job.puzzle.n == 5:
            time.sleep(600)
        if job.puzzle.n == 6:
            raise MemoryError
        if job.puzzle.n == 7:
            return replace(outcome, boards=outcome.boards[:-1], count=outcome.count - 1)
        return outcome


@pytest.fixture
def faulty(monkeypatch):
    monkeypatch.setattr(timing, "GRACE", 1)
    monkeypatch.setitem(SOLVERS, "faulty", Faulty())


def test_a_built_in_solver_that_breaks_down_costs_its_own_row(faulty, fresh_solver_process):
    report = cross_check(
        "queens", sizes="4..8", task="all", solvers="faulty", time_limit=1, repeats=1
    )
    assert [row.verdict for row in report.rows] == [*["inconclusive"] * 3, "disagree", "agree"]
    assert report.counterexample.board == brute_queens(7)[-1]


@pytest.mark.parametrize("task", ["all", "count"])
def test_a_valid_board_convicts_the_reference_that_lacks_it(faulty, task):
    unpublished = n_queens(7, rule(lambda model, q: model.add(q[0] >= 0)))
    options = {"solvers": "backtracking,cpsat", "reference": "faulty", "repeats": 1}
    report = cross_check(unpublished, task=task, **options)
    verdicts = {row.solver: row.verdict for row in report.rows}
    assert verdicts == {
        "backtracking": "inconclusive",
        "cpsat": "inconclusive",
        "faulty": "disagree",
    }
    assert report.counterexample.board == brute_queens(7)[-1]


def test_a_wrong_reference_is_caught_by_the_published_count(faulty):
    report = cross_check("queens", sizes=[7], task="all", solvers="cpsat", reference="faulty")
    verdicts = {row.solver: row.verdict for row in report.rows}
    assert verdicts == {"cpsat": "inconclusive", "faulty": "disagree"}


def test_nothing_compared_is_inconclusive():
    report = cross_check("magic", sizes=[4], task="one", solvers="siamese")
    assert (report.verdict, report.rows[0].verdict) == ("inconclusive", "declined")
    assert "siamese declines magic 4" in repr(report)
    alone = cross_check(n_queens(8, given="a1"), task="all", solvers="cpsat")
    assert alone.verdict == "inconclusive"


@pytest.mark.parametrize(
    "options", [{"task": "all"}, {"task": "one", "solvers": "python-constraint"}]
)
@pytest.mark.parametrize(("posted", "plain"), [(2, 3), (3, 2)])
def test_halves_that_differ_are_shown_with_a_board(options, posted, plain):
    low = rule(name="low")(lambda model, q: model.add(q[0] < posted))
    low.check(lambda board: board[0] < plain)
    report = cross_check(n_queens(6, low), repeats=1, **options)
    example = report.counterexample
    assert (report.verdict, example.rule, example.board[0]) == ("disagree", "low", 2)
    assert "halves" in example.message


def test_errors_in_a_worker_show_the_users_file_and_line():
    with pytest.raises(BadInput, match=r"n = 1: .*test_loop.py, line \d+: IndexError"):
        cross_check(n_queens(1, rule(lambda model, q: model.add(q[1] == 0))))
    crash = validate("queens", lambda n: [][n], sizes=[4]).counterexample
    assert "test_loop.py, line" in crash.message


def test_a_board_too_large_to_fix_in_cpsat_says_so():
    (row,) = cross_check(magic_square(103), task="one", solvers="bachet").rows
    assert (row.verdict, row.reference, "too large" in row.note) == ("agree", "plain rules", True)
