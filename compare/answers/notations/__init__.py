"""The notations of each layout. Where two fit a run equally well, the earlier one is taken."""

from collections.abc import Callable
from dataclasses import dataclass

from ....models.found import Found
from ....models.layout import Layout
from ....models.puzzle import Puzzle
from ....models.puzzle_type import PuzzleType
from ....models.queens.layout import Chessboard
from ..own_grids import grid_of_size
from .coordinates import ChessSquares, NamedSquares, Pairs
from .drawings import Aligned, Drawing
from .fen import Fen
from .notation import Notation
from .placing import TELLING_SIZE
from .plain_grids import PlainGrid
from .ranks import Bits, Ranks
from .sequences import as_digits, as_literals, by_name, on_one_line, one_to_a_line
from .size_one import lone_number, lone_queen
from .squares import (
    TELLING_ORDER,
    Flat,
    Rows,
    Touching,
    WithHeader,
    WithIndex,
    WithTotals,
    are_line_sums,
)

CellReader = Callable[[str, Notation | None], int | None]
SMALLEST_GRID = 2  # the size from which a user's board can be told from a lone number


@dataclass(frozen=True)
class Notations:
    known: tuple[Notation, ...]
    telling_size: int  # the smallest at which they can be told apart
    # Reads a line as the board of size 1. It is None where that board has several cells.
    only_cell: CellReader | None
    # Whether some numbers are sums of this board.
    are_sums: Callable[[tuple[int, ...], Found], bool] | None = None

    @property
    def are_exact(self) -> bool:
        return all(notation.is_exact for notation in self.known)


NOTATIONS: dict[type[Layout], Notations] = {
    Layout: Notations(
        (
            Rows(),
            WithTotals(),
            WithIndex(),
            WithHeader(Rows()),
            WithHeader(WithIndex()),
            Touching(),
            *map(Flat, (on_one_line, by_name, one_to_a_line)),
        ),
        TELLING_ORDER,
        lone_number,
        are_line_sums,
    ),
    Chessboard: Notations(
        (
            Drawing(),
            Fen(),
            ChessSquares(),
            *map(Bits, (on_one_line, as_literals)),
            NamedSquares(),
            *map(Ranks, (on_one_line, by_name, as_digits, one_to_a_line)),
            Pairs(),
            Aligned(),
        ),
        TELLING_SIZE,
        lone_queen,
    ),
}


def notations_for(puzzle_type: PuzzleType, at: Callable[[int], Puzzle | None]) -> Notations:
    """A user's puzzle has one, which needs to know the puzzle `at` each size."""
    if puzzle_type.layout in NOTATIONS:
        return NOTATIONS[puzzle_type.layout]
    plain = PlainGrid(at)
    first = grid_of_size(at, 1)
    return Notations(
        (plain,), SMALLEST_GRID, plain.only_cell if first and first.is_a_lone_cell else None
    )


def notations_of(*puzzles: Puzzle) -> Notations:
    """For boards that are known to be meant for one of these."""
    return notations_for(puzzles[0].type, {puzzle.n: puzzle for puzzle in puzzles}.get)
