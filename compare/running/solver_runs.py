"""Runs the built-in solvers in a worker, and times them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import median
from typing import Any

from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ...solvers.clock import Clock
from ...solvers.interface import Solver
from ...solvers.jobs import Declined, Goal, Job
from ...solvers.outcome import Outcome, Status
from ...solvers.registry import SOLVERS
from ..reading.found import Found
from .errors import Attempt
from .worker import Limits, Reply, Worker

GRACE = 5.0  # seconds past its limit before a solver that has not stopped by itself is killed
START_UP = 180.0  # for imports and compilation, which are off the clock
REPEATS = 3
GOALS = {"one": Goal.ONE, "all": Goal.ALL, "count": Goal.COUNT, "fundamental": Goal.CLASSES}


@dataclass(frozen=True)
class Settings:
    time_limit: float
    workers: int
    seed: int
    repeats: int | None = None


class SolverRuns:
    """Each run is made once and remembered; a run of `all` also answers `fundamental`."""

    def __init__(self, worker: Worker, settings: Settings) -> None:
        self.worker, self.settings = worker, settings
        self._made: dict[tuple[str, Puzzle, Goal], Attempt] = {}
        self._loaded: set[str] = set()

    def known(self, name: str, puzzle: Puzzle, task: Any) -> Attempt | None:
        return self._made.get((name, puzzle, (GOALS.get(task) or task)))

    def forget(self) -> None:
        self._made.clear()

    def attempt(self, name: str, puzzle: Puzzle, task: Any) -> Attempt:
        key = (name, puzzle, (GOALS.get(task) or task))
        if key not in self._made:
            self._made[key] = self._run(SOLVERS[name], puzzle, (GOALS.get(task) or task))
        return self._made[key]

    def call(self, function: Callable[..., Any], *arguments: object, seconds: float = 0) -> Reply:
        """Make some other call in the worker. Bad input is raised here."""
        if not self.worker.alive:
            self._loaded.clear()
        limits = Limits((seconds or self.settings.time_limit) + GRACE)
        reply = self.worker.call(limits, function, *arguments)
        if reply.refusal and not isinstance(reply.refusal, Declined):
            raise reply.refusal
        return reply

    def _run(self, solver: Solver, puzzle: Puzzle, task: Goal) -> Attempt:
        if reason := solver.declines(puzzle, task):
            return Attempt(declined=reason)
        settings = self.settings
        job = Job(puzzle, task, settings.time_limit, settings.workers, settings.seed)
        if task is Goal.CLASSES and (listed := self.known(solver.name, puzzle, Goal.ALL)):
            return _classes_of(listed, solver.name, job)
        if not self.worker.alive or solver.name not in self._loaded:
            self.call(solver.load, seconds=START_UP)
            self._loaded.add(solver.name)
        seconds = settings.time_limit + solver.compile_seconds
        reply = self.call(Solver.run, solver, job, seconds=seconds)
        if reply.value is None:
            crash = f"crashed: {reply.crash.splitlines()[-1]}" if reply.crash else None
            return Attempt(stopped=crash or f"stopped at the {reply.stopped}")
        outcome: Outcome = reply.value
        if outcome.status is Status.DECLINED:
            return Attempt(declined=outcome.reason)
        attempt = Attempt(
            [Found(puzzle.n, board) for board in outcome.boards],
            outcome.count,
            outcome.complete,
            stopped=None if outcome.complete else "stopped at the time limit",
            build_seconds=outcome.build_seconds,
            solve_seconds=outcome.solve_seconds,
            how=list(outcome.notes),
        )
        if outcome.complete and (settings.repeats or attempt.seconds < 1):
            self._repeat(attempt, solver, job, (settings.repeats or REPEATS) - 1)
        return attempt

    def _repeat(self, attempt: Attempt, solver: Solver, job: Job, times: int) -> None:
        laps = [(attempt.build_seconds or 0.0, attempt.solve_seconds or 0.0)]
        laps += filter(None, (self.call(_timed, solver, job).value for _ in range(times)))
        if len(laps) > 1:
            builds, solves = zip(*laps)
            attempt.build_seconds = attempt.build_seconds and median(builds)
            attempt.solve_seconds = median(solves)
            attempt.spread = (min(map(sum, laps)), max(map(sum, laps)))


def _classes_of(listed: Attempt, name: str, job: Job) -> Attempt:
    if listed.solve_seconds is None:
        return listed
    start = time.perf_counter()
    firsts = list(
        SOLVERS[name].first_of_each_class(
            job.puzzle, (board.cells for board in listed.boards if board.cells)
        )
    )
    extra = time.perf_counter() - start
    return replace(
        listed,
        boards=[Found(job.puzzle.n, board) for board in firsts],
        count=len(firsts),
        solve_seconds=listed.solve_seconds + extra,
        spread=listed.spread and (listed.spread[0] + extra, listed.spread[1] + extra),
    )


# The rest runs in the worker.


def _timed(solver: Solver, job: Job) -> tuple[float, float] | None:
    outcome = solver.run(job)
    return (
        (outcome.build_seconds or 0.0, outcome.solve_seconds or 0.0) if outcome.complete else None
    )


def accepts_fixed(puzzle: Puzzle, board: Cells) -> bool:
    """Whether the model as written accepts the board with its cells fixed."""
    from ...solvers.backends.cpsat import engine

    model, _ = puzzle.build(domains=[[value] for value in board])
    return engine.solve(model, Clock(None), symmetry_level=0)[0] in engine.FOUND


def find_missing(puzzle: Puzzle, listed: list[Cells], settings: Settings) -> Cells:
    """A solution that is not listed, where the counter has shown that there is one."""
    from ...models.clues import given

    board: list[int] = []
    for cell in range(puzzle.size):
        for value in puzzle.values:
            narrower = puzzle.under([given(puzzle, cell, value), *puzzle.rules])
            within = [other for other in listed if other[cell] == value]
            job = Job(narrower, Goal.COUNT, workers=settings.workers)
            if (SOLVERS["counter"].run(job).count or 0) > len(within):
                puzzle, listed = narrower, within
                board.append(value)
                break
    return tuple(board)
