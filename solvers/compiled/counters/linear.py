"""Counts squares under any linear rules: free cells are tried, and the others follow."""

from collections import Counter
from itertools import product
from typing import Any

import numpy as np

from ....models.puzzle import Puzzle
from ...constraints.elimination import Equation
from ..kernels import first_bit, kernel


def equations(puzzle: Puzzle) -> list[Equation]:
    """The additive rules, stated afresh so that the counter is a witness of its own."""
    n = puzzle.n
    grid, total, pair = np.arange(n * n).reshape(n, n), n * (n * n + 1) // 2, n * n + 1

    def diagonals(square: Any) -> list[Any]:
        return [square.diagonal(), square[::-1].diagonal()]

    inner = grid[1:-1, 1:-1]
    inner_lines = [*inner, *inner.T, *diagonals(inner)] if n == 5 else []
    blocks = [np.roll(grid, shift, (0, 1))[:2, :2].ravel() for shift in product(range(n), repeat=2)]
    across = np.roll(grid, (n // 2, n // 2), (0, 1))
    # (cells added, cells subtracted, result)
    stated: dict[str, list[tuple[Any, Any, int]]] = {
        "rows": [(line, [], total) for line in grid],
        "columns": [(line, [], total) for line in grid.T],
        "diagonals": [(line, [], total) for line in diagonals(grid)],
        "pandiagonal": [(d, [], total) for k in range(n) for d in diagonals(np.roll(grid, k, 0))],
        "associative": [([cell, n * n - 1 - cell], [], pair) for cell in range(n * n)],
        "concentric": [(line, inner[0], 0) for line in inner_lines],
        "most-perfect": [([], [], n % 2)]  # 0 = 1, which rules out an odd order
        + [(block, blocks[0], 0) for block in blocks]
        + [(cells, [], pair) for cells in zip(grid.flat, across.flat)],
    }
    chosen = [e for name, listed in stated.items() if puzzle.has(name) for e in listed]
    chosen += [([cell], [], value) for cell, value in puzzle.clues.givens]
    system = []
    for plus, minus, constant in chosen:
        factors = Counter(map(int, plus))
        factors.subtract(map(int, minus))
        system.append((dict(factors), constant))
    return system


@kernel
def count_squares(allowed: Any, terms: Any, constants: Any, floors: Any, stop: Any) -> int:
    """All arrays go by step. `terms[step]` lists (earlier step, factor) up to a factor of 0,
    `constants[step]` is (constant, divisor or 0 for a free cell), and `floors[step]` is a mask
    of the earlier steps whose values this one must exceed."""
    size = len(allowed)
    values, untried = np.zeros(size, np.int64), np.zeros(size, np.int64)
    unused, free_before = np.zeros(size + 1, np.int64), np.zeros(size + 1, np.int64)
    unused[0], free_before[0] = -1, -1
    for step in range(size):
        free_before[step + 1] = free_before[step] if constants[step, 1] else step
    total = step = 0
    while not stop[0]:
        options = allowed[step] & unused[step]
        below = floors[step]
        while below:
            options &= -2 << values[first_bit(below)]
            below &= below - 1
        divisor = constants[step, 1]
        if divisor:
            value, term = constants[step, 0], 0
            while terms[step, term, 1]:
                value += terms[step, term, 1] * values[terms[step, term, 0]]
                term += 1
            if divisor > 1:
                value = 0 if value % divisor else value // divisor
            options &= 1 << max(0, min(value, 62))
        if step == size - 1:
            total += 1 if options else 0
            options = 0
        untried[step] = options
        while step >= 0 and not untried[step]:
            step = free_before[step]
        if step < 0:
            break
        values[step] = first_bit(untried[step])
        untried[step] &= untried[step] - 1
        unused[step + 1] = unused[step] & ~(1 << values[step])
        step += 1
    return total
