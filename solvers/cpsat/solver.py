"""CP-SAT as a solver, tuned or with the model exactly as written."""

from dataclasses import replace

from ...models.magic.definition import MAGIC
from ...models.queens.definition import QUEENS
from ..clock import Clock
from ..engine import SEARCHING
from ..job import Job, Task
from ..outcome import Outcome
from ..process import start_early
from ..solver import Sizes, Solver


class OnCpsat(Solver):
    """Either of the two solves a formulation as it is written."""

    takes_any_puzzle = True
    takes_formulations = True
    takes_parameters = True
    optimises = True
    takes_a_seed = True
    own_seed = 1
    requires = ("ortools",)

    def load(self) -> None:
        start_early(SEARCHING)
        super().load()

    def search(self, job: Job, clock: Clock) -> Outcome:
        from .plain import solve_as_written

        return solve_as_written(job, clock)


class Cpsat(OnCpsat):
    name = "cpsat"
    description = "The model on OR-Tools CP-SAT, tuned. The reference."
    sizes = {
        MAGIC: Sizes(largest=40, quick_one=16, quick_listing=4),
        QUEENS: Sizes(
            largest=2000,
            largest_listing=200,
            largest_with_givens=100_000,
            quick_one=1000,
            quick_listing=13,
        ),
    }
    finds_another = True
    splits = ("cpsat-",)
    modules = (".cpsat.listing", ".cpsat.one_board", ".cpsat.plain")

    def search(self, job: Job, clock: Clock) -> Outcome:
        from ..engine.problem import measuring
        from .one_board import find_one, optimise

        if job.formulation:
            return super().search(job, clock)
        if job.objective:
            with measuring() as stats:
                return replace(optimise(job, job.objective, clock), stats=dict(stats))
        search = find_one
        if job.task is not Task.ONE:  # to shrink a conflict takes no listing, which is slow to load
            from .listing import list_all as search
        with measuring() as stats:
            outcome = search(job, clock)
        if job.task is not Task.ONE and job.workers > 1:  # other processes may have done a part
            return outcome
        return replace(outcome, stats=dict(stats))

    def notes_on_symmetry(self, job: Job) -> list[str]:
        """What its own listing would say of users' symmetries, for a job that another has done."""
        has_own_group = job.task.classes and job.puzzle.own_type is not None
        if job.task is Task.ONE or not (has_own_group or job.puzzle.claimants):
            return []
        from .listing import notes_on_symmetry

        return notes_on_symmetry(job, has_own_group)


class CpsatPlain(OnCpsat):
    name = "cpsat-plain"
    description = "The model exactly as written, on CP-SAT with default parameters."
    sizes = {
        MAGIC: Sizes(largest=40, quick_one=5, quick_listing=3),
        QUEENS: Sizes(largest=1000, quick_one=30, quick_listing=9),
    }
    modules = (".cpsat.plain",)
