"""A board as Python users get it: a list that draws itself."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .catalog import n_queens
from .errors import BadInput, whole
from .grids.definition import grid_puzzle
from .puzzle import Puzzle
from .rules import Violation
from .terms import Cells

MARKED_FAULTS = 50  # a board with more has only its first ones marked


class Board(list[Any]):
    """A grid's rows, or the queens' ranks counted from 0. `print` and notebooks draw it.

    Make one of such a list, as in `Board([1, 3, 0, 2])`. Or give a `puzzle` and its `cells`, as
    rows or in one flat list; those whose indices are `marked` then stand out in the drawing.
    """

    def __init__(
        self,
        puzzle: Puzzle | Iterable[Any],
        cells: Iterable[Any] | None = None,
        marked: Iterable[int] = (),
    ) -> None:
        if not isinstance(puzzle, Puzzle):
            puzzle, cells = _puzzle_for(_array_of(puzzle))
        elif type(cells) is not tuple or type(cells[0]) is not int:
            cells = tuple(_array_of(cells).flat)
        if len(cells) != puzzle.size:
            raise BadInput(f"a board of {puzzle} has {puzzle.size} cells, not {len(cells)}")
        super().__init__(puzzle.layout.nested(cells))
        self.puzzle = puzzle
        self.marked = frozenset(marked)
        self.shaded: frozenset[int] = frozenset()  # the cells of a grid that a message names

    def __str__(self) -> str:
        return self.puzzle.layout.as_text(flat(self), self.puzzle.clues, self.marked)

    def _repr_html_(self) -> str:
        return self.puzzle.layout.as_html(flat(self), self.puzzle.clues, self.marked, self.shaded)


def _array_of(items: Any) -> np.ndarray:
    array = np.array(list(items) if isinstance(items, Iterable) else [], dtype=object)
    if not array.size:
        raise BadInput(f"a board is a list of ranks or of rows, not {items!r:.60}")
    cells = [whole(value, "each cell of a board") for value in array.flat]
    return np.array(cells, dtype=object).reshape(array.shape)


def _puzzle_for(board: np.ndarray) -> tuple[Puzzle, Cells]:
    """One that draws the board, and its cells."""
    cells = tuple(board.flat)
    if board.ndim > 1:
        return grid_puzzle(board.shape, cells), cells
    for rank in cells:
        if rank not in range(len(cells)):
            raise BadInput(f"rank {rank} is off the board, whose ranks are 0 to {len(cells) - 1}")
    return n_queens(len(cells)), cells


def flat(board: Board) -> Cells:
    return board.puzzle.layout.flat(board)


def exported(board: Board) -> list[Any]:
    """The board as text and JSON give it: ranks count from 1."""
    return board.puzzle.layout.exported(board)


def with_faults_marked(
    puzzle: Puzzle, cells: Cells, violations: Sequence[Violation], rule: str | None = None
) -> Board:
    """With a `rule`, only its violations are named beside the drawing."""
    located = [fault for fault in violations if fault.cells]
    named = [fault for fault in located if rule in (None, fault.rule)][:MARKED_FAULTS]
    named_cells = frozenset(cell for fault in named for cell in fault.cells)
    culprits = puzzle.layout.culprits([set(fault.cells) for fault in located[:MARKED_FAULTS]])
    board = Board(puzzle, cells, culprits or named_cells)
    board.shaded = named_cells
    return board
