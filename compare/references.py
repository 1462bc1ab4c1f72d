"""Which solver an answer is held against."""

from ..models.puzzle import Puzzle
from ..solvers.jobs import Goal
from ..solvers.registry import SOLVERS
from .running.errors import FUNDAMENTAL, ONE, Attempt
from .running.solver_runs import SolverRuns


def reference_for(
    runs: SolverRuns, puzzle: Puzzle, task: str, judged: str | None, named: str | None
) -> tuple[str, Attempt] | None:
    """The reference and its run; None if that would be the `judged` solver itself.

    It is the `named` one, or CP-SAT. Only at sizes beyond CP-SAT does the counter stand in.
    """
    names = [named or "cpsat"]
    counting = Goal.COUNT_CLASSES if task == FUNDAMENTAL else Goal.COUNT
    if named is None and task != ONE and not SOLVERS["counter"].declines(puzzle, counting):
        ran = runs.known("cpsat", puzzle, task)
        if SOLVERS["cpsat"].is_quick(puzzle, Goal.ALL):
            names += ["counter"] * (judged != "cpsat")  # in case CP-SAT runs out of time
        elif judged == "cpsat" or not (ran and ran.complete):
            names = ["counter"]
    result = None
    for name in (name for name in names if name != judged):
        result = name, runs.attempt(name, puzzle, counting if name == "counter" else task)
        if result[1].complete:
            break
    return result
