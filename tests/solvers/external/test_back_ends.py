"""What happens when a solver of another library is missing, stopped, killed or out of its depth."""

import psutil
import pytest
from magicqueens.models import BadInput, magic_square, n_queens, rule
from magicqueens.solvers import count, solve
from magicqueens.solvers.external.solvers import solvers_of_cpmpy
from magicqueens.solvers.process import borrowed, kill_all
from support import (
    gone,
    kill_at_its_next_call,
    need_package,
    posix_only,
    run_here,
    start,
    wait_for,
)


def test_a_stopped_count_has_a_lower_bound_and_a_crash_proves_nothing():
    stopped = count(n_queens(16), solver="ortools-cp", time_limit=0.5)
    assert (stopped.complete, stopped.count > 0) == (False, True)

    @rule
    def kills_the_back_end(model, q):
        with borrowed("ortools-cp") as child:
            psutil.Process(child.pid).suspend()
        kill_at_its_next_call(child)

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
    done = run_here("compare", "queens", "--solvers", "gecode")
    assert (done.returncode, "apt install minizinc" in done.stderr) == (2, True)


@posix_only
@pytest.mark.skipif(not psutil.LINUX, reason="only Linux ends a process with its parent")
def test_a_back_end_does_not_outlive_a_killed_run():
    with start("solve", "queens", 22, "--with", "toroidal", "--solver", "ortools-cp") as process:
        children = wait_for(lambda: [c for c in process.children() if c.cpu_times().user > 0.6])
        process.kill()
    assert wait_for(lambda: gone(children))
