"""What a back end offers, and what is done with it in a process of its own.

A back end is a module with a function `prepare(flat, name, wants_all, seed) -> Prepared`, where
`name` is the solver's, in a library that reaches several. It gets no time limit that it could
mistake for the end of its search: its process is killed when the time is up. Where the model has a
cost, all its solutions are better and better ones, and the last is the best.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from typing import Any, TypeAlias

from ..clock import Clock
from ..constraints.flat import FlatModel
from ..outcome import Outcome, Status

Assignment: TypeAlias = tuple[int, ...]  # of the flat model's shown variables

BATCH_SECONDS = 0.05  # solutions are sent this often, so that a search that is killed has a bound
# The search choices of the classic solver of OR-Tools, by MiniZinc's name for the same.
CLASSIC_CHOICES = {
    "input_order": "CHOOSE_FIRST_UNBOUND",
    "smallest": "CHOOSE_LOWEST_MIN",
    "largest": "CHOOSE_HIGHEST_MAX",
    "first_fail": "CHOOSE_MIN_SIZE",
    "anti_first_fail": "CHOOSE_MAX_SIZE",
    "indomain": "ASSIGN_MIN_VALUE",
    "indomain_min": "ASSIGN_MIN_VALUE",
    "indomain_max": "ASSIGN_MAX_VALUE",
    "indomain_middle": "ASSIGN_CENTER_VALUE",
    "indomain_random": "ASSIGN_RANDOM_VALUE",
    "indomain_split": "SPLIT_LOWER_HALF",
    "indomain_reverse_split": "SPLIT_UPPER_HALF",
}


@dataclass(frozen=True)
class Prepared:
    # It ends only once the search is complete, and raises an error if the solver gives up.
    assignments: Iterator[Assignment]
    statistics: Callable[[], dict[str, int]] = dict  # which is called afterwards
    # The seconds to build and to solve, where the solver is a program that measures them itself.
    own_times: Callable[[], tuple[float, float]] | None = None


def ask(module: str, function: str, *arguments: object) -> Any:
    return getattr(import_module(module), function)(*arguments)


def load(module: str, name: str) -> None:
    """Import the back end, and let it start its solver if that is slow."""
    if warm_up := getattr(import_module(module), "warm_up", None):
        warm_up(name)


def search(
    module: str, flat: FlatModel, name: str, wants_all: bool, seed: int
) -> Iterator[list[Assignment] | Outcome]:
    """Batches of solutions, and then an outcome that has only the times and the statistics."""
    stopwatch = Clock(None)
    prepared = import_module(module).prepare(flat, name, wants_all, seed)
    build_seconds = stopwatch.lap()
    batch, due = [], 0.0
    for assignment in islice(prepared.assignments, None if wants_all else 1):
        batch.append(assignment)
        if time.perf_counter() > due:
            yield batch
            batch, due = [], time.perf_counter() + BATCH_SECONDS
    solve_seconds = stopwatch.lap()
    if prepared.own_times:
        build_seconds, solve_seconds = prepared.own_times()
    yield batch
    stats = prepared.statistics()
    yield Outcome(
        Status.COMPLETE, build_seconds=build_seconds, solve_seconds=solve_seconds, stats=stats
    )


def each_once(assignments: Iterable[Assignment]) -> Iterator[Assignment]:
    """For a solver that repeats an assignment with other values of the helpers."""
    seen = set()
    for assignment in assignments:
        if assignment not in seen:
            seen.add(assignment)
            yield assignment
