"""The propagator as a solver."""

import math

from ....models.magic.definition import MAGIC
from ....models.puzzle import Puzzle
from ....models.queens.definition import QUEENS
from ...clock import Clock
from ...constraints.posted import Posted
from ...job import Job, Task
from ...outcome import Outcome
from ...solver import Sizes, Solver
from .network import VALUES_LIMIT, VARIABLES_LIMIT

FEW_OPEN_CELLS = 32  # with more, a search that learns nothing seldom finds a board first
FEW_BOARDS = 400_000


class Propagator(Solver):
    name = "propagator"
    description = "The model on a compiled search of our own, with the symmetries that it proves."
    sizes = {
        MAGIC: Sizes(largest=40, quick_one=5, quick_listing=4),
        QUEENS: Sizes(
            largest=VALUES_LIMIT, largest_with_givens=100_000, quick_one=50, quick_listing=14
        ),
    }
    takes_any_puzzle = True
    finds_another = True
    splits = ("propagator-",)
    is_on_the_tour = False
    replaces_the_reference = True
    requires = ("numba", "ortools")
    modules = (".compiled.propagator.listing", "ortools.sat.python.cp_model")
    compile_seconds = 120.0

    def challenges(self, job: Job) -> bool:
        return job.puzzle.open_cells <= (
            FEW_OPEN_CELLS if job.task is Task.ONE else VARIABLES_LIMIT
        )

    def volunteers(self, job: Job) -> bool:
        """CP-SAT is tuned for the built-in rules, and counts a small puzzle while Numba loads."""
        puzzle = job.puzzle
        is_usual = puzzle.normal and not puzzle.dropped and all(r.builtin for r in puzzle.rules)
        if is_usual or not (job.task.counts and self.challenges(job)):
            return False
        return _has_many_boards_to_try(puzzle)

    def search(self, job: Job, clock: Clock) -> Outcome:
        from ...parallel.parts import run_compiled
        from .listing import plan

        return run_compiled(plan(job, clock), job, clock)


def _has_many_boards_to_try(puzzle: Puzzle) -> bool:
    """A rough estimate. A cell has one choice fewer for each earlier cell of an AllDifferent, and
    each equation settles one of the last cells."""
    posted = Posted(puzzle, puzzle.base)
    groups = [set(each) for each in posted.differences]
    earlier, choices = {cell for cell, _ in puzzle.clues.givens}, []
    for cell in sorted(set(range(puzzle.size)) - earlier):
        taken = max((len(group & earlier) for group in groups if cell in group), default=0)
        choices.append(max(1, len(puzzle.domain) - taken))
        earlier.add(cell)
    free = max(0, len(choices) - len(posted.equations))
    return math.prod(choices[:free]) > FEW_BOARDS
