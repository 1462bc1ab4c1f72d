"""Rearrangements of a square that keep its rules, and the orderings that pick one of each."""

from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from ..models.puzzle import Puzzle
from ..models.symmetry import square_symmetries

Group = NDArray[np.intp]  # one row per member: image[cell] = board[member[cell]]


def group_of(puzzle: Puzzle) -> Group:
    """Members turn a solution into a different solution, so all orbits have the group's size."""
    n = puzzle.n
    free = puzzle.under(rule for rule in puzzle.rules if not rule.clues)
    distinct = puzzle.has("distinct") and len(puzzle.domain) == len(puzzle.values)
    if not (free.symmetric and distinct and n <= 16):
        return np.arange(n * n)[None]
    names = {rule.name if rule.builtin else "" for rule in free.rules} - {"distinct"}
    orders: list[tuple[tuple[int, ...], tuple[int, ...]]] = [(tuple(range(n)), tuple(range(n)))]
    if names == {"rows", "columns"} and n <= 5:
        orders = list(product(permutations(range(n)), permutations(range(n))))
    elif names <= {"rows", "columns", "diagonals", "associative"} and n <= 7:
        # The same reordering of rows and columns, one that keeps opposite lines opposite.
        paired = (
            p for p in permutations(range(n)) if all(a + b == n - 1 for a, b in zip(p, p[::-1]))
        )
        orders = [(order, order) for order in paired]
    elif names <= {"rows", "columns", "diagonals", "pandiagonal"} and "pandiagonal" in names:
        shifts = [tuple((i + shift) % n for i in range(n)) for shift in range(n)]
        orders = list(product(shifts, shifts))
    rows, columns = np.array(orders).transpose(1, 0, 2)
    moves = (rows[:, :, None] * n + columns[:, None, :]).reshape(-1, n * n)
    members = np.unique(moves[:, np.array(square_symmetries(n))].reshape(-1, n * n), axis=0)
    for cell, _ in puzzle.clues.givens:
        members = members[members[:, cell] == cell]
    return members


def orderings(group: Group, cells: list[int]) -> list[tuple[int, int]]:
    """Pairs (a, b) such that board[a] < board[b] holds of exactly one board in each orbit."""
    pairs = []
    for cell in cells:
        pairs += [(cell, int(other)) for other in np.unique(group[:, cell]) if other != cell]
        group = group[group[:, cell] == cell]
    return pairs
