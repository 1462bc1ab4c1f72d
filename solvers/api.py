"""`solve` and `count`."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..models.board import Board
from ..models.errors import BadInput, whole
from ..models.puzzle import Puzzle
from ..models.terms import Cells
from .answers import Answer, Count, Interrupted
from .checking import Checker, by_definition
from .jobs import Clock, Declined, Goal, Job, Outcome, OutOfTime, checked_limits
from .registry import SOLVERS, Solver, choose

if TYPE_CHECKING:
    from .backends.cpsat.optimum import Objective

Grid = Sequence[Sequence[int | None]]


def solve(
    puzzle: Puzzle,
    *,
    all: bool = False,
    fundamental: bool = False,
    unique: bool = False,
    nearest: Grid | None = None,
    weights: Grid | None = None,
    solver: str | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
) -> Answer:
    """One solution, `all` of them, or the `fundamental` ones; or why there is none.

    `unique` also looks for a second. `nearest` minimises the distance from a grid and `weights`
    maximises a weighted sum; both grids are laid out as the board is drawn.
    """
    asked = {"all": all or fundamental, "unique": unique}
    asked |= {"nearest": nearest is not None, "weights": weights is not None}
    if len(both := [name for name, on in asked.items() if on]) > 1:
        raise BadInput(f"{both[0]} and {both[1]} cannot be combined")
    goal = Goal.FUNDAMENTAL if fundamental else Goal.ALL if all else Goal.ONE
    job = _job(puzzle, goal, time_limit, workers, seed)
    objective = _objective(puzzle, nearest, weights)
    chosen = choose(job, "cpsat" if objective and solver is None else solver)
    if objective and chosen.name != "cpsat":
        raise BadInput(f"{chosen.name} cannot optimise; only cpsat can")

    clock = Clock(time_limit)
    if objective:
        from .backends.cpsat.optimum import optimise

        try:
            outcome = optimise(job, objective)
        except OutOfTime:
            outcome = Outcome()
    else:
        outcome = _run(chosen, job)
    found: dict[str, Any] = {}
    if objective and outcome.boards:
        found = {"objective": objective.of(puzzle, outcome.boards[0]), "optimal": outcome.complete}
    try:
        if unique and outcome.boards:
            found = {"unique": _add_a_second(job, outcome, clock)}
        if outcome.complete and not outcome.boards:
            found = _explained(job)
    except KeyboardInterrupt:
        outcome.interrupted = True
    if not outcome.interrupted:
        outcome.notes += _verified(puzzle, outcome.boards)

    answer = Answer(
        puzzle=puzzle,
        solver=chosen.name,
        status="solved" if outcome.boards else "infeasible" if outcome.complete else "unknown",
        complete=outcome.complete,
        solutions=[Board(puzzle, cells) for cells in outcome.boards],
        seconds=outcome.seconds,
        fundamental=fundamental,
        notes=outcome.notes,
        **found,
    )
    if outcome.interrupted:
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
    are recorded, and from which the same call resumes.
    """
    goal = Goal.COUNT_FUNDAMENTAL if fundamental else Goal.COUNT
    job = _job(puzzle, goal, time_limit, workers, seed)
    job = replace(job, scheduler=scheduler, journal=None if journal is None else Path(journal))
    chosen = choose(job, solver)
    outcome = _run(chosen, job)
    result = Count(
        puzzle=puzzle,
        solver=chosen.name,
        count=outcome.count,
        complete=outcome.complete,
        seconds=outcome.seconds,
        fundamental=fundamental,
        notes=outcome.notes,
    )
    if outcome.interrupted:
        raise Interrupted(result)
    return result


def _job(puzzle: Puzzle, goal: Goal, limit: float | None, workers: int | None, seed: int) -> Job:
    if not isinstance(puzzle, Puzzle):
        raise BadInput(f"expected a puzzle, such as n_queens(8) or magic_square(4), not {puzzle!r}")
    return Job(by_definition(puzzle), goal, limit, checked_limits(limit, workers, seed), seed)


def _run(solver: Solver, job: Job) -> Outcome:
    try:
        return solver.run(job)
    except Declined as reason:
        raise Declined(f"{solver.name} cannot do this ({job.puzzle}): {reason}") from None


def _objective(puzzle: Puzzle, nearest: Grid | None, weights: Grid | None) -> "Objective | None":
    grid, what = (weights, "weights") if nearest is None else (nearest, "nearest")
    if grid is None:
        return None
    from .backends.cpsat.optimum import Objective

    if what == "nearest" and puzzle.kind != "magic":
        raise BadInput("nearest is for magic squares, not queens")
    if len(grid) != puzzle.n or any(len(row) != puzzle.n for row in grid):
        raise BadInput(f"the {what} grid must be {puzzle.n}×{puzzle.n}; it has {len(grid)} rows")
    entries = [v if v is None else whole(v, f"each entry of {what}") for row in grid for v in row]
    return Objective(what == "nearest", tuple(entries))


def _add_a_second(job: Job, outcome: Outcome, clock: Clock) -> bool | None:
    """Whether the one board is the only one; None if time ran out."""
    puzzle, (first,) = job.puzzle, outcome.boards
    images = sorted(puzzle.symmetry.orbit(first) - {first})
    second = next(filter(Checker(puzzle).accepts, images), None)
    if second:
        outcome.boards.append(second)
        return False
    from .backends.cpsat.first import find_one

    clock.lap()
    try:
        other = find_one(job, clock, other_than=first)
    except OutOfTime:
        other = Outcome()
    outcome.boards += other.boards
    outcome.solve_seconds += other.solve_seconds
    outcome.complete = other.complete
    return not other.boards if other.complete else None


def _explained(job: Job) -> dict[str, Any]:
    if SOLVERS["cpsat"].declines(job.puzzle, Goal.ONE):
        return {}
    from .backends.cpsat.conflict import shrink

    conflict = shrink(job)
    names = [rule.name for rule in conflict.rules]
    return {"conflict": names, "conflict_minimal": conflict.minimal}


def _verified(puzzle: Puzzle, boards: list[Cells]) -> list[str]:
    """No board leaves unchecked. Returns notes on users' plain halves that object."""
    checker = Checker(puzzle, [rule for rule in puzzle.rules if rule.plain_half])
    own = {rule.name for rule in puzzle.rules if not rule.builtin}
    notes: dict[str, str] = {}
    for board in boards:
        for violation in checker.violations(board):
            assert violation.rule in own, f"a solver returned an invalid board: {violation}"
            notes[violation.rule] = (
                f"the plain half of rule {violation.rule} rejects a board that its CP-SAT half "
                f"allows ({violation.message}); `magicqueens compare` shows such a board"
            )
    return list(notes.values())
