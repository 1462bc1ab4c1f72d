"""The counters and the propagator as solvers. They are declared here without an import of Numba."""

import math
from dataclasses import dataclass
from typing import Any

from ...models.magic.definition import MAGIC
from ...models.puzzle import Puzzle
from ...models.queens.definition import QUEENS
from ...models.rules import Rule
from ..clock import Clock
from ..constraints.posted import Posted
from ..errors import Declined
from ..importing import import_in_turn
from ..job import Job, Task
from ..outcome import Outcome
from ..solver import COUNTS, EVERY_SEARCH, Sizes, Solver
from .propagator.network import VALUES_LIMIT, VARIABLES_LIMIT

FEW_OPEN_CELLS = 32  # with more, a search that learns nothing seldom finds a board first
FEW_BOARDS = 400_000
# A step of the propagator takes 0.7 to 1.9 µs where the counter needs 25 s for the plain order 5.
FEW_STEPS, STEPS_FOR_ORDER_FIVE = 1_000_000, 25_000_000
ROUGH_SAMPLE, FINE_SAMPLE = 100, 1000  # an estimate from the second is within about a third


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
    replaces_the_reference = True
    requires = ("numba",)
    compile_seconds = 180.0

    def objection(self, puzzle: Puzzle) -> str | None:
        kernels = KERNELS[puzzle.type]
        if (unknown := _unknown_rules(puzzle)) and not _is_order_five(puzzle):
            return f"it does not know rule {unknown[0].name}"
        if not (puzzle.normal and set(puzzle.dropped) <= set(kernels.droppable)):
            return "it is written for the base rules and the usual values"
        if puzzle.n < kernels.smallest:
            return f"it needs an order from {kernels.smallest} to {self.sizes_for(puzzle).largest}"
        return None

    def volunteers(self, job: Job) -> bool:
        puzzle, kernels = job.puzzle, KERNELS[job.puzzle.type]
        if not job.task.counts or _unknown_rules(puzzle):
            return False
        if puzzle.dropped:
            return puzzle.n >= kernels.volunteers_from_if_dropped
        return puzzle.n >= kernels.volunteers_from

    def challenges(self, job: Job) -> bool:
        return not job.task.counts

    def stands_in(self, puzzle: Puzzle) -> bool:
        """Under a tight rule that it does not know, CP-SAT may be far quicker."""
        return not (self.declines(puzzle, Task.COUNT) or _unknown_rules(puzzle))

    def takes_over(self, job: Job) -> bool:
        return bool(_unknown_rules(job.puzzle))

    def tasks_for(self, puzzle: Puzzle) -> frozenset[Task]:
        return KERNELS[puzzle.type].tasks

    def search(self, job: Job, clock: Clock) -> Outcome:
        from ..parallel.parts import run_compiled

        with clock.paused():
            module = import_in_turn(KERNELS[job.puzzle.type].module, __package__)
        if _unknown_rules(job.puzzle):
            from .counters import partitions

            return run_compiled(partitions.split(job.puzzle, job.task.classes, clock), job, clock)
        if job.task.counts:
            return run_compiled(module.split(job), job, clock)
        return run_compiled(module.split_listing(job), job, clock)


def _unknown_rules(puzzle: Puzzle) -> list[Rule]:
    """Those that the counters do not restate."""

    def is_known(rule: Rule) -> bool:
        return not rule.clues.regions if rule.clues else rule.name in KERNELS[puzzle.type].rules

    return [rule for rule in puzzle.extra if not (rule.builtin and is_known(rule))]


def _is_order_five(puzzle: Puzzle) -> bool:
    """With all the base rules. The counter then reads any further ones from their model."""
    return puzzle.type is MAGIC and puzzle.n == 5 and not puzzle.dropped


class Propagator(Solver):
    name = "propagator"
    description = "The model on a compiled search of our own, with the symmetries that it proves."
    sizes = {
        MAGIC: Sizes(largest=40, quick_one=5, quick_listing=4, pays_from=4),
        QUEENS: Sizes(
            largest=VALUES_LIMIT,
            largest_with_givens=100_000,
            quick_one=50,
            quick_listing=14,
            pays_from=10,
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
        if _is_order_five(puzzle) and _unknown_rules(puzzle):  # CP-SAT would take minutes
            is_usual = False
        if is_usual or not (job.task.counts and self.challenges(job)):
            return False
        return _has_many_boards_to_try(job.base)

    def search(self, job: Job, clock: Clock) -> Outcome:
        from ..parallel.parts import compile_kernel, run_compiled
        from .propagator import listing

        split = listing.split(job, clock)
        if job.has_an_heir:
            assert isinstance(split.work, listing.PartLister)
            compile_kernel(split, clock)
            if _counter_is_sooner(job.puzzle, split.work.arrays, clock):
                raise Declined("the counter is faster")
        return run_compiled(split, job, clock)


def _counter_is_sooner(puzzle: Puzzle, arrays: Any, clock: Clock) -> bool:
    """At order 5. The counter finds every square, so it is the slower under a tight rule."""
    from .propagator.effort import takes_more_than

    if not takes_more_than(FEW_STEPS, arrays, ROUGH_SAMPLE, clock):
        return False
    partitions = import_in_turn(".counters.partitions", __package__)
    try:
        steps = STEPS_FOR_ORDER_FIVE * partitions.effort(puzzle, clock)
    except Declined:
        return False
    return takes_more_than(FEW_STEPS + steps, arrays, FINE_SAMPLE, clock)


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
