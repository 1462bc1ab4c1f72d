"""Exact elimination on a square's linear equations: which cells are free, and which follow."""

from fractions import Fraction
from math import lcm

Equation = tuple[dict[int, int], int]  # the factor of each cell, and what they add up to


def solved(system: list[Equation], size: int) -> list[tuple[int, list[int] | None]] | None:
    """The cells in search order, each free (None) or given by [factor per cell..., c, divisor].

    None if the equations contradict each other.
    """
    order: list[int] = []
    open_cells = [set(factors) for factors, _ in system] + [set(range(size))]
    while len(order) < size:  # the cells of the fullest line first, so that others follow soon
        fullest = min((cells for cells in open_cells if cells), key=len)
        weight = {c: sum(1 / len(s) ** 2 for s in open_cells if c in s) for c in sorted(fullest)}
        order.append(max(weight, key=weight.__getitem__))
        open_cells = [cells - {order[-1]} for cells in open_cells]

    rows = [
        [Fraction(factors.get(cell, 0)) for cell in range(size)] + [Fraction(c)]
        for factors, c in system
    ]
    pivots: dict[int, list[Fraction]] = {}
    for cell in reversed(order):  # Gauss-Jordan from the back: a cell follows from earlier ones
        if pivot := next((row for row in rows if row[cell]), None):
            pivot = [entry / pivot[cell] for entry in pivot]
            for row in (row for row in [*rows, *pivots.values()] if row[cell]):
                factor = row[cell]
                row[:] = [entry - factor * p if p else entry for entry, p in zip(row, pivot)]
            pivots[cell] = pivot
    if any(row[-1] for row in rows):
        return None

    def moment(cell: int) -> tuple[int, bool]:
        needs = (
            [c for c in range(size) if c != cell and pivots[cell][c]] if cell in pivots else [cell]
        )
        return max(map(order.index, needs), default=-1), cell in pivots

    steps: list[tuple[int, list[int] | None]] = []
    for cell in sorted(order, key=moment):
        formula = None
        if cell in pivots:
            divisor = lcm(*(entry.denominator for entry in pivots[cell]))
            *scaled, constant = (int(entry * divisor) for entry in pivots[cell])
            formula = [0 if c == cell else -f for c, f in enumerate(scaled)] + [constant, divisor]
        steps.append((cell, formula))
    return steps
