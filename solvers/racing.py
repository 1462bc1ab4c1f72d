"""Two solvers on one job, where it cannot be foreseen which suits it.

The leader works in this process. If it has not finished after a head start, the challenger begins
in a process of its own. The first complete answer counts, and the other search is stopped.
If the leader crashes, the challenger has the rest of the time.
"""

import math
import threading
from contextlib import suppress
from dataclasses import dataclass, replace

from ..models.errors import BadInput
from .clock import Clock, OutOfTime
from .errors import Failure
from .job import Job
from .outcome import Outcome, Status
from .process import POLL_SECONDS, ChildProcess
from .progress import Progress, listener, listening
from .solver import Solver


@dataclass(frozen=True)
class Terms:
    head_start: float  # seconds
    workers: int  # of the challenger
    decisive_lead: float = math.inf  # boards; a challenger that is so far behind is stopped


def race(job: Job, leader: Solver, challenger: Solver, terms: Terms) -> tuple[Solver, Outcome]:
    """Who answered, and the answer. If neither finishes, it is the leader's."""
    leader.load()
    clock, tell = Clock(job.time_limit), listener.get()
    challenge = _Challenge(challenger, replace(job, workers=terms.workers), terms.head_start, clock)

    def hear_of_the_leader(progress: Progress) -> None:
        tell(progress)
        if (progress.found or 0) >= challenge.found + terms.decisive_lead:
            challenge.call_off()

    challenge.start()
    try:
        with listening(hear_of_the_leader):
            outcome = leader.run(job, clock)
        if outcome.status is Status.ABORTED:
            challenge.go_on_alone(clock)
    finally:
        challenge.call_off()
        challenge.join()
    if challenge.outcome and not outcome.complete:
        return challenger, challenge.outcome
    if job.task.counts and not outcome.complete:
        outcome = replace(outcome, count=max(outcome.count or 0, challenge.found))
    return leader, outcome


class _Challenge(threading.Thread):
    """Waits, runs the challenger, and stops the leader's clock if it gets a complete answer."""

    def __init__(self, solver: Solver, job: Job, head_start: float, leaders_clock: Clock) -> None:
        super().__init__(daemon=True)
        self.solver, self.job, self.head_start = solver, replace(job, time_limit=None), head_start
        self.leaders_clock, self.clock = leaders_clock, Clock(None)
        self.is_due = threading.Event()
        self.found = 0
        self.outcome: Outcome | None = None

    def call_off(self) -> None:
        self.clock.stop()
        self.is_due.set()

    def go_on_alone(self, clock: Clock) -> None:
        self.is_due.set()
        while self.is_alive() and clock.left:
            self.join(POLL_SECONDS)

    def run(self) -> None:
        stopwatch = Clock(None)
        self.is_due.wait(self.head_start)
        if not self.clock.left:
            return
        waited = stopwatch.lap()
        # Whatever goes wrong there, the leader is still at work.
        troubles = suppress(OutOfTime, Failure, BadInput, OSError)
        with ChildProcess() as process, troubles, listening(self._hear):
            outcome = process.call(self.clock, self.solver.run, self.job)
            if outcome.complete:
                seconds = waited + (outcome.solve_seconds or 0)
                self.outcome = replace(outcome, solve_seconds=seconds)
                self.leaders_clock.stop()

    def _hear(self, progress: Progress) -> None:
        self.found = max(self.found, progress.found or 0)
