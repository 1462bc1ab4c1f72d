"""Reads what a program answers to partial boards: a board, or that there is none.

Each output is read beside a few earlier ones that held a solution. Those show the notation, and the
frame: the lines that come with a solution. An output in another frame is taken for a denial.
"""

from dataclasses import replace
from itertools import filterfalse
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
from .rows import number_row
from .shapes import Shape
from .silences import lines_said

SAMPLES = 2  # earlier outputs


class CompletionReader:
    def __init__(self, match: str | None, is_explained: bool, is_picked: bool) -> None:
        """`is_picked` is for a function that the user did not name."""
        self._reader, self._is_explained, self._is_picked = Reader(match), is_explained, is_picked
        self._samples: list[Passage] = []
        self._answered: set[int] = set()  # the sizes at which it has filled in a board
        self._denials: set[str] = set()  # the lines in which it has had none, at such a size
        self._echoes = False  # whether it prints the instance before its answer
        self._returns = False  # whether it is a function that has returned anything but None
        self._fills_in = False  # or one that has left a solution in its argument

    def read(self, instance: Puzzle, outcome: Outcome) -> Outcome:
        puzzle = instance.without_clues()
        passage = self._reader.passage(puzzle, self._with_its_value(instance, outcome))
        *samples, claim = claims = read_together([*self._samples, passage])
        frame = {_template(line) for sample in samples for line in lines_said(sample)}
        own = [line for line in lines_said(claim) if _template(line) not in frame]
        boards_shown = len(claim.page.shapes)
        self._drop_the_instance(instance, claim, own, _has_succeeded(outcome))
        find_answers(claims)
        if claim.boards:
            self._weigh_its_boards(instance, claim, own)
        if not claim.boards:
            self._weigh_a_silence(instance, claim, own)
        elif claim.boards[-1].is_well_formed and instance.open_cells:
            self._answered.add(puzzle.n)
            if len(self._samples) < SAMPLES and boards_shown <= 1 + self._echoes:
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
        is_changed = transcript.argument != instance.partial_board
        if not (is_changed or self._fills_in or not transcript.printed):
            return outcome
        is_silent = outcome.complete and not self._returns
        if _has_succeeded(outcome) or (is_silent and _is_solved(instance, transcript.argument)):
            self._fills_in |= is_changed
            return replace(outcome, transcript=replace(transcript, returned=transcript.argument))
        return outcome

    def _drop_the_instance(
        self, instance: Puzzle, claim: Claim, own: list[str], has_succeeded: bool
    ) -> None:
        """Unchanged, it is an echo or a denial, unless it is given in the frame of a solution."""
        shapes, clues = claim.page.shapes, len(set(instance.clues.givens))
        if instance.open_cells and len(shapes) > 1 and _filled(shapes[0], instance) == clues:
            self._echoes |= _filled(shapes[-1], instance) != clues
        shapes = shapes[1:] if self._echoes and not claim.is_returned else shapes
        if instance.open_cells and not has_succeeded:
            unchanged = [shape for shape in shapes if _filled(shape, instance) == clues]
            shapes = [shape for shape in shapes if _filled(shape, instance) != clues]
            said = unchanged[-1].said if unchanged and not (shapes or own) else ""
            is_praised = words.ANSWER.search(said) and not words.NEGATION.search(said)
            if is_praised or (said and self._denials):  # it has other words for a denial
                claim.hold_back(f"it gives the board unfinished, under the words {quoted(said)}")
        claim.page.shapes = shapes

    def _weigh_its_boards(self, instance: Puzzle, claim: Claim, own: list[str]) -> None:
        """`own` are its lines that are no part of the frame."""
        last, texts = claim.boards[-1], claim.page.lines.texts
        if claim.seems_valid(last) and not _has_failed(claim.outcome):
            for at in (at for at in claim.page.prose if at >= last.end):
                if words.NONE.search(texts[at].lower()):
                    claim.hold_back(claim.page.problem(at, "it gives a board, and then denies it"))
        elif _has_failed(claim.outcome) or any(map(words.denies, own)):
            claim.boards, claim.says_none = [], True
        elif own and not instance.open_cells and self._samples:
            claim.boards, claim.says_none = [], True  # it has shown the instance again
        elif own and (self._samples or not instance.open_cells):
            claim.reserve(f"with {quoted(own[-1])} it may be saying that this board is no solution")
        if 0 < _filled(last, instance) == instance.open_cells < instance.size:
            claim.reserve("it may be giving only what it has added")

    def _weigh_a_silence(self, instance: Puzzle, claim: Claim, own: list[str]) -> None:
        """Once it has shown how it writes a board, whatever else it says means that it has none."""
        outcome, is_a_function = claim.outcome, claim.outcome.transcript.argument is not None
        is_a_denial = any(words.denies(line) or _template(line) in self._denials for line in own)
        claim.says_none |= is_a_denial or _has_failed(outcome)
        if outcome.status is Status.WANTED_INPUT and not claim.says_none:
            claim.hold_back(f"it wants other input than it was given ({outcome.reason})")
        elif outcome.status is Status.CRASHED and not outcome.transcript.raised:
            if not self._answered:
                claim.reserve("it never gives a board, so it may want its input in another form")
        elif _has_succeeded(outcome):
            claim.hold_back("it returns True, and gives no board")
        elif not claim.says_none and (data := [line for line in own if number_row(line)]):
            claim.hold_back(f"{quoted(data[0])} is neither a board nor a denial")
        elif (own or not is_a_function) and not (instance.open_cells or claim.says_none):
            claim.reserve("it may mean that the board is complete already")
        elif self._answered or claim.says_none or (is_a_function and not own):
            claim.says_none |= bool(own) or (is_a_function and not claim.is_returned)
            self._denials.update(map(_template, own if claim.n in self._answered else ()))
        elif any(character.isdigit() for line in own for character in line):
            claim.hold_back(f"{quoted(own[-1])} is neither a board nor a denial")
        else:
            claim.reserve("it never gives an answer in a form that we know")

    def _refusal(self, claim: Claim, own: list[str]) -> str | None:
        """Its words, if they may be about the size. Sizes are declined at the ends of the range."""
        answered = self._answered
        if answered and min(answered) <= claim.n <= max(answered):
            return None
        is_declined = claim.outcome.status is Status.DECLINED
        objections = (line for line in own if is_declined or words.REFUSAL.search(line.lower()))
        new = (line for line in objections if _template(line) not in self._denials)
        return next(filterfalse(words.denies, new), None)


def _template(line: str) -> str:
    """A number on its own may be a flag."""
    line = words.DURATION.sub("", line.lower())
    return line.strip() if line.strip() in ("0", "1") else wording(line)


def _has_succeeded(outcome: Outcome) -> bool:
    return isinstance(returned := outcome.transcript.returned, int) and returned == 1


def _has_failed(outcome: Outcome) -> bool:
    returned = outcome.transcript.returned
    flag = returned[0] if isinstance(returned, tuple) and len(returned) == 2 else returned
    return flag is False or (isinstance(returned, int) and returned == 0)


def _filled(shape: Shape, puzzle: Puzzle) -> int:
    cells = shape.board.cells
    return sum(value in puzzle.domain for value in cells) if cells else len(shape.board.queens)


def _is_solved(instance: Puzzle, argument: Any) -> bool:
    """By the rules, if not by the clues."""
    if not isinstance(argument, list):
        return False
    puzzle = instance.without_clues()
    boards = read_value(notations_of(puzzle), argument, puzzle.n).boards
    return any(each.n == puzzle.n and not Checker(puzzle).violations_of(each) for each in boards)
