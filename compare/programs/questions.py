"""The tasks in which a Python function is not asked for solutions: `model` and `check`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...models.found import Found
from ...models.puzzle import Puzzle
from ...solvers.job import Task
from ...solvers.outcome import Outcome, Status, Transcript
from ...solvers.proofs.findings import TestBoards
from ..answers.interpreting import Answer, Findings
from ..answers.outcomes import plain_outcome
from ..experiment.runs import TIME_LIMIT
from .board_forms import FORMS
from .errors import TargetError
from .functions import PythonFunction
from .outputs import Ending, Output
from .plans import Wishes
from .programs import Program
from .runner import Request


def take_model_of(program: Program, puzzle: Puzzle, wishes: Wishes) -> Findings:
    runner = program.ways[0]
    output = runner.run(_request(puzzle, wishes))
    if output.ending is Ending.UNEQUIPPED:
        raise TargetError(f"{program.name} cannot run here: {output.reason}")
    outcome = plain_outcome(output)
    if outcome.complete and outcome.model is None:
        outcome = replace(outcome, status=Status.UNREADABLE)
    notes = [*program.notes, *runner.notes, *on_an_objective(program.name, outcome)]
    return Findings(Task.MODEL, [Answer(puzzle, outcome)], notes)


def on_an_objective(name: str, built: Outcome) -> list[str]:
    """A note, if the model has one."""
    if not (built.model and built.model.had_an_objective):
        return []
    return [
        f"the objective of {name} is ignored, so every solution of its constraints counts; "
        "if only the best ones are meant, state their value as a constraint"
    ]


def put_boards_to(
    program: Program, boards: Mapping[Puzzle, TestBoards], wishes: Wishes
) -> Findings:
    """One form of board serves for all the sizes. It is found at the first that can show it."""
    function = program.ways[0]
    assert isinstance(function, PythonFunction)
    usual = next(iter(FORMS[next(iter(boards)).type.layout]))
    telling = [puzzle for puzzle in boards if puzzle.n > 1 and boards[puzzle].valid]
    tries = (_form_taken(function, _request(each, wishes), boards[each]) for each in telling)
    form = next(filter(None, tries), usual)
    outcomes = {each: _ask(function, _request(each, wishes), boards[each], form) for each in boards}
    if telling and all(outcomes[puzzle].status is Status.CRASHED for puzzle in telling):
        reason = f"it raises an error on valid boards in every form that we know, such as {usual}"
        doubted = Transcript(reservation=reason)
        outcomes = {each: replace(outcomes[each], transcript=doubted) for each in outcomes}
    unread = [outcome for outcome in outcomes.values() if outcome.status is Status.UNREADABLE]
    if unread:  # then its 0 and 1 elsewhere may not be False and True either
        outcomes = dict.fromkeys(outcomes, unread[0])
    notes = [*program.notes, *function.notes, f"{program.name} is given each board as {form}"]
    return Findings(Task.CHECK, [Answer(*item) for item in outcomes.items()], notes)


def _request(puzzle: Puzzle, wishes: Wishes) -> Request:
    return Request(puzzle, wishes.goal, wishes.seconds or TIME_LIMIT, wishes.seed)


def _form_taken(function: PythonFunction, request: Request, boards: TestBoards) -> str | None:
    """The usual one if it accepts some valid board, or else one in which it accepts them all."""
    usual, *others = FORMS[request.puzzle.type.layout]

    def accepted(form: str) -> list[bool | None]:
        return list(map(_truth, function.ask_about(request, boards.valid, form).returned or [None]))

    if any(accepted(usual)):
        return usual
    return next((form for form in others if all(accepted(form))), None)


def _ask(function: PythonFunction, request: Request, boards: TestBoards, form: str) -> Outcome:
    """Its boards are those that the function accepts, and its count is how many it was given."""
    asked = [*boards.valid, *boards.near_misses]
    output = function.ask_about(request, asked, form)
    outcome, answers = plain_outcome(output), output.returned
    if not outcome.complete or outcome.transcript is None:
        return outcome
    if failure := _failure(answers, len(boards.valid)):
        return replace(plain_outcome(failure), solve_seconds=output.seconds)
    truths = list(map(_truth, answers))
    if None in truths or (boards.valid and all(answer is None for answer in answers)):
        strange = answers[truths.index(None)] if None in truths else None
        said = f"it returns {strange!r:.60}, which is neither True nor False"
        return replace(outcome, status=Status.UNREADABLE, reason=said)
    accepted = [board for board, truth in zip(asked, truths) if truth]
    entries = [Found(request.puzzle.n, board) for board in accepted]
    transcript = replace(outcome.transcript, entries=entries, text="")
    return replace(outcome, boards=accepted, count=len(asked), transcript=transcript)


def _is_error(answer: Any) -> bool:
    return isinstance(answer, Output)


def _failure(answers: Sequence[Any], valid: int) -> Output | None:
    """An error on a valid board, or one that was not raised on purpose. Others are a rejection."""
    for index, answer in enumerate(answers):
        if _is_error(answer):
            is_on_purpose = answer.raised or answer.ending is Ending.REFUSED
            if index < valid or not is_on_purpose:
                return answer
    return None


def _truth(answer: Any) -> bool | None:
    """True for True, 1 and (True, "why"). A function that falls off its end rejects."""
    if isinstance(answer, tuple) and answer:
        answer = answer[0]
    if answer is None or _is_error(answer):
        return False
    return bool(answer) if isinstance(answer, int) and answer in (0, 1) else None
