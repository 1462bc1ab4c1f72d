"""A board as Python users get it: a list that draws itself."""

from collections.abc import Iterable
from typing import Any

from . import drawing
from .notation import chess
from .puzzle import Puzzle
from .terms import Cells


class Board(list[Any]):
    """A square's rows, or the queens' ranks counted from 0. `print` and notebooks draw it."""

    def __init__(self, puzzle: Puzzle, cells: Cells, marked: Iterable[int] = ()) -> None:
        n = puzzle.n
        rows = (list(cells[start : start + n]) for start in range(0, n * n, n))
        super().__init__(cells if puzzle.kind == "queens" else rows)
        self._puzzle = puzzle
        self._marked = frozenset(marked)

    def __str__(self) -> str:
        return drawing.as_text(self._puzzle, flat(self), self._marked)

    def _repr_html_(self) -> str:
        return drawing.as_html(self._puzzle, flat(self), self._marked)


def flat(board: Board) -> Cells:
    return tuple(board) if board._puzzle.kind == "queens" else tuple(v for r in board for v in r)


def from_one(board: Board) -> list[Any]:
    """The board as text and JSON give it: ranks count from 1."""
    return [rank + 1 for rank in board] if board._puzzle.kind == "queens" else list(board)


def one_line(board: Board) -> str:
    if board._puzzle.kind == "queens":
        return chess(tuple(board))
    return " / ".join(" ".join(map(str, row)) for row in board)
