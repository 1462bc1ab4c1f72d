"""`solve` and `count`."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from ..models.board import Board
from ..models.errors import BadInput
from ..models.puzzle import Puzzle, refuse_unless_a_puzzle
from .answers import Answer, Count, Interrupted
from .checking import by_definition, solutions_among, verified
from .clock import Clock, OutOfTime, run_within
from .dispatch import run_job
from .job import Job, Task, checked_limits
from .objectives import Expression, FunctionObjective, Grid, objective_of
from .outcome import Outcome, Status
from .registry import REFERENCE
from .solver import Solver

# To check the boards or to shrink a conflict, if the search has used up the time limit.
EPILOGUE_SECONDS = 1.0
IMAGES_TRIED = 8  # of the first board, before a second is searched for


def solve(
    puzzle: Puzzle,
    *,
    all: bool = False,
    fundamental: bool = False,
    unique: bool = False,
    nearest: Grid | None = None,
    weights: Grid | None = None,
    minimize: Expression | None = None,
    maximize: Expression | None = None,
    solver: str | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
) -> Answer:
    """One solution, `all` of them, or the `fundamental` ones; or why there is none.

    `unique` also looks for a second. `nearest` minimises the distance from a grid and `weights`
    maximises a weighted sum; both grids are laid out as the board is drawn. `minimize` and
    `maximize` are functions from x, or from the model and x, to a linear expression. `solver` is a
    name, and otherwise the fastest is chosen. `time_limit` is in seconds, `workers` defaults to all
    cores, and `seed` is for the randomised searches.
    """
    asked = {"all": all or fundamental, "unique": unique}
    objectives = {
        "nearest": nearest,
        "weights": weights,
        "minimize": minimize,
        "maximize": maximize,
    }
    asked |= {name: given is not None for name, given in objectives.items()}
    if len(wanted := [name for name, on in asked.items() if on]) > 1:
        raise BadInput(f"{' and '.join(wanted)} cannot be combined")
    task = Task.ALL if all else Task.ONE
    job = _job(puzzle, Task.FUNDAMENTAL if fundamental else task, time_limit, workers, seed)
    job = replace(job, objective=objective_of(job.puzzle, **objectives))
    if puzzle.type.objective and not wanted:  # a script's own
        job = replace(job, objective=FunctionObjective(*puzzle.type.objective, origin=""))

    chosen, outcome = run_job(job, solver)
    found: dict[str, Any] = {}
    if optimum := outcome.optimum:
        found = {"objective": optimum.value, "optimal": outcome.complete, "bound": optimum.bound}
    interrupted = outcome.status is Status.INTERRUPTED
    try:
        if unique and outcome.boards:
            outcome = _with_a_second(job, chosen, outcome, is_named=solver is not None)
            found = {"unique": len(outcome.boards) == 1 if outcome.complete else None}
        if outcome.complete and not outcome.boards:
            found = _conflict(job.after(outcome.seconds, at_least=EPILOGUE_SECONDS))
    except KeyboardInterrupt:
        interrupted = True
    if not interrupted:
        searched = len(outcome.boards)
        outcome = verified(puzzle, outcome, job.after(outcome.seconds, EPILOGUE_SECONDS).time_limit)
        found = found if len(outcome.boards) == searched else {}

    answer = Answer(
        puzzle=puzzle,
        solver=chosen.name,
        status=_status(outcome),
        complete=outcome.complete,
        solutions=[Board(puzzle, cells) for cells in outcome.boards],
        seconds=outcome.seconds,
        fundamental=fundamental,
        notes=_notes(outcome),
        **found,
    )
    if interrupted:
        raise Interrupted(answer)
    return answer


def count(
    puzzle: Puzzle,
    *,
    fundamental: bool = False,
    solver: str | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
    scheduler: str | None = None,
    journal: str | PathLike[str] | None = None,
) -> Count:
    """The number of solutions, or of their classes.

    `scheduler` is the address of a Dask scheduler. `journal` is a file in which finished parts
    are recorded, and from which the same call resumes. The other arguments are those of `solve`.
    """
    task = Task.COUNT_FUNDAMENTAL if fundamental else Task.COUNT
    job = _job(puzzle, task, time_limit, workers, seed)
    job = replace(job, scheduler=scheduler, journal=None if journal is None else Path(journal))
    chosen, outcome = run_job(job, solver)
    result = Count(
        puzzle=puzzle,
        solver=chosen.name,
        count=outcome.count or 0,
        complete=outcome.complete,
        seconds=outcome.seconds,
        fundamental=fundamental,
        notes=_notes(outcome),
    )
    if outcome.status is Status.INTERRUPTED:
        raise Interrupted(result)
    return result


def _job(puzzle: Puzzle, task: Task, limit: float | None, workers: int | None, seed: int) -> Job:
    refuse_unless_a_puzzle(puzzle)
    return Job(by_definition(puzzle), task, limit, checked_limits(limit, workers, seed), seed)


def _status(outcome: Outcome) -> Literal["solved", "infeasible", "unknown"]:
    if outcome.boards:
        return "solved"
    return "infeasible" if outcome.complete else "unknown"


def _notes(outcome: Outcome) -> list[str]:
    return [*outcome.notes, outcome.reason] if outcome.reason else list(outcome.notes)


def _with_a_second(job: Job, solver: Solver, outcome: Outcome, is_named: bool) -> Outcome:
    """The outcome with another board; or complete without one, if its board is the only one."""
    puzzle, (first,) = job.puzzle, outcome.boards
    images = sorted(puzzle.symmetry.orbit(first) - {first})
    stopwatch, left = Clock(None), job.after(outcome.seconds).time_limit
    if others := solutions_among(puzzle, images[:IMAGES_TRIED], left, most=1):
        return replace(outcome, boards=[first, others[0]])
    able = solver if solver.finds_another else REFERENCE
    again = replace(job.after(outcome.seconds + stopwatch.lap()), other_than=first)
    searcher, other = run_job(again, able.name if is_named else None)
    if other.status is Status.INTERRUPTED:
        raise KeyboardInterrupt
    if searcher not in (solver, REFERENCE):
        note = f"{searcher.name} did the search for a second solution"
        outcome = replace(outcome, notes=[*outcome.notes, note])
    boards, seconds = [first, *other.boards], (outcome.solve_seconds or 0) + other.seconds
    return replace(outcome, status=other.status, boards=boards, solve_seconds=seconds)


def _conflict(job: Job) -> dict[str, Any]:
    if REFERENCE.declines(job.puzzle, Task.ONE):
        return {}
    from .proofs.conflict import shrink

    try:
        rules, is_minimal = run_within(job.time_limit, lambda: shrink(REFERENCE, job))
    except OutOfTime:
        rules, is_minimal = job.puzzle.rules, False
    return {"conflict": [rule.name for rule in rules], "conflict_minimal": is_minimal}
