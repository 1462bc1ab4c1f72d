"""CP-SAT as a solver, tuned or with the model exactly as written."""

from ....models.magic.definition import MAGIC
from ....models.queens.definition import QUEENS
from ...clock import Clock
from ...interface import Sizes, Solver
from ...jobs import Goal, Job
from ...outcome import Outcome


class Cpsat(Solver):
    name = "cpsat"
    description = "The model on OR-Tools CP-SAT, tuned. The reference."
    sizes = {
        MAGIC: Sizes(largest=40, quick_one=16, quick_listing=4),
        QUEENS: Sizes(largest=2000, largest_listing=200, quick_one=1000, quick_listing=13),
    }
    takes_any_puzzle = True
    splits_counts = True
    optimises = True
    requires = ("ortools",)
    modules = (".backends.cpsat.listing", ".backends.cpsat.optimum")

    def search(self, job: Job, clock: Clock) -> Outcome:
        from .first import find_one
        from .listing import list_all
        from .optimum import optimise

        if job.objective:
            return optimise(job, job.objective, clock)
        return find_one(job, clock) if job.goal is Goal.ONE else list_all(job, clock)


class CpsatPlain(Solver):
    name = "cpsat-plain"
    description = "The model exactly as written, on CP-SAT with default parameters."
    sizes = {
        MAGIC: Sizes(largest=40, quick_one=5, quick_listing=3),
        QUEENS: Sizes(largest=1000, quick_one=30, quick_listing=9),
    }
    takes_any_puzzle = True
    requires = ("ortools",)
    modules = (".backends.cpsat.plain",)

    def search(self, job: Job, clock: Clock) -> Outcome:
        from .plain import solve_as_written

        return solve_as_written(job, clock)
