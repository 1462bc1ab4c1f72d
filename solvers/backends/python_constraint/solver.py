"""python-constraint as a solver."""

from dataclasses import replace

from ....models.magic.definition import MAGIC
from ....models.queens.definition import QUEENS
from ...clock import Clock
from ...interface import Sizes, Solver
from ...jobs import Job
from ...outcome import Outcome, collect


class PythonConstraint(Solver):
    name = "python-constraint"
    description = "The same model, translated for python-constraint."
    sizes = {
        MAGIC: Sizes(largest=12, quick_one=3, quick_listing=3),
        QUEENS: Sizes(largest=100, quick_one=15, quick_listing=10),
    }
    takes_any_puzzle = True
    requires = ("constraint", "ortools")
    modules = (".backends.python_constraint.translation", "ortools.sat.python.cp_model")

    def search(self, job: Job, clock: Clock) -> Outcome:
        from .translation import translate

        puzzle = job.puzzle
        model, _ = puzzle.build()
        boards = translate(model, puzzle.size, clock.check)
        build_seconds = clock.lap()
        if job.goal.classes:
            boards = self.first_of_each_class(puzzle, boards)
        outcome = collect(job, clock, boards)
        return replace(outcome, build_seconds=build_seconds, formulation=puzzle.type.formulation)
