"""Puts boards to a Python function that says whether they are solutions.

It gets valid boards and near misses first. If it is right on those, and the boards of that size
are few enough, it then gets them all. A function is recognised as such a checker by what it does:
it gives no answer to any size, but says True of some boards and False of others.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress, cycle, islice
from typing import Any

from ...models.found import Found
from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ...solvers.clock import OutOfTime
from ...solvers.job import Job, Task
from ...solvers.outcome import Interpretation, Outcome, Status, Transcript
from ...solvers.proofs.findings import TestBoards
from ..answers.reader import by_its_ending
from ..inputs.options import Options
from .board_forms import FORMS
from .code import Code
from .functions import PythonFunction
from .runner import with_transcript


def is_a_checker(
    code: Code,
    outcomes: Iterable[Outcome],
    puzzles: Sequence[Puzzle],
    test_boards: Callable[[Puzzle], TestBoards],
    options: Options,
) -> bool:
    """`outcomes` are those of its calls with a size. Raises TargetError if it cannot be loaded."""
    function = code.ways[0]
    if not isinstance(function, PythonFunction):
        return False
    if any(each.entries or each.count or each.status.is_a_limit for each in outcomes):
        return False
    if function.is_picked and code.source and all(f.is_called for f in code.source.functions):
        return False  # it is a helper of what the file sets out to do

    def said(puzzle: Puzzle, boards: Sequence[Cells], form: str) -> set[bool | None]:
        outcome = function.ask_about(options.job(puzzle, Task.CHECK), boards, form)
        if not outcome.complete:
            raise OutOfTime
        return {_truth(each) for each in outcome.transcript.returned if not _is_a_crash(each)}

    def tells_boards_apart(puzzle: Puzzle, form: str) -> bool:
        # This board needs no search, and a solver that merely crashes gets no further.
        in_order = tuple(islice(cycle(puzzle.values), puzzle.size))
        if not said(puzzle, [in_order], form) & {True, False}:
            return False
        boards = test_boards(puzzle)
        return said(puzzle, [*boards.valid, *boards.near_misses], form) == {True, False}

    with suppress(OutOfTime):
        return any(tells_boards_apart(p, form) for p in puzzles for form in FORMS[p.type.layout])
    return False


def sizes_for_a_checker(puzzles: list[Puzzle], options: Options) -> list[Puzzle]:
    """Of those for a solver. By default they lack the trivial sizes, as under --task check."""
    usual = [each for each in puzzles if each.n in each.type.sizes.variants]
    return usual if usual and options.sizes is None else puzzles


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
    asked, valid = [*boards.valid, *boards.near_misses], set(boards.valid)
    outcome = _accepted(function, job, asked, valid, form)
    rejected = next((board for board in boards.valid if board not in outcome.boards), None)
    read = Interpretation(rejected=rejected, is_exhaustive=bool(boards.every))
    if boards.every and outcome.complete and set(outcome.boards) == valid:
        further = _accepted(function, job, boards.every, valid, form)
        if not further.complete:
            return further
        # One invalid board is enough, and a wrong function may accept very many.
        invalid = islice((board for board in further.boards if board not in valid), 1)
        count = boards.every.count + sum(board not in boards.every for board in asked)
        seconds = outcome.seconds + further.seconds
        outcome = replace(
            outcome, boards=[*outcome.boards, *invalid], count=count, solve_seconds=seconds
        )
    entries = [Found(job.puzzle.n, board) for board in outcome.boards]
    return replace(outcome, entries=entries, interpretation=read)


def _accepted(
    function: PythonFunction, job: Job, asked: Iterable[Cells], valid: set[Cells], form: str
) -> Outcome:
    outcome = function.ask_about(job, asked, form)
    answers = outcome.transcript.returned
    outcome = by_its_ending(with_transcript(outcome, returned=None))
    if not outcome.complete:
        return outcome
    for board, answer in zip(asked, answers):
        if isinstance(answer, Outcome) and (board in valid or _is_a_crash(answer)):
            return replace(by_its_ending(answer), solve_seconds=outcome.solve_seconds)
    truths = list(map(_truth, answers))
    if None in truths or (valid and all(answer is None for answer in answers)):
        strange = answers[truths.index(None)] if None in truths else None
        said = f"it returns {strange!r:.60}, which is neither True nor False"
        return replace(outcome, status=Status.UNREADABLE, reason=said)
    transcript = Transcript(sizes_run=outcome.transcript.sizes_run)
    accepted = list(compress(asked, truths))
    return replace(outcome, boards=accepted, count=len(answers), transcript=transcript)


def _is_a_crash(answer: Any) -> bool:
    """An error that is raised on purpose is a rejection."""
    return isinstance(answer, Outcome) and not answer.transcript.raised


def _truth(answer: Any) -> bool | None:
    """True for True, 1 and (True, "why"). A function that falls off its end rejects."""
    if isinstance(answer, tuple) and answer:
        answer = answer[0]
    if answer is None or isinstance(answer, Outcome):
        return False
    return bool(answer) if isinstance(answer, int) and answer in (0, 1) else None
