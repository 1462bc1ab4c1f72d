"""The solvers of other libraries, against brute force."""

import os
from threading import Timer

import psutil
import pytest
from magicqueens.models import BadInput, magic_square, n_queens, rule
from magicqueens.solvers import count, solve
from magicqueens.solvers.external.solvers import solvers_of_cpmpy
from magicqueens.solvers.job import Job, Task
from magicqueens.solvers.process import borrowed, kill_all
from magicqueens.solvers.registry import SOLVERS
from random_rules import random_rule
from support import (
    brute_queens,
    gone,
    is_magic,
    need_package,
    need_solver,
    posix_only,
    run,
    start,
    wait_for,
)

BACK_ENDS = ["ortools-cp", "gecode", "choco", "z3", "sat"]
SEEDS = range(int(os.environ.get("MAGICQUEENS_EXAMPLES", "57")))  # three turns of each constraint


@pytest.fixture(params=BACK_ENDS)
def solver(request):
    need_solver(request.param)
    yield request.param
    kill_all()


def test_it_has_the_boards_of_brute_force_and_a_time_out_is_not_none(solver):
    sizes = set()
    for seed in SEEDS:
        random = random_rule(seed)
        answer = solve(random.puzzle, all=True, solver=solver)
        assert (answer.complete, sorted(answer.solutions)) == (True, random.boards()), seed
        sizes.add(len(answer.solutions))
    assert 0 in sizes and len(sizes) > 6

    assert sorted(solve(n_queens(6), all=True, solver=solver).solutions) == brute_queens(6)
    assert count(n_queens(5), fundamental=True, solver=solver).count == 2
    assert is_magic(solve(magic_square(3), solver=solver).solutions[0])
    assert solve(n_queens(3), solver=solver).status == "infeasible"
    stopped = solve(n_queens(22, "toroidal"), solver=solver, time_limit=0.5)  # it has no solution
    assert (stopped.status, stopped.complete) == ("unknown", False)


@pytest.mark.parametrize("solver", ["ortools-cp", "gecode", "choco"], indirect=True)
def test_a_search_tree_has_a_branch_for_each_board_at_least(solver):
    branches = SOLVERS[solver].run(Job(n_queens(8), Task.ALL, None, 1, 0)).stats["branches"]
    assert isinstance(branches, int) and branches >= 92


def test_python_constraint_has_the_boards_of_brute_force():
    for seed in SEEDS:
        random = random_rule(seed)
        boards = solve(random.puzzle, all=True, solver="python-constraint").solutions
        assert sorted(boards) == random.boards(), seed


def test_a_stopped_count_has_a_lower_bound_and_a_crash_proves_nothing():
    stopped = count(n_queens(16), solver="ortools-cp", time_limit=0.5)
    assert (stopped.complete, stopped.count > 0) == (False, True)

    @rule
    def kills_the_back_end(model, q):
        with borrowed("ortools-cp") as child:
            process = psutil.Process(child.pid)
        process.suspend()
        Timer(0.2, process.kill).start()

    answer = solve(n_queens(3, kills_the_back_end), solver="ortools-cp")
    assert (answer.status, "crashed" in answer.notes[0]) == ("unknown", True)


def test_numbers_that_a_solver_cannot_hold_are_declined():
    need_package("cpmpy", "pychoco")
    with pytest.raises(BadInput, match="past its limit of 21,474,836"):
        solve(magic_square(3, values=range(10**7, 10**7 + 9)), solver="choco")
    kill_all()


def test_cpmpy_lends_any_solver_by_its_name_and_a_missing_one_says_how_to_install_it(monkeypatch):
    need_package("cpmpy")
    assert count(n_queens(5), solver="ortools").count == 10
    kill_all()
    missing = next(name for name, s in solvers_of_cpmpy().items() if not s.installed)
    with pytest.raises(BadInput, match=f'pip install "cpmpy.{missing}'):
        count(n_queens(5), solver=missing)
    monkeypatch.setenv("PATH", "")
    done = run("compare", "queens", "--solvers", "gecode")
    assert (done.returncode, "apt install minizinc" in done.stderr) == (2, True)


@posix_only
@pytest.mark.skipif(not psutil.LINUX, reason="only Linux ends a process with its parent")
def test_a_back_end_does_not_outlive_a_killed_run():
    with start("solve", "queens", 22, "--with", "toroidal", "--solver", "ortools-cp") as process:
        children = wait_for(lambda: [c for c in process.children() if c.cpu_times().user > 0.8])
        process.kill()
    assert wait_for(lambda: gone(children))
