"""What is run when the user leaves it open: a tour that finishes quickly."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..models.catalog import checked_size
from ..models.errors import BadInput, unknown
from ..models.puzzle import Puzzle
from ..solvers.interface import Solver
from ..solvers.jobs import Goal
from ..solvers.registry import SOLVERS
from .families import Family
from .reading.ranges import read_numbers
from .running.errors import ALL, COUNT, FUNDAMENTAL, ONE
from .running.solver_runs import GOALS

Sizes = int | str | Iterable[int] | None
SIZES_LIMIT = 1000
TASKS = (ONE, ALL, COUNT, FUNDAMENTAL)

TOUR = {
    "magic": {ONE: [3, 4, 5, 6, 7, 8, 101, 102], ALL: [3, 4], COUNT: [3, 4]},
    "queens": {ONE: [8, 100, 10_000], ALL: list(range(1, 11)), COUNT: list(range(1, 11))},
}


@dataclass(frozen=True)
class Case:
    puzzle: Puzzle
    task: str
    solvers: list[str]


def checked_task(task: str, known: Iterable[str]) -> str:
    if (spelled := str(task).lower()) not in known:
        raise unknown("task", task, known)
    return spelled


def puzzles_at(family: Family, sizes: Sizes, default: Iterable[int]) -> list[Puzzle]:
    """In ascending order. Of the default sizes, those that the clues do not fit are left out."""
    if sizes is None and family.n is None:
        fitting, errors = [], []
        for n in default:
            try:
                fitting.append(family.at(n))
            except BadInput as error:
                errors.append(error)
        if not fitting:
            raise errors[-1]
        return fitting
    if isinstance(sizes, str):
        sizes = read_numbers(sizes, "--sizes", SIZES_LIMIT)
    elif not isinstance(sizes, Iterable):
        sizes = [family.n or 0 if sizes is None else sizes]
    chosen = {checked_size(family.type, n) for n, _ in zip(sizes, range(SIZES_LIMIT + 1))}
    if not 0 < len(chosen) <= SIZES_LIMIT:
        raise BadInput(f"give from one size to the limit of {SIZES_LIMIT:,} sizes")
    return [family.at(n) for n in sorted(chosen)]


def sizes_to_validate(family: Family, task: str) -> Iterable[int]:
    last = 8 if family.type.name == "queens" else 9 if task == ONE else 4
    return _variant_sizes(family) or range(1, last + 1)


def _variant_sizes(family: Family) -> range | None:
    """A rule may well speak of a third cell, so variants skip the smallest sizes."""
    try:
        if family.at(8).classic:
            return None
    except BadInput:
        pass
    return range(4, 9) if family.type.name == "queens" else range(3, 5)


def plan(family: Family, sizes: Sizes, task: str | None, named: list[Solver] | None) -> list[Case]:
    tour = TOUR[family.type.name]
    touring = sizes is None and family.n is None and not _variant_sizes(family)
    tasks = [task] if task else [ONE, ALL, FUNDAMENTAL]

    def toured(task: str) -> list[int]:
        return tour[ALL if task == FUNDAMENTAL else task]

    default = sorted({n for task in tasks for n in toured(task)})
    cases = []
    for puzzle in puzzles_at(family, sizes, _variant_sizes(family) or default):
        for chosen in [task] if task else _suitable(puzzle, named):
            if touring and puzzle.n not in toured(chosen):
                continue
            solvers = _solvers(puzzle, GOALS[chosen], named, asked=bool(task), touring=touring)
            cases += [Case(puzzle, chosen, solvers)] if solvers else []
    return cases


def _suitable(puzzle: Puzzle, named: list[Solver] | None) -> list[str]:
    listable = SOLVERS["backtracking"].is_quick(puzzle, Goal.ALL)
    counter = SOLVERS["counter"]
    if named and all(solver is counter for solver in named):
        return [COUNT]
    if listable:
        return [ONE, ALL, FUNDAMENTAL] + [COUNT] * bool(named and counter in named)
    countable = puzzle.kind == "queens" and puzzle.n <= 13
    return [ONE] + [COUNT] * (countable or bool(named and counter in named))


def _solvers(
    puzzle: Puzzle, task: Goal, named: list[Solver] | None, asked: bool, touring: bool
) -> list[str]:
    if named is not None:
        covering = [solver for solver in named if asked or task in solver.goals]
        return [
            s.name
            for s in covering
            if not touring or s.is_quick(puzzle, task) or s.name == "cpsat-plain"
        ]
    able = [solver for solver in SOLVERS.values() if not solver.declines(puzzle, task)]
    quick = [solver.name for solver in able if solver.is_quick(puzzle, task)]
    if "counter" in quick and puzzle.n < (12 if puzzle.kind == "queens" else 5):
        quick.remove("counter")  # small jobs do not pay for compilation
    return quick or ["cpsat"]
