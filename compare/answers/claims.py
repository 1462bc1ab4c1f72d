"""What one run says about one size. It is filled in step by step, from all the runs together."""

from dataclasses import dataclass, field
from typing import Any

from ...models.puzzle import Puzzle
from ...solvers.outcome import Outcome, Transcript
from ..text.lines import Lines
from .account import Account, Remark, Shown


@dataclass(frozen=True)
class Passage:
    """What one run printed about one size."""

    puzzle: Puzzle
    outcome: Outcome
    lines: Lines
    is_a_section: bool = False  # whether the output is about other sizes too


@dataclass(frozen=True)
class Reservation:
    """Why a fault would not be proof, with the options that may settle it."""

    reason: str
    options: dict[str, Any] = field(default_factory=lambda: {"explain": True})


@dataclass
class Claim:
    passage: Passage
    account: Account  # of what it returned, or else of what it printed
    is_returned: bool
    boards: list[Shown] = field(default_factory=list)  # those that are given as answers
    may_list_more: str | None = None  # why it may have had more boards than these
    total: int | None = None
    total_is_certain: bool = True  # rather than a number that may be something else
    classes: int | None = None  # a second total, of fundamental solutions
    says_none: bool = False
    refusal: str | None = None  # its words
    doubts: list[Remark] = field(default_factory=list)  # the lines that were not understood
    problem: str | None = None  # anything else that keeps its answer from being known
    reservation: Reservation | None = None
    readings: dict[int, str] = field(default_factory=dict)  # for --explain, by a line's index

    @property
    def n(self) -> int:
        return self.passage.puzzle.n

    @property
    def transcript(self) -> Transcript:
        return self.passage.outcome.transcript

    @property
    def outcome(self) -> Outcome:
        return self.passage.outcome

    @property
    def has_answer(self) -> bool:
        return bool(self.boards) or self.total is not None

    def reserve(self, reason: str, **options: Any) -> None:
        """The first reservation is the one that is reported."""
        new = Reservation(reason, options) if options else Reservation(reason)
        self.reservation = self.reservation or new
