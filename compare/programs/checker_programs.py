"""Puts boards to a program that prints whether they are solutions.

Each board is a run of its own, so it gets a sample of the boards that a function would get.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ...models.clues import with_givens
from ...models.found import Found
from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ...solvers.job import Task
from ...solvers.outcome import Interpretation, Outcome, Status
from ...solvers.proofs.findings import TestBoards
from ..answers import words
from ..answers.opinions import Vocabulary, learn
from ..answers.shapes import placed
from ..inputs.input_forms import forms_beside_the_grid
from ..inputs.options import Options
from ..text.errors import quoted
from .runner import Runner, with_transcript
from .survey import BRIEF

MOST = 16  # valid boards, and plainly invalid ones
FEW = 2  # boards of each kind, on which another form is tried
SAYS_THE_SAME = "nothing that it prints tells valid from invalid boards"


@dataclass(frozen=True)
class Lesson:
    """Its runs on valid and on plainly invalid boards of one size."""

    valid: list[Found]
    runs: dict[Found, Outcome]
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

    def _run(self, puzzle: Puzzle, board: Found) -> Outcome:
        pieces = enumerate(board.cells) if board.cells else board.queens
        text = self.options.form.text(with_givens(puzzle.without_clues(), pieces))
        job = replace(self.options.job(puzzle, Task.CHECK), input=text)
        return with_transcript(self.runner.run(job), input=text)

    def _runs(self, puzzle: Puzzle, boards: Iterable[Cells]) -> dict[Found, Outcome]:
        """Up to the first that is stopped."""
        runs = {}
        for board in (Found(puzzle.n, cells) for cells in boards):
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
        accepted, seconds, unclear = list[Found](), 0.0, None
        near_misses = [Found(puzzle.n, cells) for cells in boards.telling]
        if boards.valid and not (puzzle.layout.shows_values or self.options.form.is_own):
            near_misses += _not_one_in_each_file(boards.valid)
        asked = list(dict.fromkeys([*lesson.valid, *near_misses, *runs]))
        for count, board in enumerate(asked, 1):
            run = runs.get(board) or self._run(puzzle, board)
            accepts, seconds = vocabulary.accepts(run), seconds + run.seconds
            accepted += [board] if accepts else []
            if run.status.is_a_limit or _has_crashed(run):
                return replace(run, solve_seconds=seconds)
            if accepts is None:
                unclear = unclear or run
            elif accepts != (board in lesson.valid):
                read = Interpretation(rejected=None if accepts else board.cells)
                outcome = _accepting(accepted, count, seconds)
                return replace(outcome, transcript=run.transcript, interpretation=read)
        if unclear:
            last_line = unclear.transcript.excerpt.rpartition("\n")[2]
            said = f"it says {vocabulary.in_words}, but of one board {quoted(last_line)}"
            return replace(unclear, status=Status.UNREADABLE, reason=said, solve_seconds=seconds)
        return _accepting(accepted, len(asked), seconds)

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
                    said = f"{SAYS_THE_SAME}, except at n = {puzzle.n} under --input {form.name}"
                    read = Interpretation(to_settle=form.as_options(puzzle.n))
                    return Outcome(Status.UNREADABLE, said, interpretation=read)
        ending = "" if run.complete else f" ({run.reason})"
        said = f"{SAYS_THE_SAME}{ending}, in the form of --input {self.options.form.name}"
        return Outcome(Status.UNREADABLE, said, transcript=run.transcript)


def _not_one_in_each_file(valid: Sequence[Cells]) -> list[Found]:
    """A queen is missing, or has moved along her rank to where she meets nobody on a diagonal."""
    n, moved = len(valid[0]), []
    for board, file, other in product(valid[:MOST], range(n), range(n)):
        rest = [queen for queen in enumerate(board) if queen[0] != file]
        if other != file and all(abs(f - other) != abs(r - board[file]) for f, r in rest):
            moved.append([*rest, (other, board[file])])
    in_one_file = [(0, rank) for rank in range(n)]
    boards = [*moved[:FEW], list(enumerate(valid[0]))[1:], *([in_one_file] if n > 1 else [])]
    return [placed(queens, n, None) for queens in boards]


def _accepting(entries: list[Found], asked: int, seconds: float) -> Outcome:
    boards = [entry.cells for entry in entries if entry.cells]
    return Outcome(Status.COMPLETE, None, boards, asked, entries, solve_seconds=seconds)


def _has_crashed(run: Outcome) -> bool:
    """An error that is raised on purpose is a rejection."""
    return run.status is Status.CRASHED and not run.transcript.raised


def _refuses(run: Outcome, vocabulary: Vocabulary) -> bool:
    """The size, in other words than its no."""
    own = set(vocabulary.statements(run)) - vocabulary.sometimes
    has_such_words = any(words.REFUSAL.search(statement.lower()) for statement in own)
    return vocabulary.no not in own and (has_such_words or run.status is Status.DECLINED)
