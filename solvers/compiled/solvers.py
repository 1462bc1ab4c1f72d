"""The counters and the propagator as solvers. They are declared here without an import of Numba."""

import math
from dataclasses import dataclass

from ...models.magic.definition import MAGIC
from ...models.puzzle import Puzzle
from ...models.queens.definition import QUEENS
from ..clock import Clock
from ..constraints.posted import Posted
from ..importing import import_in_turn
from ..job import Job, Task
from ..outcome import Outcome
from ..solver import COUNTS, EVERY_SEARCH, Sizes, Solver
from .propagator.network import VALUES_LIMIT, VARIABLES_LIMIT

FEW_OPEN_CELLS = 32  # with more, a search that learns nothing seldom finds a board first
FEW_BOARDS = 400_000


@dataclass(frozen=True, kw_only=True)
class Kernels:
    """What the kernels for one type of puzzle can count, besides givens and blocked squares."""

    module: str  # that has their `split`; importing it loads Numba
    rules: tuple[str, ...]
    tasks: frozenset[Task] = COUNTS  # for the others, the module has a `split_listing`
    droppable: tuple[str, ...] = ()
    smallest: int = 1
    # Smaller jobs would spend longer compiling a kernel than CP-SAT spends counting.
    volunteers_from: int
    volunteers_from_if_dropped: int = 0


KERNELS = {
    MAGIC: Kernels(
        module=".counters.magic",
        rules=("pandiagonal", "associative", "most-perfect", "concentric"),
        droppable=("diagonals",),
        smallest=3,
        volunteers_from=5,
        volunteers_from_if_dropped=4,
    ),
    QUEENS: Kernels(
        module=".counters.queens",
        rules=("knights", "toroidal"),
        tasks=EVERY_SEARCH,
        volunteers_from=13,
    ),
}


class Counter(Solver):
    name = "counter"
    description = "The fast counters: Numba kernels, on every core."
    sizes = {
        MAGIC: Sizes(largest=5, quick_listing=5, pays_from=5),
        QUEENS: Sizes(largest=32, quick_listing=18, pays_from=12),
    }
    tasks = COUNTS
    finds_another = True
    splits = ("queens-", "magic-")
    restates_the_rules = True
    stands_in = True
    requires = ("numba",)
    compile_seconds = 180.0

    def objection(self, puzzle: Puzzle) -> str | None:
        kernels = KERNELS[puzzle.type]
        for rule in puzzle.extra:
            known = not rule.clues.regions if rule.clues else rule.name in kernels.rules
            if not (rule.builtin and known):
                return f"it does not know rule {rule.name}"
        if not (puzzle.normal and set(puzzle.dropped) <= set(kernels.droppable)):
            return "it is written for the base rules and the usual values"
        if puzzle.n < kernels.smallest:
            return f"it needs an order from {kernels.smallest} to {self.sizes_for(puzzle).largest}"
        return None

    def volunteers(self, job: Job) -> bool:
        puzzle, kernels = job.puzzle, KERNELS[job.puzzle.type]
        if not job.task.counts:
            return False
        if puzzle.dropped:
            return puzzle.n >= kernels.volunteers_from_if_dropped
        return puzzle.n >= kernels.volunteers_from

    def challenges(self, job: Job) -> bool:
        return not job.task.counts

    def tasks_for(self, puzzle: Puzzle) -> frozenset[Task]:
        return KERNELS[puzzle.type].tasks

    def search(self, job: Job, clock: Clock) -> Outcome:
        from ..parallel.parts import run_compiled

        with clock.paused():
            module = import_in_turn(KERNELS[job.puzzle.type].module, __package__)
        if job.task.counts:
            return run_compiled(module.split(job), job, clock)
        return run_compiled(module.split_listing(job), job, clock)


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
        return _has_many_boards_to_try(job.base)

    def search(self, job: Job, clock: Clock) -> Outcome:
        from ..parallel.parts import run_compiled
        from .propagator.listing import split

        return run_compiled(split(job, clock), job, clock)


def _has_many_boards_to_try(posted: Posted) -> bool:
    """A rough estimate. A cell has one choice fewer for each earlier cell of an AllDifferent, and
    each equation settles one of the last cells."""
    puzzle = posted.puzzle
    groups = [set(each) for each in posted.differences]
    earlier, choices = {cell for cell, _ in puzzle.clues.givens}, []
    for cell in sorted(set(range(puzzle.size)) - earlier):
        taken = max((len(group & earlier) for group in groups if cell in group), default=0)
        choices.append(max(1, len(puzzle.domain) - taken))
        earlier.add(cell)
    free = max(0, len(choices) - len(posted.equations))
    return math.prod(choices[:free]) > FEW_BOARDS
