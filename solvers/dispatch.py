"""Runs a job on the solver that the user names, or on those that suit it."""

from contextlib import suppress
from dataclasses import replace

from .clock import Clock, OutOfTime
from .engine.starting import get_ready
from .errors import Failure
from .job import Job
from .outcome import Outcome, Status
from .racing import Terms, race
from .registry import REFERENCE, cannot, challenger_for, choose, note_on_edits
from .solver import Solver
from .watchdog import Watchdog

# Seconds. The first is short, since the challenger must then load its kernel as well.
REFERENCES_HEAD_START, KERNELS_HEAD_START = 0.2, 1.5
CELLS_BUILT_IN_A_SECOND = 2000  # a large model takes longer even where it is easy
# CP-SAT overtakes a kernel's count only where solutions are rare and a proof is what takes time.
DECISIVE_LEAD = 1000


def run_job(job: Job, name: str | None) -> tuple[Solver, Outcome]:
    """Who answered, and the answer. Raises why the job cannot be done."""
    if name is None:
        if not all(rule.builtin for rule in job.puzzle.rules):
            get_ready()
        clock = Clock(job.time_limit)
        try:  # to choose may take building the model
            solver = Watchdog(clock).run(lambda: choose(job, None))
        except OutOfTime:
            return REFERENCE, Outcome(Status.TIME_LIMIT, count=0, build_seconds=clock.lap())
        solver, outcome = _with_help(job, solver)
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
            notes = Watchdog(Clock(rest.time_limit)).run(lambda: REFERENCE.notes_on_symmetry(rest))
            outcome = replace(outcome, notes=[*outcome.notes, *notes])
    return solver, outcome


def _with_help(job: Job, chosen: Solver) -> tuple[Solver, Outcome]:
    challenger = None if job.must_be_split else challenger_for(job)
    if challenger is chosen:
        solver, outcome = race(job, chosen, REFERENCE, Terms(KERNELS_HEAD_START, 1, DECISIVE_LEAD))
    elif challenger and chosen is REFERENCE:
        head_start = REFERENCES_HEAD_START + job.puzzle.size / CELLS_BUILT_IN_A_SECOND
        solver, outcome = race(job, chosen, challenger, Terms(head_start, job.workers))
    else:
        solver, outcome = chosen, chosen.run(job)
    if outcome.status is Status.DECLINED and solver is not REFERENCE:  # on a closer look
        return REFERENCE, run_job(job, REFERENCE.name)[1]
    return solver, outcome
