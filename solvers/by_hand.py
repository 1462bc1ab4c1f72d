"""Runs the hand algorithms on a job."""

from collections.abc import Callable, Iterator
from itertools import chain

from ..models.terms import Cells
from .checking import Checker
from .hand import Grid, Watch, magic_search, queens_direct, queens_search
from .hand.bachet import bachet
from .hand.even import doubly_even, singly_even
from .hand.siamese import siamese
from .jobs import Clock, Job, Outcome, gather

CONSTRUCTIONS: dict[str, Callable[[int, Watch], Grid]] = {
    "siamese": siamese,
    "bachet": bachet,
    "doubly-even": doubly_even,
    "singly-even": singly_even,
}


def run(name: str, job: Job) -> Outcome:
    clock = Clock(job.time_limit)
    return gather(job, clock, boards(name, job, clock))


def boards(name: str, job: Job, clock: Clock, watch: Watch = None) -> Iterator[Cells]:
    puzzle, n = job.puzzle, job.puzzle.n
    if name in CONSTRUCTIONS:
        yield tuple(chain.from_iterable(CONSTRUCTIONS[name](n, watch)))
    elif name == "formula":
        yield tuple(queens_direct.formula(n))
    elif name == "min-conflicts":
        yield tuple(queens_direct.min_conflicts(n, job.seed, clock.check))
    else:
        if puzzle.kind == "queens":
            found = queens_search.backtracking(n, clock.check, watch)
        else:
            found = magic_search.backtracking(n, clock.check)
        if puzzle.extra:
            found = filter(Checker(puzzle, puzzle.extra).accepts, found)
        yield from classes(name, job, found) if job.goal.classes else found


def classes(name: str, job: Job, found: Iterator[Cells]) -> Iterator[Cells]:
    """The first board of each class, by the solver's own filter where it has one."""
    if (name, job.puzzle.kind) == ("backtracking", "queens"):
        yield from queens_search.first_of_each_class(found)
        return
    seen: set[Cells] = set()
    for board in found:
        if board not in seen:
            seen |= job.puzzle.symmetry.orbit(board)
            yield board
