"""What `solve` can optimise: the distance from a grid, or the weight under a board."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..models.errors import CPSAT_LIMIT, BadInput, too_large, whole
from ..models.puzzle import HEADROOM, Puzzle
from ..models.terms import Cells

Grid = Sequence[Sequence[int | None]]  # laid out as the board is drawn; None counts for nothing


@dataclass(frozen=True)
class Objective:
    puzzle: Puzzle
    grid: Grid
    nearest: bool  # the least distance from the grid, rather than the greatest weight

    def entry(self, cell: int, value: int) -> int | None:
        x, y = self.puzzle.layout.position(cell, value)
        return self.grid[y][x]

    def score(self, cell: int, value: int) -> int:
        """What one placement adds to the objective."""
        entry = self.entry(cell, value)
        if entry is None:
            return 0
        if self.nearest:
            return abs(value - entry)
        return entry * value if self.puzzle.layout.shows_values else entry

    def of(self, board: Cells) -> int:
        return sum(self.score(cell, value) for cell, value in enumerate(board))

    def better(self, board: Cells, other: Cells) -> Cells:
        return (min if self.nearest else max)(board, other, key=self.of)


def objective_of(puzzle: Puzzle, nearest: Grid | None, weights: Grid | None) -> Objective | None:
    grid, what = (weights, "weights") if nearest is None else (nearest, "nearest")
    if grid is None:
        return None
    rows, columns = puzzle.layout.rows, puzzle.layout.columns
    if nearest is not None and not puzzle.layout.shows_values:
        raise BadInput(f"nearest is for magic squares, not {puzzle.kind}")
    if len(grid) != rows or any(len(row) != columns for row in grid):
        raise BadInput(f"the {what} grid must be {rows}×{columns}; it has {len(grid)} rows")
    entries = [[v if v is None else whole(v, f"each entry of {what}") for v in row] for row in grid]
    largest = max(abs(entry or 0) for row in entries for entry in row)
    if largest * puzzle.size * HEADROOM > CPSAT_LIMIT:
        raise too_large(f"the entry {largest}")
    return Objective(puzzle, entries, nearest=nearest is not None)
