"""Records a hand algorithm, from the very function that `compare` runs, and has it narrated."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ....models.magic.definition import MAGIC
from ....models.puzzle_type import PuzzleType
from ....models.queens.definition import QUEENS
from ....models.terms import Cells
from ....solvers.clock import Clock, OutOfTime, run_within
from ....solvers.hand.solvers import HandSolver
from ....solvers.job import Job, Task
from ....solvers.solver import Solver
from . import constructions, searches
from .story import Event, Recording, Story

STEP_LIMIT = 25_000
# What a stage of `show` gets where those before it have used up the limit, so that there is a page.
LEAST_SECONDS = 0.5

# Where no solver is named, the first that suits the puzzle is played.
NARRATORS: dict[tuple[str, PuzzleType], Callable[[Recording], Story]] = {
    ("backtracking", QUEENS): searches.queens_backtracking,
    ("min-conflicts", QUEENS): searches.min_conflicts,
    ("siamese", MAGIC): constructions.siamese,
    ("bachet", MAGIC): constructions.bachet,
    ("doubly-even", MAGIC): constructions.doubly_even,
    ("singly-even", MAGIC): constructions.singly_even,
    ("backtracking", MAGIC): searches.square_backtracking,
}


def next_stage(job: Job, clock: Clock) -> Job:
    """The job with the time that is left of its limit, which the clock has been counting."""
    if job.time_limit is None:
        return job
    return job.after(job.time_limit - clock.left, at_least=min(job.time_limit, LEAST_SECONDS))


def tell(solver: Solver, job: Job, until_solved: bool) -> Story | None:
    """The story of a solver's search, if it records its steps. The search ends with the story."""
    narrator = NARRATORS.get((solver.name, job.puzzle.type))
    if narrator is None or not isinstance(solver, HandSolver):
        return None
    if not job.puzzle.further:
        return _told(solver, narrator, job, until_solved)
    try:  # to check one board by a further rule may take any time
        return run_within(job.time_limit, lambda: _told(solver, narrator, job, until_solved))
    except OutOfTime:
        unchecked = Recording(job.puzzle, [], [], "the time limit", until_solved)
        return replace(narrator(unchecked), cut=True)


def _told(
    solver: HandSolver, narrator: Callable[[Recording], Story], job: Job, until_solved: bool
) -> Story:
    events, solutions, limit = list[Event](), list[Cells](), None

    def watch(*event: Any) -> None:
        if len(events) == STEP_LIMIT:
            raise OutOfTime
        events.append(event)

    # The narrator checks each full board again, so it needs the other half of the time.
    clock = Clock(job.time_limit and job.time_limit / 2)
    try:
        for board in solver.boards(replace(job, task=Task.ALL), clock, watch):
            solutions.append(board)
            if until_solved:
                break
    except OutOfTime:
        is_full = len(events) == STEP_LIMIT
        limit = f"its limit of {STEP_LIMIT:,} steps" if is_full else "the time limit"
    story = narrator(Recording(job.puzzle, events, solutions, limit, until_solved))
    return replace(story, solutions=solutions, cut=limit is not None)
