"""Which solver answers where none is named, and that the answer does not depend on it."""

import random
import time

import pytest
from magicqueens.models import magic_square, n_queens, rule
from magicqueens.solvers import count, solve
from magicqueens.solvers.dispatch import Terms, race
from magicqueens.solvers.errors import Declined, Failure
from magicqueens.solvers.job import Job, Task
from magicqueens.solvers.outcome import Outcome, Status
from magicqueens.solvers.proofs import conflict
from magicqueens.solvers.registry import SOLVERS
from magicqueens.solvers.solver import Solver
from support import brute_queens, class_count

AT_ONCE = Terms(head_start=0, workers=1)


def stand_in(behaviour):
    """A class that is made here travels to the challenger's process by value."""

    class StandIn(Solver):
        name = description = behaviour
        takes_any_puzzle = True

        def search(self, job, clock):
            if behaviour == "fails":
                raise Failure("it broke")
            if behaviour == "gives up":
                return Outcome(Status.TIME_LIMIT, count=0)
            while behaviour == "never ends":
                clock.check()
                time.sleep(0.01)
            return Outcome(Status.COMPLETE, boards=[(1, 3, 0, 2)], count=1)

    return StandIn()


@pytest.mark.parametrize("pair", [("answers", "never ends"), ("never ends", "answers")])
def test_the_first_complete_answer_counts_and_the_other_search_is_stopped(pair):
    winner, outcome = race(Job(n_queens(4), Task.ONE), *map(stand_in, pair), AT_ONCE)
    assert (winner.name, outcome.complete, outcome.boards) == ("answers", True, [(1, 3, 0, 2)])


@pytest.mark.parametrize("challenger", ["fails", "gives up", "never ends"])
def test_a_race_that_nobody_finishes_proves_nothing(challenger):
    job = Job(n_queens(4), Task.ONE, time_limit=1.5)
    winner, outcome = race(job, stand_in("never ends"), stand_in(challenger), AT_ONCE)
    assert (winner.name, outcome.status) == ("never ends", Status.TIME_LIMIT)


def test_the_counter_settles_what_cpsat_cannot_unless_cpsat_is_named(monkeypatch):
    """Pólya showed that toroidal queens exist only where n is prime to 6."""
    monkeypatch.setattr(conflict, "SHRINK_SECONDS", 0.01)
    puzzle = n_queens(16, "toroidal")
    answer = solve(puzzle, all=True, time_limit=200)
    assert (answer.solver, answer.status) == ("counter", "infeasible")
    named = solve(puzzle, all=True, solver="cpsat", time_limit=0.3)
    assert (named.solver, named.status) == ("cpsat", "unknown")


@pytest.mark.parametrize("solver", ["counter", "propagator"])
def test_a_kernel_lists_and_tells_uniqueness_as_brute_force_does(solver):
    for seed in range(15):
        dice = random.Random(seed)
        n = dice.randint(4, 8)
        blocked = {(dice.randrange(n), dice.randrange(n)) for _ in range(dice.randint(1, 2 * n))}
        boards = [board for board in brute_queens(n) if blocked.isdisjoint(enumerate(board))]
        puzzle = n_queens(n, blocked=blocked)
        assert solve(puzzle, all=True, solver=solver).solutions == boards, seed
        if boards:
            assert solve(puzzle, unique=True, solver=solver).unique == (len(boards) == 1), seed
            classes = solve(puzzle, fundamental=True, solver=solver).solutions
            assert len(classes) == class_count(classes) == class_count(boards), seed


def test_a_false_claim_of_symmetry_is_noted_whoever_counts():
    @rule(symmetric=True)
    def low(model, q):
        model.add(q[0] < 5)

    result = count(n_queens(10, low))
    assert (result.solver, result.count) == ("propagator", 724 // 2)
    assert "low" in result.notes[0]


def test_a_solver_that_declines_late_leaves_only_the_rest_of_the_time(monkeypatch):
    limits = []

    def search(self, job, clock):
        limits.append(job.time_limit)
        time.sleep(0.2)
        raise Declined("on a closer look")

    for name in ("propagator", "counter"):
        monkeypatch.setattr(type(SOLVERS[name]), "search", search)
    monkeypatch.setattr("magicqueens.solvers.dispatch.KERNELS_HEAD_START", 1000)
    never = rule(name="never")(lambda model, x: model.add(x[0, 0] > 25))
    result = count(magic_square(5, never), time_limit=100)
    assert (result.solver, result.count, result.complete) == ("cpsat", 0, True)
    assert (limits[0], limits[1] <= 99.8, result.seconds >= 0.4) == (100, True, True)
