"""A solver of another library, which is given the model as a flat one."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from importlib.util import resolve_name

from ...models.terms import Cells
from ..clock import Clock
from ..constraints.flat import flatten
from ..errors import Declined, Failure
from ..job import Job, Task
from ..outcome import Outcome, Status, collect
from ..process import borrowed
from ..solver import Solver
from . import child
from .search import Finished, Request


def full_name(module: str) -> str:
    """`module` is relative to the package of the solvers."""
    return resolve_name(module, str(__package__).rpartition(".")[0])


def _to_its_end(boards: Iterable[Cells]) -> Iterator[Cells]:
    """A search for one board sends its statistics after that board."""
    yield from list(boards)


class TranslatedSolver(Solver):
    back_end: str  # the module with its `prepare`, relative to the package of the solvers
    largest_number: int  # that its integers can safely hold
    library_name = ""  # for a back end that reaches several solvers
    takes_any_puzzle = True
    takes_formulations = True
    is_on_the_tour = False
    modules = (".constraints.stated",)

    def load(self) -> None:
        super().load()
        back_end = full_name(self.back_end)
        # Its search will meet the same trouble, and report it.
        with borrowed(self.name) as process, suppress(Failure, Declined):
            if not process.pid:
                process.call(Clock(None), child.load, back_end, self.library_name)

    def search(self, job: Job, clock: Clock) -> Outcome:
        from ..constraints.stated import state

        stated = state(job.puzzle, job.formulation)
        clock.lap()
        flat = flatten(stated.model, stated.shown)
        if (largest := flat.largest_number) > self.largest_number:
            limit = f"its limit of {self.largest_number:,}"
            raise Declined(f"the model needs numbers up to {largest:,}, which is past {limit}")
        build_seconds = stated.seconds + clock.lap()
        request = Request(flat, self.library_name, job.task is not Task.ONE, job.seed)
        finished = Finished(0.0, 0.0, {}) if flat.is_refuted else None

        def boards() -> Generator[Cells]:
            nonlocal finished
            call = (clock, child.search, full_name(self.back_end), request)
            with borrowed(self.name) as process, closing(process.stream(*call)) as answers:
                for answer in answers:
                    if isinstance(answer, Finished):
                        finished = answer
                    else:
                        yield from map(stated.board, answer)

        with closing(boards()) as search:
            found = () if flat.is_refuted else search
            if job.task.classes:
                found = self.first_of_each_class(job.puzzle, found)
            elif job.task is Task.ONE:
                found = _to_its_end(found)
            outcome = collect(job, clock, found)
        outcome = replace(outcome, formulation=stated.name, build_seconds=build_seconds)
        if outcome.status is not Status.COMPLETE or finished is None:
            return replace(outcome, stats=stated.size)
        return replace(
            outcome,
            build_seconds=build_seconds + finished.build_seconds,
            solve_seconds=finished.solve_seconds,
            stats=stated.size | finished.statistics,
        )
