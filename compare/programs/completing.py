"""Gives partial boards to a user's code, one run for each.

Programs differ in which way up they hold a board. So its answers may be turned or mirrored, as long
as one and the same turn explains them all. The turns that still do are kept from run to run.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...models.clues import blocked, regions, with_every_cell_given, with_givens
from ...models.puzzle import Puzzle
from ...models.symmetry import SQUARE_SYMMETRIES
from ...models.terms import Cells
from ...solvers.checking import Checker
from ...solvers.job import Job, Task
from ...solvers.outcome import Outcome, Status
from ...solvers.proofs.findings import TestInstance
from ..answers.completions import CompletionReader
from ..inputs.input_forms import forms_beside_the_grid
from ..inputs.options import Options
from .functions import PythonFunction
from .runner import Runner, with_transcript

AS_IT_IS = SQUARE_SYMMETRIES[0]
PROBES = 3  # further boards on which a turn must hold
MIRRORS = (
    lambda last, file, rank: (last - file, rank),
    lambda last, file, rank: (file, last - rank),
)


class Completer:
    def __init__(self, runner: Runner, options: Options) -> None:
        self.runner, self.options, self.form = runner, options, options.form
        self.reader = CompletionReader(options.match, options.explain, runner.is_picked)
        self.turns = list(SQUARE_SYMMETRIES)

    @property
    def notes(self) -> list[str]:
        """Clauses, which lack the program's name."""
        return [] if AS_IT_IS in self.turns else [f"has its boards read as {self.turns[0]}"]

    def in_other_forms(self, puzzle: Puzzle) -> list["Completer"]:
        """There are none if the form is stated."""
        is_stated = self.options.input or isinstance(self.runner, PythonFunction)
        forms = [] if is_stated else forms_beside_the_grid(puzzle.type)
        return [Completer(self.runner, replace(self.options, input=form)) for form in forms]

    def can_be_given(self, board: TestInstance) -> bool:
        """Two queens in one file do not fit a list of ranks, and perhaps not a user's form."""
        holds_any = not (self.form.is_own or isinstance(self.runner, PythonFunction))
        return holds_any or not board.shares_a_cell

    def run(self, job: Job) -> Outcome:
        outcome = self._ask(job)
        if not outcome.boards or not (images := _images(job.puzzle, outcome.boards[0])):
            return outcome
        turn = self._turn_for(job, {name: images[name] for name in self.turns if name in images})
        if turn == AS_IT_IS:
            return outcome
        turned = {board: _images(job.puzzle, board).get(turn, board) for board in outcome.boards}
        entries = [
            replace(entry, cells=turned[entry.cells]) if entry.cells in turned else entry
            for entry in outcome.entries
        ]
        return replace(
            outcome, boards=list(map(turned.__getitem__, outcome.boards)), entries=entries
        )

    def _ask(self, job: Job) -> Outcome:
        puzzle = job.puzzle
        if not isinstance(self.runner, PythonFunction):
            text = self.form.text(puzzle)
            outcome = with_transcript(self.runner.run(replace(job, input=text)), input=text)
        elif len(set(puzzle.clues.givens)) > puzzle.size - puzzle.open_cells:
            return Outcome(Status.DECLINED, "a list of ranks cannot hold two queens in one file")
        else:
            argument = self.form.argument(puzzle)
            outcome = with_transcript(self.runner.complete(job, argument), input=repr(argument))
        return self.reader.read(puzzle, outcome)

    def _turn_for(self, job: Job, images: dict[str, Cells]) -> str:
        """One that makes this answer right too, or else the one that keeps the most clues."""
        checker = Checker(job.puzzle)
        right = [name for name, image in images.items() if not checker.violations(image)]
        if right and AS_IT_IS in self.turns and AS_IT_IS not in right:
            right = self._confirmed(job, images[right[0]], right)
        if right:
            self.turns = right
            return right[0]
        if AS_IT_IS in self.turns or not images:
            return AS_IT_IS
        givens = job.puzzle.clues.givens
        return max(images, key=lambda name: sum(images[name][c] == value for c, value in givens))

    def _confirmed(self, job: Job, solution: Cells, turns: list[str]) -> list[str]:
        """Those that also hold for images of the instance, which a fixed answer cannot all fit."""
        for probe in _probes(job.puzzle, solution):
            answers, checker = self._ask(replace(job, puzzle=probe)).boards, Checker(probe)
            images = _images(probe, answers[0]) if answers else {}
            turns = [name for name in turns if name in images and checker.accepts(images[name])]
        return turns


def _probes(instance: Puzzle, solution: Cells) -> Iterator[Puzzle]:
    """Images of its solution with one blank. A form for other clues gets those mirrored."""
    puzzle, clues = instance.without_clues(), instance.clues
    if not (clues.blocked or clues.regions):
        valid = filter(Checker(puzzle).accepts, dict.fromkeys(_images(puzzle, solution).values()))
        yield from (with_givens(puzzle, [*enumerate(board)][1:]) for board in islice(valid, PROBES))
        return
    last = puzzle.n - 1
    for mirror in MIRRORS if puzzle.symmetric else ():
        givens, closed, *areas = (
            [mirror(last, *square) for square in squares]
            for squares in (clues.givens, clues.blocked, *clues.regions)
        )
        rules = [blocked(puzzle, closed)] if closed else []
        rules += [regions(puzzle, dict(enumerate(areas)))] if areas else []
        yield with_givens(puzzle.under([*rules, *puzzle.rules]), givens)


def takes_a_board(function: PythonFunction, puzzle: Puzzle, options: Options) -> bool:
    """Whether it ends well on a full board, which needs no search."""
    full = with_every_cell_given(puzzle)
    outcome = function.complete(options.job(puzzle, Task.COMPLETE), full.partial_board)
    return outcome.complete or outcome.status is Status.DECLINED


def _images(puzzle: Puzzle, board: Cells) -> dict[str, Cells]:
    """By the name of the turn. There are none of a board with values that do not belong."""
    if puzzle.outside_domain(board):
        return {}
    images = zip(puzzle.symmetry.names, puzzle.symmetry.images(board))
    return {name: image for name, image in images if image and name in SQUARE_SYMMETRIES}
