"""Puts boards to a Python function that says whether they are solutions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...models.found import Found
from ...models.puzzle import Puzzle
from ...solvers.job import Job, Task
from ...solvers.outcome import Interpretation, Outcome, Status, Transcript
from ...solvers.proofs.findings import TestBoards
from ..answers.reader import by_its_ending
from ..inputs.options import Options
from .board_forms import FORMS
from .functions import PythonFunction
from .runner import with_transcript


def put_boards_to(
    function: PythonFunction, boards: Mapping[Puzzle, TestBoards], options: Options
) -> tuple[str, dict[Puzzle, Outcome]]:
    """The form in which it takes a board, and its answers.

    One form serves for all the sizes. It is found at the first that can show it.
    """
    usual = next(iter(FORMS[next(iter(boards)).type.layout]))
    jobs = {puzzle: options.job(puzzle, Task.CHECK) for puzzle in boards}
    telling = [puzzle for puzzle in boards if puzzle.n > 1 and boards[puzzle].valid]
    tries = (_form_taken(function, jobs[puzzle], boards[puzzle]) for puzzle in telling)
    form = next(filter(None, tries), usual)
    outcomes = {puzzle: _ask(function, jobs[puzzle], boards[puzzle], form) for puzzle in boards}
    if telling and all(outcomes[puzzle].status is Status.CRASHED for puzzle in telling):
        reason = f"it raises an error on valid boards in every form that we know, such as {usual}"
        doubted = Interpretation(reservation=reason)
        outcomes = {each: replace(outcomes[each], interpretation=doubted) for each in outcomes}
    unread = [outcome for outcome in outcomes.values() if outcome.status is Status.UNREADABLE]
    if unread:  # then its 0 and 1 elsewhere may not be False and True either
        outcomes = dict.fromkeys(outcomes, unread[0])
    return form, outcomes


def _form_taken(function: PythonFunction, job: Job, boards: TestBoards) -> str | None:
    """The usual one if it accepts some valid board, or else one in which it accepts them all."""
    usual, *others = FORMS[job.puzzle.type.layout]

    def accepted(form: str) -> list[bool | None]:
        answers = function.ask_about(job, boards.valid, form).transcript.returned
        return list(map(_truth, answers or [None]))

    if any(accepted(usual)):
        return usual
    return next((form for form in others if all(accepted(form))), None)


def _ask(function: PythonFunction, job: Job, boards: TestBoards, form: str) -> Outcome:
    """Its boards are those that the function accepts, and its count is how many it was given."""
    asked = [*boards.valid, *boards.near_misses]
    outcome = function.ask_about(job, asked, form)
    answers = outcome.transcript.returned
    outcome = by_its_ending(with_transcript(outcome, returned=None))
    if not outcome.complete:
        return outcome
    if failure := _failure(answers, len(boards.valid)):
        return replace(by_its_ending(failure), solve_seconds=outcome.solve_seconds)
    truths = list(map(_truth, answers))
    if None in truths or (boards.valid and all(answer is None for answer in answers)):
        strange = answers[truths.index(None)] if None in truths else None
        said = f"it returns {strange!r:.60}, which is neither True nor False"
        return replace(outcome, status=Status.UNREADABLE, reason=said)
    accepted = [board for board, truth in zip(asked, truths) if truth]
    return replace(
        outcome,
        boards=accepted,
        entries=[Found(job.puzzle.n, board) for board in accepted],
        count=len(asked),
        transcript=Transcript(sizes_run=outcome.transcript.sizes_run),
    )


def _failure(answers: Sequence[Any], valid: int) -> Outcome | None:
    """An error on a valid board, or one that was not raised on purpose. Others are a rejection."""
    for index, answer in enumerate(answers):
        if isinstance(answer, Outcome) and (index < valid or not answer.transcript.raised):
            return answer
    return None


def _truth(answer: Any) -> bool | None:
    """True for True, 1 and (True, "why"). A function that falls off its end rejects."""
    if isinstance(answer, tuple) and answer:
        answer = answer[0]
    if answer is None or isinstance(answer, Outcome):
        return False
    return bool(answer) if isinstance(answer, int) and answer in (0, 1) else None
