"""What a back end offers, and what is done with it in a process of its own.

A back end is a module with a function `prepare(flat, solver, wants_all, seed) -> Prepared`, where
`solver` is a name in the library, for one that reaches several. It gets no time limit that it could
mistake for the end of its search: its process is killed when the time is up.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from typing import Any, TypeAlias

from ..clock import Clock
from ..constraints.flat import FlatModel

Assignment: TypeAlias = tuple[int, ...]  # of the flat model's shown variables

BATCH_SECONDS = 0.05  # solutions are sent this often, so that a search that is killed has a bound


@dataclass(frozen=True)
class Request:
    flat: FlatModel
    solver: str  # its name in the library, for a back end that reaches several
    wants_all: bool  # or else just one solution
    seed: int


@dataclass(frozen=True)
class Search:
    # It ends only once the search is complete, and raises an error if the solver gives up.
    assignments: Iterator[Assignment]
    statistics: Callable[[], dict[str, int]] = dict  # which is called afterwards
    may_repeat: bool = False  # an assignment, with other values of the helpers
    # The seconds to build and to solve, where the solver is a program that measures them itself.
    own_times: Callable[[], tuple[float, float]] | None = None


@dataclass(frozen=True)
class Finished:
    build_seconds: float
    solve_seconds: float
    statistics: dict[str, int]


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
