"""Splits the count of magic squares of order 3 to 5.

Order 5 with few givens is counted as pairs of partitions (partitions.py). Under any other linear
rules, the free cells are tried and the others follow.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import permutations, product
from typing import Any

import numpy as np

from ....models.puzzle import Puzzle
from ....models.symmetry import square_symmetries
from ...clock import Clock
from ...constraints.elimination import Equation, solved
from ...constraints.groups import group_of, orderings
from ...job import Job
from ...outcome import Outcome, Status
from ...parallel.parts import Split
from ..kernels import first_bit, kernel
from . import partitions

FEW_GIVENS = 2  # with more, the plain search has little left to do and is the faster one


def split(job: Job) -> Split:
    puzzle, classes = job.puzzle, job.task.classes
    if puzzle.n == 5 and puzzle.without_clues().classic and len(puzzle.clues.givens) <= FEW_GIVENS:
        found = partitions.split(puzzle, False, Clock(None))
    else:
        found = _split_by_free_cells(puzzle)
    if not classes:
        return found
    # Values differ, so an image is a solution exactly if the symmetry leaves the givens in place.
    keeping = [
        s for s in square_symmetries(puzzle.n) if all(s[c] == c for c, _ in puzzle.clues.givens)
    ]
    return replace(found, divisor=len(keeping))


@dataclass(frozen=True)
class LinearCounter:
    terms: Any
    constants: Any
    floors: Any
    weight: int

    def __call__(self, part: list[tuple[int, int]], clock: Clock) -> Outcome:
        size, stop = len(self.floors), clock.stopped
        allowed = np.full(size, (2 << size) - 2, np.int64)
        for step, value in part:
            allowed[step] &= 1 << value
        tables = (self.terms.copy(), self.constants.copy(), self.floors.copy())
        count = count_squares(allowed, *tables, stop)
        return Outcome(Status.of_search(not stop[0]), count=self.weight * int(count))


def _cells_to_fix(free_cells: int) -> int:
    """More freedom means a longer count, which needs more and smaller parts."""
    if free_cells < 9:
        return 1
    return 2 if free_cells < 15 else 3


def _split_by_free_cells(puzzle: Puzzle) -> Split:
    size = puzzle.size
    formulas = solved(equations(puzzle), size)
    step_of = {cell: step for step, cell in enumerate(formulas)}
    terms, constants = np.zeros((size, size, 2), np.int64), np.zeros((size, 2), np.int64)
    for step, formula in enumerate(formulas.values()):
        if formula:
            constants[step] = formula.constant, formula.divisor
            for term, (cell, factor) in enumerate(formula.factors.items()):
                terms[step, term] = step_of[cell], factor
    group, floors = group_of(puzzle), np.zeros(size, np.int64)
    pairs = [(step_of[a], step_of[b]) for a, b in orderings(group, list(step_of))]
    for smaller, larger in pairs:
        floors[larger] |= 1 << smaller

    free = [step for step, formula in enumerate(formulas.values()) if not formula]
    leading = free[: _cells_to_fix(len(free))]
    choices = [dict(zip(leading, v)) for v in permutations(range(1, size + 1), len(leading))]
    parts = [
        list(chosen.items())
        for chosen in (choices if formulas else [])
        if all(chosen[a] < chosen[b] for a, b in pairs if a in chosen and b in chosen)
    ]
    counter = LinearCounter(terms, constants, floors, len(group))
    return Split(f"magic-linear-1/{len(group)}", parts, counter, threads=True, idle=[(0, 0)])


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
