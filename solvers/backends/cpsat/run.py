"""Runs CP-SAT on a job, tuned or with the model exactly as written."""

from typing import Any

from ....models.terms import Cells
from ...jobs import Clock, Goal, Job, Outcome, OutOfTime
from . import engine
from .first import find_one
from .listing import list_all


def run(name: str, job: Job) -> Outcome:
    clock, whole = Clock(job.time_limit), Clock(None)
    try:
        if name == "cpsat-plain":
            return _as_written(job, clock)
        outcome = find_one(job, clock) if job.goal is Goal.ONE else list_all(job, clock)
    except (OutOfTime, KeyboardInterrupt) as stop:
        return Outcome(solve_seconds=whole.lap(), interrupted=isinstance(stop, KeyboardInterrupt))
    outcome.solve_seconds += clock.lap()
    return outcome


def _as_written(job: Job, clock: Clock) -> Outcome:
    """Default parameters and no splitting: the yardstick for the tuned path."""
    puzzle = job.puzzle
    model, x = puzzle.build()
    cells, build_seconds = list(x.flat), clock.lap()
    found: dict[Cells, None] = {}

    def hear(solution: Any) -> bool:
        found[tuple(map(solution.value, cells))] = None
        return job.goal is not Goal.ONE

    if job.goal is Goal.ONE:
        status, _ = engine.solve(model, clock, hear, random_seed=job.seed)
        complete = bool(found) or status in engine.COMPLETE
    else:
        complete = engine.enumerate_all(model, clock, hear, random_seed=job.seed)
    boards = list(puzzle.symmetry.first_of_each_class(found)) if job.goal.classes else list(found)
    listed = [] if job.goal.counts else boards
    return Outcome(listed, len(boards), complete, build_seconds, clock.lap())
