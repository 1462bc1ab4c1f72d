"""Reads what a program answers to partial boards: a board, or that there is none.

Each output is read beside a few earlier ones that held a board, which show the notation and the
words that are always there. A board that has just the clues is an echo of the input, and no answer.
"""

from dataclasses import replace
from typing import Any

from ...models.puzzle import Puzzle
from ...solvers.checking import Checker
from ...solvers.job import Task
from ...solvers.outcome import Outcome, Status
from ..text.errors import quoted
from ..text.labels import wording
from . import words
from .boards import read_value
from .claims import Claim, Passage
from .contexts import find_answers
from .pages import notations_of
from .reader import Reader, outcome_of, read_together
from .shapes import Shape
from .silences import lines_said

SAMPLES = 2  # earlier outputs


class CompletionReader:
    def __init__(self, match: str | None, is_explained: bool, is_picked: bool) -> None:
        """`is_picked` is for a function that the user did not name."""
        self._reader, self._is_explained = Reader(match), is_explained
        self._is_picked = is_picked
        self._samples: list[Passage] = []
        self._answered: set[int] = set()  # the sizes at which it has filled in a board
        self._echoes = False
        self._returns = False  # whether it is a function that has returned anything but None
        self._fills_in = False  # or one that has left a solution in its argument

    def read(self, instance: Puzzle, outcome: Outcome) -> Outcome:
        puzzle = instance.without_clues()
        passage = self._reader.passage(puzzle, self._with_its_value(instance, outcome))
        *samples, claim = claims = read_together([*self._samples, passage])
        printed = claim.page.shapes
        claim.page.shapes = self._without_echoes(instance, claim)
        find_answers(claims)
        usual = {wording(line) for sample in samples for line in lines_said(sample)}
        own = [line for line in lines_said(claim) if wording(line) not in usual]
        self._heed_its_words(claim, own)
        if not claim.boards:
            self._weigh_a_silence(claim, own)
        elif claim.boards[-1].is_well_formed and instance.open_cells:
            self._answered.add(puzzle.n)
            if len(self._samples) < SAMPLES and len(printed) <= 1 + self._echoes:
                self._samples.append(passage)
        if self._is_picked and not self._answered:
            claim.reserve("the function that was called may not be the one that is meant")
        read = outcome_of(claim, Task.ONE, None, self._is_explained)
        refusal = None if claim.boards else self._refusal(claim, own)
        interpretation = replace(read.interpretation, refusal=refusal)
        return replace(read, transcript=outcome.transcript, interpretation=interpretation)

    def _with_its_value(self, instance: Puzzle, outcome: Outcome) -> Outcome:
        """A function may fill in its argument, and return True, or never return anything."""
        transcript = outcome.transcript
        self._returns |= transcript.returned is not None
        may_have_filled = instance.open_cells or self._fills_in or not transcript.printed
        is_silent = may_have_filled and outcome.complete and not self._returns
        has_filled = is_silent and _is_valid(instance.without_clues(), transcript.argument)
        self._fills_in |= bool(has_filled)
        if transcript.returned is True or has_filled:
            return replace(outcome, transcript=replace(transcript, returned=transcript.argument))
        return outcome

    def _without_echoes(self, instance: Puzzle, claim: Claim) -> list[Shape]:
        givens, shapes = instance.clues.givens, claim.page.shapes
        if not instance.open_cells:
            return shapes[1:] if self._echoes and not claim.is_returned else shapes
        clues = {len(givens), instance.size - instance.open_cells}  # two may share a file
        others = [shape for shape in shapes if _filled(shape, instance) not in clues]
        self._echoes |= 0 < len(others) < len(shapes)
        return others

    def _heed_its_words(self, claim: Claim, own: list[str]) -> None:
        """`own` are the lines that it does not also print beside its boards."""
        returned = claim.outcome.transcript.returned
        is_false = returned is False or (isinstance(returned, tuple) and returned[:1] == (False,))
        is_valid = bool(claim.boards) and claim.seems_valid(claim.boards[-1])
        if is_false or (any(map(words.denies, own)) and not is_valid):
            claim.boards, claim.says_none = [], True
        elif claim.boards and self._samples and any(map(_has_words, own)):
            claim.reserve(f"with {quoted(own[-1])} it may be saying that this board is no solution")

    def _weigh_a_silence(self, claim: Claim, own: list[str]) -> None:
        """Once it has shown how it writes a board, whatever else it says means that it has none."""
        outcome = claim.outcome
        is_a_function = outcome.transcript.argument is not None
        if outcome.status is Status.WANTED_INPUT and not claim.says_none:
            claim.hold_back(f"it wants other input than it was given ({outcome.reason})")
        elif outcome.status is Status.CRASHED and not outcome.transcript.raised:
            if not self._answered:
                claim.reserve("it never gives a board, so it may want its input in another form")
        elif self._answered or claim.says_none or (is_a_function and not own):
            claim.says_none |= bool(own) or (is_a_function and not claim.is_returned)
        elif any(character.isdigit() for line in own for character in line):
            claim.hold_back(f"{quoted(own[-1])} is neither a board nor a denial")
        else:
            claim.says_none = True
            claim.reserve("it never gives an answer in a form that we know")

    def _refusal(self, claim: Claim, own: list[str]) -> str | None:
        """Its words, if they may be about the size. Sizes are declined at the ends of the range."""
        answered = self._answered
        if answered and min(answered) <= claim.n <= max(answered):
            return None
        is_declined = claim.outcome.status is Status.DECLINED
        objections = (line for line in own if is_declined or words.REFUSAL.search(line.lower()))
        return next((line for line in objections if not words.denies(line)), None)


def _has_words(line: str) -> bool:
    return any(map(str.isalpha, line))


def _filled(shape: Shape, puzzle: Puzzle) -> int:
    cells = shape.board.cells
    return sum(value in puzzle.domain for value in cells) if cells else len(shape.board.queens)


def _is_valid(puzzle: Puzzle, argument: Any) -> bool:
    if not isinstance(argument, list):
        return False
    boards = read_value(notations_of(puzzle), argument, puzzle.n).boards
    return any(each.n == puzzle.n and not Checker(puzzle).violations_of(each) for each in boards)
