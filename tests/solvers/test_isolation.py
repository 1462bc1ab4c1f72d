"""A solver that crashes or hangs costs its own answer, and a time limit holds for everything."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Thread

import psutil
import pytest
from magicqueens.compare import check, cross_check, read_puzzle, show
from magicqueens.models import n_queens, rule
from magicqueens.solvers import count, solve
from magicqueens.solvers.checking import Checker
from magicqueens.solvers.engine import SEARCHING
from magicqueens.solvers.process import borrowed
from support import brute_queens, kill_at_its_next_call, posix_only

TOTALS = {6: 4, 7: 40, 8: 92, 9: 352}  # OEIS A000170


def with_cpsat_stuck(n, is_then_killed):
    """Its process is frozen before the search, as if CP-SAT ignored its time limit."""
    solve(n_queens(4), solver="cpsat")
    with borrowed(SEARCHING) as child:
        process = psutil.Process(child.pid)
    process.suspend()
    if is_then_killed:
        kill_at_its_next_call(child)
    return n_queens(n, rule(lambda model, q: model.add(q[0] != 0)))


@posix_only
def test_a_crash_of_cpsat_proves_nothing_and_the_next_search_works():
    answer = solve(with_cpsat_stuck(6, is_then_killed=True), solver="cpsat")
    assert (answer.status, "crashed" in answer.notes[0]) == ("unknown", True)
    assert count(n_queens(6), solver="cpsat").count == 4


@posix_only
def test_a_hang_of_cpsat_ends_at_the_time_limit():
    answer = solve(with_cpsat_stuck(6, is_then_killed=False), solver="cpsat", time_limit=0.2)
    assert (answer.status, answer.complete) == ("unknown", False)


@posix_only
@pytest.mark.parametrize("is_then_killed", [False, True])
def test_another_solver_answers_where_cpsat_crashes_or_hangs(is_then_killed):
    answer = solve(with_cpsat_stuck(6, is_then_killed), all=True)
    assert (answer.solver, answer.solutions) == ("propagator", brute_queens(6))


def spin(*_):
    """It never returns, and swallows any ordinary error."""
    while True:
        with suppress(Exception):
            time.sleep(0.01)


def test_a_rule_that_never_returns_ends_at_the_time_limit():
    result = count(n_queens(6, rule(lambda model, q: spin())), time_limit=0.1)
    assert (result.count, result.complete) == (0, False)


def test_boards_that_there_is_no_time_to_check_are_not_given():
    slow = rule(name="slow")(lambda model, q: None)
    slow.check(lambda board: bool(board[0] < 3 or spin()))
    answer = solve(n_queens(6, slow), all=True, solver="cpsat", time_limit=2)
    assert (answer.complete, answer.solutions) == (False, brute_queens(6)[:2])
    assert "2 more boards found but not yet checked" in answer.notes[0]


def test_a_run_whose_boards_cannot_be_checked_in_time_has_no_verdict():
    slow = rule(name="slow")(lambda model, q: None)
    slow.check(lambda board: bool(spin()))
    report = cross_check(n_queens(4, slow), task="one", solvers="cpsat", time_limit=1)
    assert (report.verdict, report.rows[0].stopped_by) == ("inconclusive", "time limit")


@pytest.mark.parametrize("solver", ["ortools-cp", "cpsat", "propagator", None])
def test_threads_get_their_own_answers(solver):
    def counted(n):
        result = count(n_queens(n), solver=solver, workers=1)
        return result.count, result.complete

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(counted, [*TOTALS] * 2)) == [(t, True) for t in TOTALS.values()] * 2


def test_the_first_calls_may_come_from_threads():
    code = """if True:
        from concurrent.futures import ThreadPoolExecutor
        from magicqueens import compare, solvers

        names = [(compare, name) for name in compare.__all__] + [(solvers, "count")]
        with ThreadPoolExecutor(len(names)) as threads:
            print(all(map(callable, threads.map(lambda pair: getattr(*pair), names))))
    """
    assert subprocess.check_output([sys.executable, "-P", "-c", code]).strip() == b"True"


def test_a_back_end_outlives_the_thread_that_started_it():
    results = []
    for _ in range(4):
        thread = Thread(target=lambda: results.append(count(n_queens(6), solver="ortools-cp")))
        thread.start()
        thread.join()
    assert [(result.count, result.complete) for result in results] == [(4, True)] * 4


def test_threads_read_rules_and_compare_at_once(write):
    source = (
        "from magicqueens.models import rule\n@rule\ndef low(model, q):\n    model.add(q[0] < {})"
    )
    files = {bound: write(f"{bound}.py", source.format(bound)) for bound in (2, 3, 4)}

    def judged(bound):
        puzzle = read_puzzle("queens", 6, rule_files=[files[bound]])
        (row,) = cross_check(puzzle, task="all", solvers="backtracking", repeats=1).rows
        valid = [not entry.violations for entry in check(puzzle, brute_queens(6)).boards]
        return row.verdict, row.count, sum(valid)

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(judged, files)) == [("agree", k, k) for k in (1, 2, 3)]


def test_the_images_of_a_board_and_the_steps_of_a_page_are_checked_under_the_limit(monkeypatch):
    monkeypatch.setattr(Checker, "accepts", spin)
    puzzle = n_queens(4, rule(lambda model, q: model.add(q[0] == 1)))
    assert solve(puzzle, unique=True, solver="cpsat", time_limit=0.3).solutions == [[1, 3, 0, 2]]
    assert show(puzzle, time_limit=0.6).status == "solved"
