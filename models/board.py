"""A board as Python users get it: a list that draws itself."""

from collections.abc import Iterable, Sequence
from typing import Any

from .puzzle import Puzzle
from .rules import Violation
from .terms import Cells

MARKED_FAULTS = 50  # a board with more has only its first ones marked


class Board(list[Any]):
    """A square's rows, or the queens' ranks counted from 0. `print` and notebooks draw it."""

    def __init__(self, puzzle: Puzzle, cells: Cells, marked: Iterable[int] = ()) -> None:
        super().__init__(puzzle.layout.nested(cells))
        self._puzzle = puzzle
        self._marked = frozenset(marked)

    def __str__(self) -> str:
        return self._puzzle.layout.as_text(flat(self), self._puzzle.clues, self._marked)

    def _repr_html_(self) -> str:
        return self._puzzle.layout.as_html(flat(self), self._puzzle.clues, self._marked)


def flat(board: Board) -> Cells:
    return board._puzzle.layout.flat(board)


def exported(board: Board) -> list[Any]:
    """The board as text and JSON give it: ranks count from 1."""
    return board._puzzle.layout.exported(board)


def with_faults_marked(puzzle: Puzzle, cells: Cells, violations: Sequence[Violation]) -> Board:
    faulty = [set(fault.cells) for fault in violations[:MARKED_FAULTS] if fault.cells]
    return Board(puzzle, cells, puzzle.layout.cells_to_mark(faulty) if faulty else ())
