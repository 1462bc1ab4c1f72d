"""What comparing two statements of one puzzle can show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from math import perm
from typing import Literal

from ...models.terms import Cells, Placement


@dataclass(frozen=True)
class ModelClaim:
    """What a user's model sets out to be. By default it has exactly the puzzle's solutions."""

    up_to_symmetry: bool = False  # it need only keep a board of each class
    leaves_out_extra_rules: bool = False  # the further rules and the clues are added to it


@dataclass(frozen=True)
class Finding:
    """How a user's model relates to ours."""

    result: Literal["equal", "too loose", "too tight", "open"]
    method: Literal["proved", "enumerated", "left open"]
    board: Cells | None = None
    message: str = ""  # where there is no well-formed board to show
    flags: Sequence[int] = ()  # then the values of the model's Booleans
    count: int | None = None
    right_when: str | None = None  # the symmetry under which the model would be right
    keeps_every_class: bool = False  # although it is too tight
    likeness: str | None = None  # the only way in which the two differ, where that is a usual one


LEFT_OPEN = Finding("open", "left open")


@dataclass(frozen=True)
class Audit:
    """How the two halves of the user's rules relate."""

    tried: int
    complete: bool  # whether those were all the boards that keep the built-in rules
    rule: str | None = None  # one whose halves differ on the board
    board: Cells | None = None
    objection: str | None = None  # the plain half's; None where it is CP-SAT's half that objects


@dataclass(frozen=True)
class EveryBoard:
    """All the ways to fill the cells. They are made only as they are needed."""

    values: Sequence[int]
    cells: int
    may_repeat: bool  # a value

    def __iter__(self) -> Iterator[Cells]:
        if self.may_repeat:
            return product(self.values, repeat=self.cells)
        return permutations(self.values, self.cells)

    def __contains__(self, board: Cells) -> bool:
        has_the_values = all(value in self.values for value in board)
        return has_the_values and (self.may_repeat or len(set(board)) == len(board))

    @property
    def count(self) -> int:
        choices = len(self.values)
        return choices**self.cells if self.may_repeat else perm(choices, self.cells)


@dataclass(frozen=True)
class TestBoards:
    """For code that says whether a board is a solution."""

    valid: Sequence[Cells] = ()
    near_misses: Sequence[Cells] = ()
    telling: Sequence[Cells] = ()  # a few of each kind, for a program that is slow to start
    plainly_invalid: Sequence[Cells] = ()  # from which its word for no is learnt
    every: EveryBoard | None = None  # where they are few enough; `valid` then has every solution
    untested: str | None = None  # what was not found in time; without it no function is right


@dataclass(frozen=True, slots=True)
class TestInstance:
    """A partial board, for code that completes boards."""

    givens: Sequence[Placement]
    solution: Cells | None  # None if there is none

    @property
    def shares_a_cell(self) -> bool:
        """As two queens in one file do."""
        return len(dict(self.givens)) < len(self.givens)
