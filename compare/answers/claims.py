"""What one run says about one size. It is filled in step by step, from all the runs together."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...models.published import published
from ...models.puzzle import Puzzle
from ...solvers.checking import Checker
from ...solvers.outcome import Outcome, Status
from ..text.lines import Lines
from . import words
from .pages import Page
from .shapes import Shape


def number_of(puzzle: Puzzle, fundamental: bool = False) -> int | None:
    """Of its solutions, if that is published."""
    witness = published(puzzle, fundamental)
    return witness and witness.number


@dataclass(frozen=True)
class Passage:
    """What one run printed about one size."""

    puzzle: Puzzle
    outcome: Outcome
    lines: Lines

    @property
    def gist(self) -> list[str]:
        """Its lines, without the times that it took."""
        return [words.DURATION.sub("", text.lower()) for text in self.lines.ends(1000).texts]


@dataclass(frozen=True)
class Doubt:
    """A second reading that is plausible, and the options of a command that picks one."""

    reason: str
    options: Mapping[str, Any]  # `match` has the index of the line, until a pattern is found


@dataclass
class Claim:
    passage: Passage
    page: Page  # of what it returned, or else of what it printed
    is_returned: bool
    boards: list[Shape] = field(default_factory=list)  # those that are given as answers
    total: int | None = None
    says_none: bool = False
    refusal: str | None = None  # its words
    doubt: Doubt | None = None  # under another reading it may be wrong
    reservation: Doubt | None = None  # under another reading it may be right
    is_out_of_reach: bool = False  # whether it is no verdict if it has no answer
    readings: dict[int, str] = field(default_factory=dict)  # for --explain, by a line's index

    @property
    def n(self) -> int:
        return self.passage.puzzle.n

    @property
    def outcome(self) -> Outcome:
        return self.passage.outcome

    @property
    def has_answer(self) -> bool:
        return bool(self.boards) or self.total is not None

    @cached_property
    def solutions(self) -> int | None:
        return number_of(self.passage.puzzle)

    @cached_property
    def classes(self) -> int | None:
        return number_of(self.passage.puzzle, fundamental=True)

    @property
    def is_clear(self) -> bool:
        """Whether it has boards, or a number that can only be a total."""
        return bool(self.boards) or (self.total is not None and not self.reservation)

    @property
    def may_be_a_try(self) -> bool:
        """Whether it gives no board as a solution, be that by its value, its words or a listing."""
        if not self.boards or self.is_returned:
            return not self.boards
        if len(self.boards) > 1:
            return not any(map(self.seems_valid, self.boards[:-1]))
        said = self.boards[0].said
        return any(map(str.isalpha, said)) and not words.ANSWER.search(said)

    @property
    def frame(self) -> list[str]:
        """Its words round the boards, with a mark for n and for the line sum."""
        facts = {str(self.n), str(self.passage.puzzle.line_sum)}
        said = (words.DURATION.sub("", self.page.lines.texts[at]) for at in self.page.prose)
        return [re.sub(r"\d+", lambda m: "#" if m[0] in facts else m[0], text) for text in said]

    @property
    def gist(self) -> object:
        """Its boards, or else its words."""
        return [(shape.values, shape.files) for shape in self.page.shapes] or self.passage.gist

    @property
    def seems_right(self) -> bool:
        if self.boards:
            return self.seems_valid(self.boards[0]) and self.seems_valid(self.boards[-1])
        has_ended = not (self.outcome.status.is_a_limit or self.outcome.status is Status.CRASHED)
        return has_ended and self.solutions == (self.total or 0)

    def seems_valid(self, shape: Shape) -> bool:
        """It serves to tell an answer from a trace, and a user's rules may be too slow for that."""
        puzzle, cells = self.passage.puzzle, shape.board.cells
        if not (shape.is_well_formed and shape.n == puzzle.n and cells):
            return False
        return not (puzzle.classic and Checker(puzzle).violations(cells))

    def hold_back(self, reason: str, **options: Any) -> None:
        """It cannot agree. The first reason is the one that is reported."""
        self.doubt = self.doubt or Doubt(reason, options)

    def reserve(self, reason: str, **options: Any) -> None:
        """It cannot disagree."""
        self.reservation = self.reservation or Doubt(reason, options)
