"""The model as written, with default parameters and no splitting: the yardstick for the tuning."""

from typing import Any

from ....models.terms import Cells
from ... import engine
from ...clock import Clock
from ...jobs import Goal, Job
from ...outcome import LISTING_IS_FULL, Outcome, Status, listing_is_full


def solve_as_written(job: Job, clock: Clock) -> Outcome:
    puzzle = job.puzzle
    model, x = puzzle.build()
    cells, build_seconds = list(x.flat), clock.lap()
    found: dict[Cells, None] = {}  # free helper variables make a board come more than once

    def hear(solution: Any) -> bool:
        found[tuple(map(solution.value, cells))] = None
        return job.goal is not Goal.ONE and not listing_is_full(job, found)

    if job.goal is Goal.ONE:
        status, _ = engine.solve(model, clock, hear, random_seed=job.seed)
        finished = bool(found) or status in engine.COMPLETE
    else:
        finished = engine.enumerate_all(model, clock, hear, random_seed=job.seed)
    boards = list(puzzle.symmetry.first_of_each_class(found) if job.goal.classes else found)
    return Outcome(
        Status.of_search(finished),
        LISTING_IS_FULL if listing_is_full(job, found) else None,
        boards=[] if job.goal.counts else boards,
        count=len(boards),
        build_seconds=build_seconds,
        solve_seconds=clock.lap(),
        formulation=puzzle.type.formulation,
        narrowed=False,
    )
