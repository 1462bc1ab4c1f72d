"""The fast counters as a solver."""

from dataclasses import dataclass, replace
from importlib import import_module

from ...models.magic.definition import MAGIC
from ...models.puzzle import Puzzle
from ...models.queens.definition import QUEENS
from ..clock import Clock
from ..interface import COUNTS, Sizes, Solver
from ..interrupts import interruptibly
from ..jobs import Job
from ..outcome import Outcome


@dataclass(frozen=True, kw_only=True)
class Kernels:
    """What the kernels for one type of puzzle can count, besides givens and blocked squares."""

    planner: str  # the module with their `plan`; importing it loads Numba
    rules: tuple[str, ...]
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
    QUEENS: Kernels(planner=".queens", rules=("knights", "toroidal"), volunteers_from=13),
}


class Counter(Solver):
    name = "counter"
    description = "The fast counters: Numba kernels, on every core."
    sizes = {
        MAGIC: Sizes(largest=5, quick_listing=5, pays_from=5),
        QUEENS: Sizes(largest=32, quick_listing=18, pays_from=12),
    }
    goals = COUNTS
    splits_counts = True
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
        if puzzle.dropped:
            return puzzle.n >= kernels.volunteers_from_if_dropped
        return puzzle.n >= kernels.volunteers_from

    def search(self, job: Job, clock: Clock) -> Outcome:
        from ..parallel.parts import run_parts

        planner = import_module(KERNELS[job.puzzle.type].planner, __package__)
        untimed = Clock(None)
        plan = planner.plan(job.puzzle, job.goal.classes)
        build_seconds = untimed.lap()
        interruptibly(lambda: plan.work(plan.idle, untimed), untimed.stop)  # compiles the kernel
        clock = Clock(job.time_limit)
        outcome = run_parts(plan, job, clock)
        return replace(outcome, build_seconds=build_seconds, solve_seconds=clock.lap())
