"""What a back end is asked to do in its own process."""

import time
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import islice
from typing import Any

from ..clock import Clock
from .search import Assignment, Finished, Request

BATCH_SECONDS = 0.05  # solutions are sent this often, so that a search that is killed has a bound


def ask(module: str, function: str) -> Any:
    return getattr(import_module(module), function)()


def load(module: str, solver: str) -> None:
    """Import the back end, and let it start its solver if that is slow."""
    if warm_up := getattr(import_module(module), "warm_up", None):
        warm_up(solver)


def search(module: str, request: Request) -> Iterator[list[Assignment] | Finished]:
    stopwatch = Clock(None)
    prepared = import_module(module).prepare(request)
    build_seconds, assignments = stopwatch.lap(), prepared.assignments
    if not request.wants_all:
        assignments = islice(assignments, 1)
    batch, due = [], 0.0
    for assignment in _each_once(assignments) if prepared.may_repeat else assignments:
        batch.append(assignment)
        if time.perf_counter() > due:
            yield batch
            batch, due = [], time.perf_counter() + BATCH_SECONDS
    solve_seconds = stopwatch.lap()
    if prepared.own_times:
        build_seconds, solve_seconds = prepared.own_times()
    yield batch
    yield Finished(build_seconds, solve_seconds, prepared.statistics())


def _each_once(assignments: Iterable[Assignment]) -> Iterator[Assignment]:
    seen = set()
    for assignment in assignments:
        if assignment not in seen:
            seen.add(assignment)
            yield assignment
