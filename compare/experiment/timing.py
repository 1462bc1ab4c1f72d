"""Runs solvers, and asks questions of them, in a process that can be killed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import median
from typing import TypeVar

from ...solvers.clock import Clock, OutOfTime
from ...solvers.errors import Failure
from ...solvers.job import Job
from ...solvers.outcome import Outcome, Status
from ...solvers.solver import Solver
from ...solvers.watched import WatchedProcess
from ..inputs.options import Options
from .noise import is_faster, times

T = TypeVar("T")
GRACE = 5.0  # seconds past its limit before a solver that has not stopped by itself is killed
IMPORT_SECONDS = 180.0
CLOSE = 2.0  # times the fastest, within which a run may only seem slower
SHORT, MOST_FURTHER_REPEATS = 0.25, 6  # seconds, and how often such runs are repeated


class Timer:
    def __init__(self, process: WatchedProcess, options: Options) -> None:
        self.process, self.options = process, options
        self._loaded: set[Solver] = set()

    def run(self, solver: Solver, job: Job) -> Outcome:
        """A short run is repeated, and gets the median of the times."""
        if reason := solver.declines(job.puzzle, job.task):
            return Outcome(Status.DECLINED, reason)
        if solver.has_its_own_process:
            if (outcome := solver.run(job)).status is Status.INTERRUPTED:
                raise KeyboardInterrupt
            return outcome
        self.load(solver)
        try:
            seconds = self.options.seconds + solver.compile_seconds
            outcome = self.call(solver.run, job, seconds=seconds)
        except (OutOfTime, Failure) as error:
            return Outcome.after(error)
        if not outcome.complete:
            return outcome
        repeats = self.options.repeats_for(outcome.seconds)
        again = [self.ask(_without_boards, solver, job) for _ in range(repeats - 1)]
        return _with_median_times([outcome, *(each for each in again if each and each.complete)])

    def decide(self, entrants: Sequence[tuple[Solver, Job, Outcome]]) -> list[Outcome]:
        """Short runs that may well be the fastest are repeated in turns, until one clearly is."""
        outcomes = [outcome for *_, outcome in entrants]
        again: list[list[Outcome]] = [[] for _ in entrants]
        for _ in range(MOST_FURTHER_REPEATS if len(entrants) > 1 else 0):
            fastest = min(outcome.seconds for outcome in outcomes)
            close = [i for i, each in enumerate(outcomes) if each.seconds < CLOSE * fastest]
            first, *others = sorted((outcomes[i] for i in close), key=lambda each: each.seconds)
            is_decided = again[close[0]] and all(is_faster(times(first), times(o)) for o in others)
            if not others or is_decided or fastest > SHORT:
                break
            for index in close:
                solver, job, outcome = entrants[index]
                if (run := self.ask(_without_boards, solver, job)) and run.complete:
                    again[index].append(run)
                    outcomes[index] = _with_further_times(outcome, again[index])
        return outcomes

    def load(self, solver: Solver) -> None:
        """Have it import what it needs, which is no part of a run's time."""
        if not self.process.pid or solver not in self._loaded:
            self.ask(solver.load, seconds=IMPORT_SECONDS)
            self._loaded.add(solver)

    def call(self, function: Callable[..., T], *arguments: object, seconds: float = 0) -> T:
        """Any other call, by default with the time limit. Raises OutOfTime, Failure or BadInput."""
        if not self.process.pid:
            self._loaded.clear()
        clock = Clock((seconds or self.options.seconds) + GRACE)
        return self.process.call(clock, function, *arguments)

    def ask(self, function: Callable[..., T], *arguments: object, seconds: float = 0) -> T | None:
        """The same, but None if it is stopped."""
        with suppress(OutOfTime, Failure):
            return self.call(function, *arguments, seconds=seconds)
        return None


def _without_boards(solver: Solver, job: Job) -> Outcome:
    return replace(solver.run(replace(job, wants_presolved_size=False)), boards=())


def _with_median_times(repeats: list[Outcome]) -> Outcome:
    first, totals = repeats[0], [each.seconds for each in repeats]
    if len(repeats) == 1:
        return first
    return replace(
        first,
        build_seconds=first.build_seconds and median(each.build_seconds or 0 for each in repeats),
        solve_seconds=median(each.solve_seconds or 0 for each in repeats),
        repeats=totals,
    )


def _with_further_times(outcome: Outcome, again: list[Outcome]) -> Outcome:
    """The median of all the totals is shared between building and solving as before."""
    totals = [*times(outcome), *(each.seconds for each in again)]
    scale = median(totals) / outcome.seconds
    return replace(
        outcome,
        build_seconds=outcome.build_seconds and scale * outcome.build_seconds,
        solve_seconds=scale * (outcome.solve_seconds or 0),
        repeats=totals,
    )
