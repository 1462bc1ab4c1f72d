"""What `solve` can optimise: the distance from a grid, a weight, or a user's expression."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, TypeAlias

from ..models.errors import CPSAT_LIMIT, BadInput, defined_at, located, too_large, whole
from ..models.puzzle import HEADROOM, Puzzle
from ..models.safeguards import for_a_user, strict_conditions
from ..models.terms import Model, Variables

Grid = Sequence[Sequence[int | None]]  # laid out as the board is drawn; None counts for nothing
Expression = Callable[..., Any]  # of x, or of the model and x


@dataclass(frozen=True)
class GridObjective:
    puzzle: Puzzle
    grid: Grid
    nearest: bool  # the least distance from the grid, rather than the greatest weight

    @property
    def maximises(self) -> bool:
        return not self.nearest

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


@dataclass(frozen=True)
class FunctionObjective:
    function: Expression
    maximises: bool
    origin: str | None = None  # FILE.py:function; empty if it comes with the puzzle

    def expression(self, model: Model, x: Variables) -> Any:
        from ortools.sat.python import cp_model

        file, line = defined_at(self.function)
        try:
            parameters = inspect.signature(self.function).parameters.values()
            takes_model = len([each for each in parameters if each.default is each.empty]) > 1
            with strict_conditions():
                total = self.function(*([model] if takes_model else []), for_a_user(x))
        except (Exception, SystemExit) as error:
            if self.origin == "":
                raise
            raise BadInput(f"the objective fails: {located(error, file)}") from None
        if isinstance(total, cp_model.LinearExpr) and total.is_integer():
            return total
        if isinstance(total, Integral) and not isinstance(total, bool):
            return cp_model.LinearExpr.constant(int(total))
        raise BadInput(
            f"{file}, line {line}: the objective returns {total!s:.60}, "
            "and not a linear expression with whole factors, such as x.sum()"
        )


Objective: TypeAlias = GridObjective | FunctionObjective


def objective_of(
    puzzle: Puzzle,
    nearest: Grid | None,
    weights: Grid | None,
    minimize: Expression | None,
    maximize: Expression | None,
) -> Objective | None:
    """At most one of the four is given."""
    if (function := minimize if maximize is None else maximize) is not None:
        if not callable(function):
            raise BadInput(f"an objective is a function of x, not {function!r:.60}")
        return FunctionObjective(function, maximises=maximize is not None)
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
    return GridObjective(puzzle, entries, nearest=nearest is not None)
