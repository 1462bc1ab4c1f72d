"""python-constraint as a solver."""

from dataclasses import replace

from ....models.magic.definition import MAGIC
from ....models.queens.definition import QUEENS
from ...clock import Clock
from ...job import Job
from ...outcome import Outcome, collect
from ...solver import Sizes, Solver


class PythonConstraint(Solver):
    name = "python-constraint"
    description = "The same model, translated for python-constraint."
    sizes = {
        MAGIC: Sizes(largest=12, quick_one=3, quick_listing=3),
        QUEENS: Sizes(largest=100, quick_one=15, quick_listing=10),
    }
    takes_any_puzzle = True
    quick_cells = 16
    takes_formulations = True
    requires = ("constraint", "ortools")
    modules = (".external.python_constraint.translation", ".constraints.stated")

    def search(self, job: Job, clock: Clock) -> Outcome:
        from ...constraints.stated import state
        from .translation import translate

        stated = state(job.puzzle, job.formulation)
        clock.lap()
        boards = map(stated.board, translate(stated.model, stated.shown, clock.check))
        build_seconds = stated.seconds + clock.lap()
        if job.task.classes:
            boards = self.first_of_each_class(job.puzzle, boards)
        outcome = collect(job, clock, boards)
        return replace(
            outcome, build_seconds=build_seconds, formulation=stated.name, stats=stated.size
        )
