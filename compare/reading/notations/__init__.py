"""The notations of each layout. Where two fit a run equally well, the earlier one is taken."""

from collections.abc import Callable
from dataclasses import dataclass

from ....models.found import Found
from ....models.layout import Layout
from ....models.queens.layout import Chessboard
from .coordinates import ChessSquares, NamedSquares, Pairs
from .drawings import Aligned, Drawing
from .fen import Fen
from .notation import Notation
from .placing import TELLING_SIZE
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


@dataclass(frozen=True)
class Notations:
    known: tuple[Notation, ...]
    telling_size: int  # the smallest at which they can be told apart
    only_cell: Callable[[str, Notation | None], int | None]  # a line as the board of size 1
    are_sums: Callable[[tuple[int, ...], Found], bool]  # whether numbers are sums of this board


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
        lambda numbers, board: False,
    ),
}
