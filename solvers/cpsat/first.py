"""One solution. A large puzzle is first tried in narrowed forms, whose failure proves nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from ..clock import Clock
from ..engine.problem import Problem
from ..job import Job
from ..outcome import Outcome, Status
from .encoding import Encoding
from .parameters import LEAN, SatParameters
from .tunings import tuning_for


class Search(NamedTuple):
    encoding: Encoding
    parameters: SatParameters
    narrowed: bool


def find_one(job: Job, clock: Clock) -> Outcome:
    build_seconds = solve_seconds = 0.0
    for encoding, parameters, narrowed in _searches(job, clock):
        if job.other_than:
            encoding.forbid(encoding.model, job.other_than)
        problem = Problem(encoding.model, encoding.cells)
        build_seconds += clock.lap()
        response = problem.solve(clock, **parameters, random_seed=job.seed)
        solve_seconds += clock.lap()
        boards = response.solutions[:1]
        settled = bool(boards) or (response.is_infeasible and not narrowed)
        if settled or not narrowed or not clock.left:
            return Outcome(
                Status.of_search(settled),
                boards=boards,
                count=len(boards),
                build_seconds=build_seconds,
                solve_seconds=solve_seconds,
                formulation=encoding.formulation,
                narrowed=narrowed and bool(boards),
            )
    raise AssertionError("the last search is never a narrowed one")


def _searches(job: Job, clock: Clock) -> Iterator[Search]:
    tuning = tuning_for(job.puzzle)
    if not all(map(len, tuning.domains)):  # a small model shows this as well as a large one
        yield Search(tuning.encode([values[:1] for values in tuning.domains], clock), LEAN, False)
        return
    for encoding, parameters in tuning.narrowed_searches(job, clock):
        yield Search(encoding, parameters, narrowed=True)
    yield Search(tuning.encode(tuning.domains, clock), tuning.parameters(job.workers), False)
