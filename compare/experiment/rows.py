"""Makes the row of a judged run. A row never changes afterwards."""

from dataclasses import replace

from ...solvers.job import Task
from ...solvers.outcome import Outcome, Status
from .evidence import Evidence
from .judge import Judgement
from .results import Row


def make_row(
    evidence: Evidence, task: str, judgement: Judgement, command: str, yardstick: Outcome | None
) -> Row:
    """`command` repeats the run, and `yardstick` is the run that its speed is measured against."""
    outcome, example = evidence.run.outcome, judgement.counterexample
    if example:
        transcript = outcome.transcript
        output = transcript.text if transcript and not transcript.entries else None
        example = replace(example, command=command, output=output or None)
    declined = outcome.status is Status.DECLINED
    ran_to_its_end = outcome.status in (Status.COMPLETE, Status.UNREADABLE)
    is_a_program = outcome.transcript is not None and evidence.run.goal is not Task.MODEL
    compiled = is_a_program and outcome.formulation is None and bool(outcome.build_seconds)
    speed, seconds = None, outcome.solve_seconds if compiled else outcome.seconds
    if yardstick and yardstick.complete and ran_to_its_end and seconds:
        speed = yardstick.seconds / seconds
    return Row(
        puzzle=evidence.puzzle.kind,
        n=evidence.puzzle.n,
        task=task,
        solver=evidence.run.solver,
        verdict=judgement.verdict,
        reference=judgement.reference,
        published=judgement.published,
        count=outcome.count if evidence.boards_listed is None else evidence.boards_listed,
        classes=None if evidence.boards_listed is None else outcome.count,
        complete=None if declined else outcome.complete,
        method=judgement.method,
        build_seconds=outcome.build_seconds,
        solve_seconds=outcome.solve_seconds,
        spread_seconds=outcome.spread,
        speed=speed,
        stopped=not (declined or ran_to_its_end),
        stopped_by=outcome.stopped_by,
        compiled=compiled,
        note=judgement.note,
        counterexample=example,
        published_count=evidence.published.number if evidence.published else None,
        model=outcome.formulation,
        narrowed=outcome.narrowed,
        derived=outcome.derived,
        stats=None if outcome.stats is None else dict(outcome.stats),
    )
