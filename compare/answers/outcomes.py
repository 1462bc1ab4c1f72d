"""Turns what a run says into an outcome, for a given task."""

from dataclasses import replace
from typing import Any

from ...models.found import ExplainedLine, Found
from ...solvers.job import Task
from ...solvers.outcome import Interpretation, Outcome, Status
from ..text.cells import NO_VALUE, tokens_of
from ..text.errors import quoted
from .claims import Claim
from .tasks import solutions

EXIT_NOTE = "exits with a status other than 0 after its answer"


def outcome_of(claim: Claim, task: Task, explanation: list[ExplainedLine] | None) -> Outcome:
    """Its notes are clauses, which lack the program's name."""
    if claim.refusal:
        explained = Interpretation(explanation=explanation)
        return Outcome(Status.DECLINED, claim.refusal, interpretation=explained)
    entries = [shown.board for shown in claim.boards] or _boards_with_holes(claim)
    status, reason = _status(claim, task)
    has_a_total = task in (Task.ALL, Task.FUNDAMENTAL) and claim.total_is_certain
    is_of_all_classes = task is Task.FUNDAMENTAL and claim.total == solutions(claim)
    interpretation = Interpretation(
        says_none=claim.says_none,
        total=claim.total if has_a_total and not is_of_all_classes else None,
        reservation=claim.reservation and claim.reservation.reason,
        to_settle=_to_settle(claim),
        explanation=explanation,
    )
    return replace(
        claim.outcome,
        status=status,
        reason=reason,
        boards=[entry.cells for entry in entries if entry.cells and entry.n == claim.n],
        entries=entries,
        count=None if status is Status.CRASHED else _count(claim, task, status),
        notes=_notes(claim) if status is Status.COMPLETE else (),
        interpretation=interpretation,
    )


def _to_settle(claim: Claim) -> dict[str, Any]:
    if claim.outcome.status is Status.UNREADABLE:  # it has returned a model
        return {"task": "model"}
    return claim.reservation.options if claim.reservation else {"explain": True}


def _status(claim: Claim, task: Task) -> tuple[Status, str | None]:
    outcome = claim.outcome
    has_spoken = claim.has_answer or claim.says_none
    if outcome.status in (Status.UNREADABLE, Status.ABORTED) and not has_spoken:
        return outcome.status, outcome.reason
    if claim.problem and not claim.boards:
        return Status.UNREADABLE, claim.problem
    if outcome.status.is_a_limit and not (task is Task.ONE and claim.boards):
        return outcome.status, outcome.reason
    if outcome.status is Status.CRASHED and not (outcome.transcript.raised and claim.says_none):
        return Status.CRASHED, outcome.reason
    if claim.transcript.is_endless and not has_spoken:
        cause = "in an endless loop or for want of other input than n"
        return Status.OTHER_LIMIT, f"{outcome.reason}, {cause}"
    if outcome.status is Status.WANTED_INPUT and not has_spoken:
        return Status.UNREADABLE, f"it wants other input than n ({outcome.reason})"
    if outcome.status is Status.SETUP_FAILED and not has_spoken:
        return Status.UNREADABLE, f"it cannot run here ({outcome.reason})"
    if problem := _problem(claim, task):
        return Status.UNREADABLE, problem
    return Status.COMPLETE, None


def _problem(claim: Claim, task: Task) -> str | None:
    """What keeps the answer to this task from being known."""
    if claim.doubts:
        more = f", and {len(claim.doubts) - 1:,} more" if len(claim.doubts) > 1 else ""
        return claim.doubts[0].problem + more
    if claim.problem and task is not Task.ONE:
        return claim.problem
    if task is Task.COUNT and claim.total is None and len(claim.boards) == 1 and claim.n > 1:
        return "it gives a board and no count; for boards use --task one or --task all"
    if task is not Task.COUNT and claim.total and not claim.boards:
        return "it gives a count and no board; for that use --task count"
    # Where one output has several sizes, a stray number may belong to the next.
    is_alone = claim.n > 1 and not claim.passage.is_a_section
    if claim.boards and is_alone and not claim.total_is_certain and task is not Task.COUNT:
        if claim.total not in (len(claim.boards), solutions(claim)):
            return f"it shows {claim.total}, which would be wrong if it is meant as the total"
    known = (None, claim.total, len(claim.boards), solutions(claim, fundamental=True))
    if claim.classes not in known and known[-1] is not None:
        return f"it shows {claim.classes}, which is neither its total nor the number of classes"
    return None


def _count(claim: Claim, task: Task, status: Status) -> int | None:
    if task is not Task.COUNT:
        return len(claim.boards)
    if status is not Status.COMPLETE:
        return None
    return len(claim.boards) if claim.total is None else claim.total


def _boards_with_holes(claim: Claim) -> list[Found]:
    """Rows of the right length with None in them are an answer that was left unfinished."""
    lines = claim.account.lines
    for doubt in claim.doubts:
        for at in range(doubt.at, doubt.end):
            tokens = tokens_of(lines.texts[at])
            holes = [token for token in tokens if token in NO_VALUE]
            if (
                holes
                and len(tokens) == claim.passage.puzzle.layout.columns
                and any(map(str.isdigit, tokens))
            ):
                fault = f"{lines.place(at)} has {holes[0]} for a number: {quoted(lines.texts[at])}"
                return [Found(claim.n, None, faults=(fault,), rule="values")]
    return []


def _notes(claim: Claim) -> list[str]:
    outcome = claim.outcome
    if outcome.status is Status.EXITED and claim.has_answer:
        return [EXIT_NOTE]
    if outcome.status.is_a_limit:
        return [f"was {outcome.reason}, after it had given a board"]
    if outcome.status in (Status.WANTED_INPUT, Status.SETUP_FAILED):
        return [f"does not end by itself after its answer ({outcome.reason})"]
    return []
