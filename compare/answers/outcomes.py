"""Turns what a run says into an outcome, for a given goal."""

from dataclasses import replace

from ...models.found import Found
from ...solvers.job import Task
from ...solvers.outcome import Outcome, Status, Transcript
from ..programs.outputs import Ending, Output
from ..text.cells import NO_VALUE
from ..text.errors import quoted
from ..text.numbers import tokens_of
from .claims import Claim
from .prompts import ENDLESS
from .tasks import solutions

SHOWN_CHARACTERS = 500  # of the start and of the end of a long output
SHOWN_ITEMS = 8  # a longer list that is returned is not shown
EXIT_NOTE = "exits with a status other than 0 after its answer"


def outcome_of(claim: Claim, goal: Task) -> Outcome:
    if claim.refusal:
        return Outcome(Status.DECLINED, claim.refusal)
    entries = [shown.board for shown in claim.boards] or _boards_with_holes(claim)
    status, reason = _status(claim, goal)
    has_a_total = goal in (Task.ALL, Task.FUNDAMENTAL) and claim.total_is_certain
    is_of_all_classes = goal is Task.FUNDAMENTAL and claim.total == solutions(claim)
    transcript = replace(
        transcript_of(claim.output),
        entries=entries,
        says_none=claim.says_none,
        total=claim.total if has_a_total and not is_of_all_classes else None,
        reservation=claim.reservation and claim.reservation.reason,
    )
    return Outcome(
        status,
        reason,
        boards=[entry.cells for entry in entries if entry.cells and entry.n == claim.n],
        count=None if status is Status.CRASHED else _count(claim, goal, status),
        build_seconds=claim.output.build_seconds,
        solve_seconds=claim.output.seconds,
        notes=_notes(claim) if status is Status.COMPLETE else (),
        transcript=transcript,
    )


def plain_outcome(output: Output) -> Outcome:
    """For a function whose answer is not read from text. Only its ending is settled here."""
    if output.ending is Ending.REFUSED:
        return Outcome(Status.DECLINED, output.raised)
    statuses = {Ending.FINISHED: Status.COMPLETE, Ending.STOPPED: Status.STOPPED}
    statuses |= dict.fromkeys((Ending.CRASHED, Ending.EXITED), Status.CRASHED)
    return Outcome(
        statuses.get(output.ending, Status.UNREADABLE),
        output.reason or None,
        build_seconds=output.build_seconds,
        solve_seconds=output.seconds,
        transcript=transcript_of(replace(output, returned=None)),
        model=output.model,
    )


def transcript_of(output: Output) -> Transcript:
    streams = [_shortened(text).rstrip() for text in (output.printed, output.errors)]
    value = output.returned
    is_long = isinstance(value, list) and len(value) > SHOWN_ITEMS
    if value is not None and not is_long:
        streams.append(f"returned {value!r:.300}")
    text = "\n".join(filter(str.strip, streams))
    return Transcript(text=text, one_list=output.one_list, sizes_run=output.sizes_run)


def _shortened(text: str) -> str:
    cut = f"{text[:SHOWN_CHARACTERS]}\n[...]\n{text[-SHOWN_CHARACTERS:]}"
    return min(text, cut, key=len)


def _status(claim: Claim, goal: Task) -> tuple[Status, str | None]:
    output = claim.output
    has_spoken = claim.has_answer or claim.says_none
    if output.ending is Ending.GAVE_A_MODEL and not has_spoken:
        return Status.UNREADABLE, output.reason
    if claim.problem and not claim.boards:
        return Status.UNREADABLE, claim.problem
    if output.ending is Ending.STOPPED and not (goal is Task.ONE and claim.boards):
        return Status.STOPPED, output.reason
    if output.ending is Ending.CRASHED and not (output.raised and claim.says_none):
        return Status.CRASHED, output.reason
    if output.reason == ENDLESS and not has_spoken:
        return Status.STOPPED, f"{ENDLESS}, in an endless loop or for want of other input than n"
    if output.ending is Ending.WANTED_INPUT and not has_spoken:
        return Status.UNREADABLE, f"it wants other input than n ({output.reason})"
    if output.ending is Ending.UNEQUIPPED and not has_spoken:
        return Status.UNREADABLE, f"it cannot run here ({output.reason})"
    if problem := _problem(claim, goal):
        return Status.UNREADABLE, problem
    return Status.COMPLETE, None


def _problem(claim: Claim, goal: Task) -> str | None:
    """What keeps the answer to this goal from being known."""
    if claim.doubts:
        more = f", and {len(claim.doubts) - 1:,} more" if len(claim.doubts) > 1 else ""
        return claim.doubts[0].problem + more
    if claim.problem and goal is not Task.ONE:
        return claim.problem
    if goal is Task.COUNT and claim.total is None and len(claim.boards) == 1 and claim.n > 1:
        return "it gives a board and no count; for boards use --task one or --task all"
    if goal is not Task.COUNT and claim.total and not claim.boards:
        return "it gives a count and no board; for that use --task count"
    # Where one output has several sizes, a stray number may belong to the next.
    is_alone = claim.n > 1 and not claim.run.is_a_section
    if claim.boards and is_alone and not claim.total_is_certain and goal is not Task.COUNT:
        if claim.total not in (len(claim.boards), solutions(claim)):
            return f"it shows {claim.total}, which would be wrong if it is meant as the total"
    known = (None, claim.total, len(claim.boards), solutions(claim, fundamental=True))
    if claim.classes not in known and known[-1] is not None:
        return f"it shows {claim.classes}, which is neither its total nor the number of classes"
    return None


def _count(claim: Claim, goal: Task, status: Status) -> int | None:
    if goal is not Task.COUNT:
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
                and len(tokens) == claim.run.puzzle.layout.columns
                and any(map(str.isdigit, tokens))
            ):
                fault = f"{lines.place(at)} has {holes[0]} for a number: {quoted(lines.texts[at])}"
                return [Found(claim.n, None, faults=(fault,), rule="values")]
    return []


def _notes(claim: Claim) -> list[str]:
    output = claim.output
    if output.ending is Ending.EXITED and claim.has_answer:
        return [EXIT_NOTE]
    if output.ending is Ending.STOPPED:
        return [f"was {output.reason}, after it had given a board"]
    if output.ending in (Ending.WANTED_INPUT, Ending.UNEQUIPPED):
        return [f"does not end by itself after its answer ({output.reason})"]
    return []
