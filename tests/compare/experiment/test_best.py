"""Objectives and search strategies, on every back end."""

import pytest
from magicqueens.compare import cross_check, validate
from magicqueens.models import n_queens, rule
from magicqueens.solvers import solve
from ortools.sat.python import cp_model
from support import brute_queens, need_solver, run_json_here


def weighted(q):
    return sum(file * file * rank for file, rank in enumerate(q))


@pytest.mark.parametrize("solver", ["cpsat-plain", "ortools-cp", "gecode", "choco", "z3", "sat"])
def test_a_back_end_reaches_the_optimum_of_brute_force(solver):
    need_solver(solver)
    report = cross_check("queens", sizes=[3, 5], solvers=solver, maximize=weighted, repeats=1)
    found = [(row.task, row.verdict, row.objective) for row in report.rows]
    assert found == [
        ("best", "agree", None),
        ("best", "agree", max(map(weighted, brute_queens(5)))),
    ]


def test_a_valid_board_that_is_not_best_is_shown_a_better_one(warm_function_process):
    def best(n):
        return min(brute_queens(n), key=weighted)

    def greedy(n):
        return brute_queens(n)[0]

    report = validate("queens", best, greedy, minimize=weighted, sizes="6,7")
    assert report.verdicts == {"best": "agree", "greedy": "disagree"}
    example = report.counterexample
    assert (example.kind, list(example.board) in brute_queens(6)) == ("worse", True)
    assert weighted(example.board) < weighted(greedy(6))


def test_a_solver_that_cannot_optimise_declines():
    report = cross_check(n_queens(5), solvers=["ortools-cp", "backtracking"], minimize=weighted)
    assert [row.verdict for row in report.rows] == ["agree", "declined"]


def test_a_sequence_of_optima_is_held_against_expected_terms(write):
    write("goal.py", "def first(q):\n    return q[0]")
    optima = [max(q[0] for q in brute_queens(n)) for n in (4, 5, 6)]
    command = ["solve", "queens", "4..6", "--maximize", "goal.py:first", "--expect", "b.txt"]
    for wrong_by, status in ((0, 0), (1, 1)):
        write("b.txt", f"4 {optima[0]}\n5 {optima[1]}\n6 {optima[2] + wrong_by}")
        done, result = run_json_here(*command)
        assert (done, [answer["objective"] for answer in result["answers"]]) == (status, optima)


def with_strategy(order, values):
    @rule
    def strategy(model, q):
        model.add_decision_strategy(list(q[::order]), cp_model.CHOOSE_FIRST, values)

    return strategy


@pytest.mark.parametrize("solver", ["cpsat-plain", "ortools-cp", "gecode"])
def test_a_strategy_decides_which_board_comes_first(solver):
    need_solver(solver)
    least, greatest = cp_model.SELECT_MIN_VALUE, cp_model.SELECT_MAX_VALUE
    rules = [with_strategy(1, least), with_strategy(1, greatest), with_strategy(-1, least)]
    # Without the blocked square, CP-SAT's presolve would drop mirror images.
    puzzles = [n_queens(7, each, blocked="b3") for each in rules]
    found = [solve(each, solver=solver, workers=1).solutions[0] for each in puzzles]
    boards = [q for q in brute_queens(7) if q[1] != 2]
    assert found == [min(boards), max(boards), min(boards, key=lambda q: q[::-1])]


def test_a_back_end_that_cannot_follow_a_strategy_says_so():
    puzzle = n_queens(5, with_strategy(1, cp_model.SELECT_MEDIAN_VALUE))
    solvers = ["cpsat-plain", "ortools-cp", "python-constraint"]
    report = cross_check(puzzle, task="all", solvers=solvers, repeats=1)
    assert ["cannot follow" in (row.note or "") for row in report.rows] == [False, True, True]
    assert report.verdict == "agree"


def test_the_statistics_of_cpsat_say_how_much_work_it_did():
    report = cross_check("queens", sizes=8, task="all", models="pairwise", stats=True)
    for stats in (row.stats for row in report.rows):
        assert stats["deterministic_seconds"] > 0 < stats["presolved_constraints"]
        assert stats["presolved_variables"] > stats["variables"] == 8
