"""The fast counters as a solver."""

from dataclasses import dataclass

from ....models.magic.definition import MAGIC
from ....models.puzzle import Puzzle
from ....models.queens.definition import QUEENS
from ...clock import Clock
from ...importing import import_in_turn
from ...job import Job, Task
from ...outcome import Outcome
from ...solver import COUNTS, EVERY_SEARCH, Sizes, Solver


@dataclass(frozen=True, kw_only=True)
class Kernels:
    """What the kernels for one type of puzzle can count, besides givens and blocked squares."""

    planner: str  # the module with their `plan`; importing it loads Numba
    rules: tuple[str, ...]
    tasks: frozenset[Task] = COUNTS  # for the others, the planner has a `plan_listing`
    droppable: tuple[str, ...] = ()
    smallest: int = 1
    # Smaller jobs would spend longer compiling a kernel than CP-SAT spends counting.
    volunteers_from: int
    volunteers_from_if_dropped: int = 0


KERNELS = {
    MAGIC: Kernels(
        planner=".magic",
        rules=("pandiagonal", "associative", "most-perfect", "concentric"),
        droppable=("diagonals",),
        smallest=3,
        volunteers_from=5,
        volunteers_from_if_dropped=4,
    ),
    QUEENS: Kernels(
        planner=".queens", rules=("knights", "toroidal"), tasks=EVERY_SEARCH, volunteers_from=13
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
        from ...parallel.parts import run_compiled

        with clock.paused():
            planner = import_in_turn(KERNELS[job.puzzle.type].planner, __package__)
        if job.task.counts:
            return run_compiled(planner.plan(job.puzzle, job.task.classes), job, clock)
        return run_compiled(planner.plan_listing(job), job, clock)
