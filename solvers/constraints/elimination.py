"""Exact elimination on linear equations: which cells are free, and what follows from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

Equation = tuple[dict[int, int], int]  # the factor of each cell, and what they add up to
SparseRow = dict[int, Fraction]  # an equation's factors that are not zero, with its constant
CONSTANT = -1  # the constant's key in a SparseRow


@dataclass(frozen=True)
class Formula:
    """divisor × the cell = the sum of factor × cell over the factors, plus the constant."""

    factors: dict[int, int]
    constant: int
    divisor: int


class Span:
    """Linear combinations of some equations, kept in reduced row echelon form."""

    def __init__(self, equations: Iterable[Equation], order: list[int] | None = None) -> None:
        """Each equation is solved for the cell of it that comes last in `order`."""
        self.pivots: dict[int, SparseRow] = {}
        for equation in equations:
            if not (row := self._reduced(equation)):
                continue
            cells = row.keys() - {CONSTANT}
            pivot = max(cells, key=order.index if order else None, default=CONSTANT)
            row = {cell: factor / row[pivot] for cell, factor in row.items()}
            for other in self.pivots.values():
                _cancel(other, pivot, row)
            self.pivots[pivot] = row

    @property
    def contradictory(self) -> bool:
        return CONSTANT in self.pivots

    def __contains__(self, equation: Equation) -> bool:
        return not self._reduced(equation)

    def simplified(self, equation: Equation) -> Equation:
        """An equation that says the same wherever these hold, without the cells that follow."""
        row = self._reduced(equation)
        scale = lcm(*(factor.denominator for factor in row.values()))
        factors = {cell: int(factor * scale) for cell, factor in row.items()}
        return factors, factors.pop(CONSTANT, 0)

    def _reduced(self, equation: Equation) -> SparseRow:
        factors, constant = equation
        row = {cell: Fraction(f) for cell, f in (factors | {CONSTANT: constant}).items() if f}
        for pivot in row.keys() & self.pivots.keys():
            _cancel(row, pivot, self.pivots[pivot])
        return row


def _cancel(row: SparseRow, cell: int, pivot_row: SparseRow) -> None:
    """Subtract from the row the multiple of the pivot row that takes the cell out of it."""
    if not (multiple := row.get(cell)):
        return
    for other, factor in pivot_row.items():
        row[other] = row.get(other, 0) - multiple * factor
        if not row[other]:
            del row[other]


def solved(system: list[Equation], size: int) -> dict[int, Formula | None]:
    """The cells in search order, each free (None) or following from earlier ones.

    It is empty if the equations contradict each other.
    """
    order = _fullest_equation_first(system, size)
    span = Span(system, order)
    if span.contradictory:
        return {}
    formulas = {cell: _formula(cell, row) for cell, row in span.pivots.items()}

    def known_after(cell: int) -> tuple[int, bool]:
        needs = formulas[cell].factors if cell in formulas else [cell]
        return max(map(order.index, needs), default=-1), cell in formulas

    return {cell: formulas.get(cell) for cell in sorted(order, key=known_after)}


def _fullest_equation_first(system: list[Equation], size: int) -> list[int]:
    """The cells of the equation with the fewest open cells first, so that others follow soon."""
    order: list[int] = []
    open_cells = [set(factors) for factors, _ in system] + [set(range(size))]

    def urgency(cell: int) -> float:
        return sum(1 / len(cells) ** 2 for cells in open_cells if cell in cells)

    while len(order) < size:
        fullest = min((cells for cells in open_cells if cells), key=len)
        order.append(max(sorted(fullest), key=urgency))
        open_cells = [cells - {order[-1]} for cells in open_cells]
    return order


def _formula(cell: int, row: SparseRow) -> Formula:
    divisor = lcm(*(factor.denominator for factor in row.values()))
    others = sorted(row.keys() - {cell, CONSTANT})
    factors = {other: -int(row[other] * divisor) for other in others}
    return Formula(factors, int(row.get(CONSTANT, 0) * divisor), divisor)
