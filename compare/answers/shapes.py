"""A board as it is written. What its numbers count from is decided later, for the whole run."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from ...models.found import Found
from ...models.queens.notation import file_name, square
from ...models.terms import Square
from ..text.labels import wording

TELLING_SIZE, TELLING_ORDER = 4, 3  # smaller boards look alike in almost every notation
NAMED_FAULTS = 100
NOT_YET = Found(0, None)


class Notation(StrEnum):
    ROWS = "rows of numbers"
    FLAT = "one square to a list"
    GRID = "a plain grid"
    RANKS = "ranks"
    PAIRS = "(file, rank) pairs"
    CHESS = "chess squares"
    FEN = "FEN"
    BITS = "a bit for each square, with a1 at the bottom left"
    DRAWN = "drawn, with a1 at the bottom left"


@dataclass(slots=True)
class Shape:
    notation: Notation
    at: int
    end: int  # the index of the line after it
    label: str  # what stands before it on its first line
    n: int
    values: Sequence[int | None]  # the cells, or the queens' ranks
    files: Sequence[int] | None = None  # of the queens, unless their order tells
    is_well_formed: bool = False  # whether it has each value, or each file and rank, once
    is_sure: bool = True  # whether it can hardly be anything but a board
    rows: Sequence[int] = ()  # the lines in which only their order says where the values belong
    mark: str = ""  # of its queens
    damage: tuple[int, str] | None = None  # a line that keeps it from being a board, and why
    heading: str = ""  # the template of the last line of words above it
    board: Found = NOT_YET

    @property
    def said(self) -> str:
        """The templates of its heading and its label."""
        return f"{self.heading} {wording(self.label)}".strip()


# The shapes that may start at an index of the lines. The last argument is n, if it is known.
Decoder = Callable[[list[str], int, int | None], Iterator[Shape]]


def is_permutation(values: Sequence[int | None], n: int) -> bool:
    if len(values) != n or len(held := set(values)) != n:
        return False
    return held.issuperset(range(1, n)) and (0 in held or n in held)


def placed(queens: Sequence[Square], n: int, line: int | None) -> Found:
    """The board with these (file, rank) squares, which may not be one in each file."""
    rank_in = dict(queens)
    if len(queens) == n and all(file in rank_in for file in range(n)):
        return Found(n, tuple([rank_in[file] for file in range(n)]), line)
    held = Counter(file for file, _ in queens)
    outside = (file for file in held if not 0 <= file < n)
    faults = [f"a queen stands in file number {file + 1}, off the board" for file in outside]
    for file in (file for file in range(n) if held[file] != 1):
        names = [square(*queen) for queen in sorted(queens) if queen[0] == file]
        faults.append(f"file {file_name(file)} holds {' and '.join(names) or 'no queen'}")
        if len(faults) >= NAMED_FAULTS:
            break
    return Found(n, None, line, tuple(faults), tuple(queens))


def is_a_view(shapes: Sequence[Shape], of: Sequence[Shape]) -> bool:
    """Whether these show some of the others again. Another notation may turn them all alike."""
    known = Counter(_turned(shape, 0) for shape in of)
    turns = range(1 if shapes[0].notation is of[0].notation else 8)
    return any(Counter(_turned(shape, turn) for shape in shapes) <= known for turn in turns)


def _turned(shape: Shape, turn: int) -> object:
    board, last = shape.board, shape.n - 1
    if shape.notation in (Notation.ROWS, Notation.FLAT, Notation.GRID):
        return board.cells
    queens = list(enumerate(board.cells)) if board.cells else board.queens
    for _ in range(turn % 4):
        queens = [(rank, last - file) for file, rank in queens]
    return tuple(sorted(queen[::-1] if turn >= 4 else queen for queen in queens))
