"""What a file of --given, --blocked or --regions holds, whatever its form."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from ...models.errors import whole
from ...models.terms import Square
from ..text.errors import Unreadable

SQUARES_LIMIT = 4_000_000  # in the ranges or the diagonals of one file


class Clue(NamedTuple):
    line: int
    place: Square  # (row, column) in a grid, (file, rank) for queens
    value: int = 0


@dataclass(frozen=True)
class ClueFile:
    n: int | None  # where the file tells the size
    clues: list[Clue]
    zero_is_blank: bool = False
    text: str = ""  # in place of the clues, where they cannot be read before the size is known
    diagonals: list[list[Clue]] | None = None  # the clues, where it lists whole diagonals
    labels: list[list[str]] | None = None  # in place of the clues, where it has regions
    first: int | None = None  # how many of those are taken, if that was chosen

    def first_diagonals(self, number: int) -> "ClueFile":
        if self.diagonals is None:
            raise Unreadable("--first takes the first of a list of diagonals, and it has none")
        if not 0 <= whole(number, "--first") <= len(self.diagonals):
            raise Unreadable(f"--first must be from 0 to {len(self.diagonals)}, not {number}")
        return replace(self, clues=list(chain(*self.diagonals[:number])), first=number)
