"""Runs a job on the solver that the user names, or on those that suit it.

Two solvers race where it cannot be foreseen which suits the job. The leader works in this process.
If it has not finished after a head start, the challenger begins in a process of its own. The first
complete answer counts, and the other search is stopped. If the leader crashes, the challenger has
the rest of the time.
"""

import math
import threading
from contextlib import suppress
from dataclasses import dataclass, replace

from ..models.errors import BadInput
from .clock import POLL_SECONDS, Clock, OutOfTime, run_within
from .engine import SEARCHING
from .errors import Failure
from .job import Job
from .outcome import Outcome, Status
from .parallel.journal import recorded_split
from .process import ChildProcess, start_early
from .progress import Progress, listener, listening
from .registry import REFERENCE, cannot, challenger_for, choose, heir_to, note_on_edits
from .solver import Solver

# Seconds. The first is short, since the challenger must then load its kernel as well.
REFERENCES_HEAD_START, KERNELS_HEAD_START = 0.2, 1.5
CELLS_BUILT_IN_A_SECOND = 2000  # a large model takes longer even where it is easy
# CP-SAT overtakes a kernel's count only where solutions are rare and a proof is what takes time.
DECISIVE_LEAD = 1000


def run_job(job: Job, name: str | None) -> tuple[Solver, Outcome]:
    """Who answered, and the answer. Raises why the job cannot be done."""
    if name is None:
        if _reference_is_likely(job):
            start_early(SEARCHING)
        stopwatch = Clock(None)
        try:  # to choose may take building the model
            solver = run_within(job.time_limit, lambda: choose(job, None))
        except OutOfTime:
            return REFERENCE, Outcome(Status.TIME_LIMIT, count=0, build_seconds=stopwatch.lap())
        solver, outcome = _with_heirs(job, solver)
    else:
        solver = choose(job, name)
        outcome = solver.run(job)
    if outcome.status is Status.DECLINED:
        raise cannot(solver, job.puzzle, outcome.why_incomplete)
    if solver.restates_the_rules:
        outcome = replace(outcome, notes=[*outcome.notes, *note_on_edits(job.puzzle)])
    if solver.replaces_the_reference and outcome.complete:
        rest = job.after(outcome.seconds)
        with suppress(OutOfTime, Failure):
            notes = run_within(rest.time_limit, lambda: REFERENCE.notes_on_symmetry(rest))
            outcome = replace(outcome, notes=[*outcome.notes, *notes])
    return solver, outcome


def _reference_is_likely(job: Job) -> bool:
    """A guess for a user's rules, made before their model is built. The choice needs the model."""
    if all(rule.builtin for rule in job.puzzle.rules):
        return False
    kernel = challenger_for(job) if job.task.counts else None
    return kernel is None or job.puzzle.n < kernel.sizes_for(job.puzzle).pays_from


def _with_heirs(job: Job, chosen: Solver) -> tuple[Solver, Outcome]:
    """A solver may decline on a closer look. Its heir gets the rest of the time, and then CP-SAT.

    A journal that has begun stays with its solver.
    """
    heir = None if chosen is REFERENCE or recorded_split(job.journal) else heir_to(chosen, job)
    solver, outcome = _with_help(replace(job, has_an_heir=True) if heir else job, chosen)
    spent = 0.0
    if outcome.status is Status.DECLINED and heir:
        spent += outcome.seconds
        solver, outcome = _with_help(job.after(spent), heir)
    if outcome.status is Status.DECLINED and solver is not REFERENCE:
        spent += outcome.seconds
        solver, outcome = run_job(job.after(spent), REFERENCE.name)
    return solver, replace(outcome, build_seconds=spent + (outcome.build_seconds or 0))


def _with_help(job: Job, chosen: Solver) -> tuple[Solver, Outcome]:
    challenger = None if job.must_be_split else challenger_for(job)
    if challenger and (challenger is chosen or chosen.takes_over(job)):
        return race(job, chosen, REFERENCE, Terms(KERNELS_HEAD_START, 1, DECISIVE_LEAD))
    if challenger and chosen is REFERENCE:
        head_start = REFERENCES_HEAD_START + job.puzzle.size / CELLS_BUILT_IN_A_SECOND
        return race(job, chosen, challenger, Terms(head_start, job.workers))
    chosen.load()
    return chosen, _timed_run(chosen, job, Clock(job.time_limit))


def _timed_run(solver: Solver, job: Job, clock: Clock) -> Outcome:
    """If it declines, the outcome still says how long that took."""
    outcome = solver.run(job, clock)
    if outcome.status is Status.DECLINED:
        return replace(outcome, build_seconds=clock.lap())
    return outcome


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
            outcome = _timed_run(leader, job, clock)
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
