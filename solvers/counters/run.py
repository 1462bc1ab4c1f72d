"""Runs the fast counters on a job."""

from ..interrupts import interruptibly
from ..jobs import Clock, Job, Outcome
from ..parallel.parts import run_parts


def run(name: str, job: Job) -> Outcome:
    if job.puzzle.kind == "queens":
        from .queens import plan
    else:
        from .magic import plan
    clock = Clock(None)
    planned = plan(job.puzzle, job.goal.classes)
    build_seconds = clock.lap()
    # Compile the kernel or load it, off the clock.
    interruptibly(lambda: planned.work(planned.idle, clock), clock.stop)
    clock = Clock(job.time_limit)
    outcome = run_parts(planned, job, clock)
    outcome.build_seconds, outcome.solve_seconds = build_seconds, clock.lap()
    return outcome
