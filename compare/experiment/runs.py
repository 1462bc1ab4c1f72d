"""Runs solvers in a worker that can be killed, and times them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import median
from typing import Any

from ...models.puzzle import Puzzle
from ...solvers.clock import Clock
from ...solvers.job import Job, Task
from ...solvers.outcome import Outcome, Status, Stop
from ...solvers.solver import Solver
from ..programs.worker import Limits, Reply, Worker

TIME_LIMIT = 60.0
GRACE = 5.0  # seconds past its limit before a solver that has not stopped by itself is killed
LONGER = 10  # times the time limit, which is suggested for a run that it stopped
IMPORT_SECONDS = 180.0
REPEATS = 3
REPEAT_BELOW = 0.1  # seconds; a longer run is timed once


@dataclass(frozen=True)
class Settings:
    time_limit: float = TIME_LIMIT
    workers: int = 1
    seed: int = 0
    repeats: int | None = None
    reference: Solver | None = None  # where the user names one
    up_to_symmetry: bool = False  # whether a model or a user's listing may break symmetry

    def job(self, puzzle: Puzzle, goal: Task) -> Job:
        return Job(puzzle, goal, self.time_limit, self.workers, self.seed)

    def with_more_time(self) -> "Settings":
        return replace(self, time_limit=LONGER * self.time_limit)

    def repeats_for(self, seconds: float) -> int:
        return self.repeats or (REPEATS if seconds < REPEAT_BELOW else 1)


class SolverRuns:
    """Each run of a built-in solver is made once and remembered."""

    def __init__(self, worker: Worker, settings: Settings) -> None:
        self.worker, self.settings = worker, settings
        self._made: dict[tuple[Solver, Puzzle, Task], Outcome] = {}
        self._loaded: set[Solver] = set()

    def known(self, solver: Solver, puzzle: Puzzle, goal: Task) -> Outcome | None:
        return self._made.get((solver, puzzle, goal))

    def forget(self) -> None:
        self._made.clear()

    def run(self, solver: Solver, puzzle: Puzzle, goal: Task) -> Outcome:
        job = self.settings.job(puzzle, goal)
        if (solver, puzzle, goal) not in self._made:
            listing = self.known(solver, puzzle, Task.ALL) if goal is Task.FUNDAMENTAL else None
            made = _classes_of(listing, solver, puzzle) if listing else self.timed(solver, job)
            self._made[solver, puzzle, goal] = made
        return self._made[solver, puzzle, goal]

    def call(self, function: Callable[..., Any], *arguments: object, seconds: float = 0) -> Reply:
        """Make some other call in the worker. Bad input is raised here."""
        if not self.worker.alive:
            self._loaded.clear()
        limits = Limits((seconds or self.settings.time_limit) + GRACE)
        reply = self.worker.call(limits, function, *arguments)
        if reply.refusal:
            raise reply.refusal
        return reply

    def load(self, solver: Solver) -> None:
        if not self.worker.alive or solver not in self._loaded:
            self.call(solver.load, seconds=IMPORT_SECONDS)
            self._loaded.add(solver)

    def timed(self, solver: Solver, job: Job) -> Outcome:
        """A run that is not remembered."""
        if reason := solver.declines(job.puzzle, job.task):
            return Outcome(Status.DECLINED, reason)
        self.load(solver)
        seconds = self.settings.time_limit + solver.compile_seconds
        reply = self.call(solver.run, job, seconds=seconds)
        if reply.crash:  # a fault of ours says nothing about the puzzle
            reason = f"crashed: {reply.crash.splitlines()[-1]}"
            return Outcome(Status.STOPPED, reason, failure=Stop.CRASH)
        if reply.stopped:
            return Outcome(Status.STOPPED, f"stopped at the {reply.stopped}")
        outcome: Outcome = reply.value
        if not outcome.complete:
            return outcome
        repeats = self.settings.repeats_for(outcome.seconds)
        again = [self.call(_without_boards, solver, job).value for _ in range(repeats - 1)]
        return _with_median_times([outcome, *(run for run in again if run and run.complete)])


def _without_boards(solver: Solver, job: Job) -> Outcome:
    return replace(solver.run(job), boards=())


def _with_median_times(runs: list[Outcome]) -> Outcome:
    first, totals = runs[0], [run.seconds for run in runs]
    if len(runs) == 1:
        return first
    return replace(
        first,
        build_seconds=first.build_seconds and median(run.build_seconds or 0 for run in runs),
        solve_seconds=median(run.solve_seconds or 0 for run in runs),
        spread=(min(totals), max(totals)),
    )


def _classes_of(listing: Outcome, solver: Solver, puzzle: Puzzle) -> Outcome:
    """The first board of each class in a listing, by the solver's own filter."""
    if listing.solve_seconds is None:
        return replace(listing, derived=True)
    stopwatch = Clock(None)
    firsts = list(solver.first_of_each_class(puzzle, listing.boards))
    extra = stopwatch.lap()
    return replace(
        listing,
        derived=True,
        boards=firsts,
        count=len(firsts),
        solve_seconds=listing.solve_seconds + extra,
        spread=listing.spread and (listing.spread[0] + extra, listing.spread[1] + extra),
    )
