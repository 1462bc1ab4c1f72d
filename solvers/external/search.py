"""What a back end is asked, and what it gives.

A back end is a module with a function `prepare(request) -> Search`. It gets no time limit that it
could mistake for the end of its search: its process is killed when the time is up.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from ..constraints.flat import FlatModel

Assignment: TypeAlias = tuple[int, ...]  # of the flat model's shown variables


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
