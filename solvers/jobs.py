"""What a solver is asked, how long it may take, and what it answers."""

import math
import os
import time
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import numpy as np

from ..models.errors import BadInput, whole
from ..models.puzzle import Puzzle
from ..models.terms import Cells

LISTING_LIMIT = 40_000_000  # cells, over all the boards of one listing
WORKER_LIMIT = 1024


class Goal(StrEnum):
    ONE = "one"
    ALL = "all"
    COUNT = "count"
    FUNDAMENTAL = "fundamental"
    COUNT_FUNDAMENTAL = "count-fundamental"

    @property
    def counts(self) -> bool:
        return self in (Goal.COUNT, Goal.COUNT_FUNDAMENTAL)

    @property
    def classes(self) -> bool:
        return self in (Goal.FUNDAMENTAL, Goal.COUNT_FUNDAMENTAL)


@dataclass(frozen=True)
class Progress:
    done: int
    total: int | None
    found: int | None = None
    doing: str = ""


# Whoever shows progress sets this for the time of a call.
listener: ContextVar[Callable[[Progress], None]] = ContextVar("listener", default=lambda _: None)


@dataclass(frozen=True)
class Job:
    puzzle: Puzzle
    goal: Goal
    time_limit: float | None = None
    workers: int = 1
    seed: int = 0
    scheduler: str | None = None
    journal: Path | None = None


@dataclass
class Outcome:
    """A complete outcome with no board is a proof that there is none; any other proves nothing."""

    boards: list[Cells] = field(default_factory=list)
    count: int = 0
    complete: bool = False
    build_seconds: float | None = None
    solve_seconds: float = 0.0
    interrupted: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return (self.build_seconds or 0) + self.solve_seconds


class Declined(BadInput):
    """A solver does not take this request. The message is the reason."""


class OutOfTime(Exception):
    """Raised by `Clock.check`."""


class Clock:
    def __init__(self, limit: float | None) -> None:
        self.lap_start = time.perf_counter()
        self.deadline = math.inf if limit is None else self.lap_start + limit
        self.stopped = np.zeros(1, np.uint8)  # for compiled code, which cannot read the time

    @property
    def left(self) -> float:
        return max(0.0, self.deadline - time.perf_counter())

    def check(self) -> None:
        if time.perf_counter() >= self.deadline:
            raise OutOfTime

    def stop(self) -> None:
        self.deadline = 0.0
        self.stopped[0] = 1

    def lap(self) -> float:
        start, self.lap_start = self.lap_start, time.perf_counter()
        return self.lap_start - start


def gather(job: Job, clock: Clock, boards: Iterable[Cells]) -> Outcome:
    """Run a search that yields its boards, keeping what it found if it is stopped."""
    outcome = Outcome()
    report_at = time.perf_counter() + 0.2
    try:
        for board in boards:
            outcome.count += 1
            if not job.goal.counts:
                outcome.boards.append(board)
            if job.goal is Goal.ONE:
                break
            if listing_is_full(job, outcome):
                raise OutOfTime
            if time.perf_counter() > report_at:
                listener.get()(Progress(0, None, outcome.count))
                report_at = time.perf_counter() + 0.2
        outcome.complete = True
    except OutOfTime:
        pass
    except KeyboardInterrupt:
        outcome.interrupted = True
    outcome.solve_seconds = clock.lap()
    return outcome


def listing_is_full(job: Job, outcome: Outcome) -> bool:
    full = len(outcome.boards) * job.puzzle.size > LISTING_LIMIT
    if full:
        outcome.notes.append(f"the listing stops at its limit of {LISTING_LIMIT:,} cells")
    return full


def checked_limits(time_limit: float | None, workers: int | None, seed: int) -> int:
    """Refuse senseless settings. Returns the number of workers, all cores unless given."""
    if time_limit is not None and not (isinstance(time_limit, int | float) and time_limit > 0):
        raise BadInput(f"the time limit must be a positive number of seconds, not {time_limit}")
    if not 0 <= whole(seed, "the seed") < 2**31:
        raise BadInput(f"the seed must be from 0 to {2**31 - 1}, not {seed}")
    if workers is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if not 1 <= whole(workers, "the number of workers") <= WORKER_LIMIT:
        raise BadInput(f"workers must be from 1 to the limit of {WORKER_LIMIT}, not {workers}")
    return workers
