"""All that is known about one answer, as plain data. It is gathered first and then judged."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...models.found import Found
from ...models.published import Witness
from ...models.puzzle import Puzzle
from ...models.rules import Violation
from ...models.terms import Cells
from ...solvers.job import Task
from ...solvers.outcome import Outcome
from ...solvers.proofs.findings import Finding, TestBoards
from .results import Row


@dataclass(frozen=True)
class Invalid:
    entry: Found
    violations: Sequence[Violation] = ()  # none are looked for in a board of another size
    halves_differ: bool = False  # whether the CP-SAT half of the first broken rule allows it


@dataclass(frozen=True)
class Repeat:
    first: Cells
    again: Cells  # the same board, or another of its class


@dataclass(frozen=True)
class Extra:
    """A board that keeps the plain rules, but that the CP-SAT half of this rule rejects."""

    board: Cells
    rule: str


@dataclass(frozen=True)
class Overlooked:
    """Solutions that a reference lacks. They convict whoever else lacks them, too."""

    finder: str  # who has them
    at_least: int  # the number of solutions that are then known
    board: Cells | None = None  # one of them, where the reference lists its own


@dataclass(frozen=True, kw_only=True)
class Evidence:
    puzzle: Puzzle
    solver: str
    task: Task
    outcome: Outcome
    model_solver: str  # the name of the solver whose model defines the puzzle
    trusted: str  # the name of the reference that was asked for, whether or not it has run
    published: Witness | None = None

    # The first fault for which no solver's word need be taken
    invalid: Invalid | None = None
    repeat: Repeat | None = None
    lacks: Overlooked | None = None

    # A task gathers what it needs of the rest.
    reference: "Evidence | None" = None
    missing: Cells | None = None  # a solution that the run lacks
    extra: Extra | None = None
    published_solutions: Witness | None = None  # for a run that claims that there is none
    model_accepts: bool | None = None  # the run's one board; None if there was no answer
    too_large_to_fix: bool = False  # so that the model was not asked
    finding: Finding | None = None  # on a user's model
    model_violations: Sequence[Violation] = ()  # of the finding's board
    test_boards: TestBoards | None = None  # that a checker was given
    right_when: str | None = None  # the symmetry under which a user's boards would be right
    value: int | None = None  # of the objective, on its board
    excess: int | None = None  # by how much that is worse than the reference's
    keeps_every_class: bool = False  # although a solution is missing
    boards_listed: int | None = None  # where the run has been reduced to one board of each class

    # For the reference's own run, which has nothing else to be held against: who agrees with it.
    confirmed_by: str | None = None
    proof: Row | None = None  # on the user's model that was solved

    @property
    def count(self) -> int:
        return self.outcome.count or 0
