"""Puts boards to a program that prints whether they are solutions.

Each board is a run of its own, so it gets a sample of the boards that a function would get.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from ...models.clues import with_givens
from ...models.found import Found
from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ...solvers.job import Task
from ...solvers.outcome import Interpretation, Outcome, Status
from ...solvers.proofs.findings import TestBoards
from ..answers import words
from ..answers.opinions import Vocabulary, learn
from ..inputs.input_forms import forms_beside_the_grid
from ..inputs.options import Options
from ..text.errors import quoted
from .runner import Runner, with_transcript
from .survey import BRIEF

MOST = 16  # valid boards, and plainly invalid ones
FEW = 2  # boards of each kind, on which another form is tried
SAYS_THE_SAME = "it says the same of valid and of invalid boards"


@dataclass(frozen=True)
class Lesson:
    """Its runs on valid and on plainly invalid boards of one size."""

    valid: list[Cells]
    runs: dict[Cells, Outcome]
    vocabulary: Vocabulary | None


class CheckerProgram:
    def __init__(self, runner: Runner, options: Options, announce: Callable[[str], None]) -> None:
        self.runner, self.options, self.announce = runner, options, announce
        self.vocabulary: Vocabulary | None = None  # of the first size that shows one

    def answers(self, boards: Mapping[Puzzle, TestBoards]) -> dict[Puzzle, Outcome]:
        """The boards of each outcome are those that it accepts."""
        lessons = {puzzle: self._lesson(puzzle, boards[puzzle], MOST) for puzzle in boards}
        learnt = (lesson.vocabulary for lesson in lessons.values())
        self.vocabulary = next(filter(None, learnt), None)
        if self.vocabulary is None:
            first_run, *_ = next(iter(lessons.values())).runs.values()
            return dict.fromkeys(boards, self._without_an_opinion(first_run, boards))
        return {puzzle: self._answer(puzzle, boards[puzzle], lessons[puzzle]) for puzzle in boards}

    def _lesson(self, puzzle: Puzzle, boards: TestBoards, most: int) -> Lesson:
        self.announce(f"n = {puzzle.n}")
        valid = self._runs(puzzle, boards.valid[:most])
        invalid = self._runs(puzzle, boards.plainly_invalid[:most])
        return Lesson(list(valid), valid | invalid, learn([*valid.values()], [*invalid.values()]))

    def _run(self, puzzle: Puzzle, board: Cells) -> Outcome:
        text = self.options.form.text(with_givens(puzzle.without_clues(), enumerate(board)))
        job = replace(self.options.job(puzzle, Task.CHECK), input=text)
        return with_transcript(self.runner.run(job), input=text)

    def _runs(self, puzzle: Puzzle, boards: Iterable[Cells]) -> dict[Cells, Outcome]:
        """Up to the first that is stopped."""
        runs = {}
        for board in boards:
            runs[board] = self._run(puzzle, board)
            if runs[board].status.is_a_limit:
                break
        return runs

    def _answer(self, puzzle: Puzzle, boards: TestBoards, lesson: Lesson) -> Outcome:
        vocabulary, runs = self.vocabulary, lesson.runs
        assert vocabulary
        if lesson.vocabulary and lesson.vocabulary.no == vocabulary.no:
            vocabulary = lesson.vocabulary  # since its yes may be the line sum
        if vocabulary.may_be_inverted:
            said = f"it says {vocabulary.in_words}, and may mean them the other way round"
            return Outcome(Status.UNREADABLE, said)
        if lesson.valid and all(_refuses(runs[board], vocabulary) for board in lesson.valid):
            transcript = runs[lesson.valid[0]].transcript
            return Outcome(Status.DECLINED, transcript.raised or transcript.excerpt)
        self.announce(f"n = {puzzle.n}")
        accepted, seconds, unclear = list[Cells](), 0.0, None
        asked = list(dict.fromkeys([*lesson.valid, *boards.telling, *runs]))
        for count, board in enumerate(asked, 1):
            run = runs.get(board) or self._run(puzzle, board)
            accepts, seconds = vocabulary.accepts(run), seconds + run.seconds
            accepted += [board] if accepts else []
            if run.status.is_a_limit or _has_crashed(run):
                return replace(run, solve_seconds=seconds)
            if accepts is None:
                unclear = unclear or run
            elif accepts != (board in lesson.valid):
                read = Interpretation(rejected=None if accepts else board)
                outcome = _accepting(puzzle, accepted, count, seconds)
                return replace(outcome, transcript=run.transcript, interpretation=read)
        if unclear:
            last_line = unclear.transcript.excerpt.rpartition("\n")[2]
            said = f"it says {vocabulary.in_words}, but of one board {quoted(last_line)}"
            return Outcome(Status.UNREADABLE, said, solve_seconds=seconds)
        return _accepting(puzzle, accepted, len(asked), seconds)

    def _without_an_opinion(self, run: Outcome, boards: Mapping[Puzzle, TestBoards]) -> Outcome:
        """With another form in which it has one, unless the form is stated."""
        if run.status is Status.SETUP_FAILED or run.status.is_a_limit:
            return run
        for puzzle, its in () if self.options.input else boards.items():
            for form in forms_beside_the_grid(puzzle.type):
                options = replace(self.options, input=form, time_limit=BRIEF)
                other = CheckerProgram(self.runner, options, self.announce)
                found = other._lesson(puzzle, its, FEW).vocabulary
                if found and found.score == 1:
                    said = f"{SAYS_THE_SAME}, but not at n = {puzzle.n} under --input {form.name}"
                    read = Interpretation(to_settle=form.as_options(puzzle.n))
                    return Outcome(Status.UNREADABLE, said, interpretation=read)
        ending = "" if run.complete else f" ({run.reason})"
        return Outcome(Status.UNREADABLE, f"{SAYS_THE_SAME}{ending}; state its form with --input")


def _accepting(puzzle: Puzzle, boards: list[Cells], asked: int, seconds: float) -> Outcome:
    entries = [Found(puzzle.n, board) for board in boards]
    return Outcome(Status.COMPLETE, None, boards, asked, entries, solve_seconds=seconds)


def _has_crashed(run: Outcome) -> bool:
    """An error that is raised on purpose is a rejection."""
    return run.status is Status.CRASHED and not run.transcript.raised


def _refuses(run: Outcome, vocabulary: Vocabulary) -> bool:
    """The size, in other words than its no."""
    own = set(vocabulary.statements(run)) - vocabulary.sometimes
    has_such_words = any(words.REFUSAL.search(statement.lower()) for statement in own)
    return vocabulary.no not in own and (has_such_words or run.status is Status.DECLINED)
