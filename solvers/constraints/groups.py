"""Groups that rearrange a board, and proofs that they keep the constraints that are posted.

The group of a magic square is chosen by the names of its rules. The counter relies on that, since
it restates the rules anyway. CP-SAT first proves that the group keeps what is really posted.

A proof compares the constraints with their images. That is enough but not necessary, so False means
only that there is no proof.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import permutations, product, starmap

import numpy as np
from numpy.typing import NDArray

from ...models.puzzle import Puzzle
from ...models.queens.definition import QUEENS
from ...models.symmetry import square_symmetries
from ...models.terms import Placement
from .elimination import Span
from .posted import Posted, as_equation
from .statement import Statement

Group = NDArray[np.intp]  # one row per member: image[cell] = board[member[cell]]
Order = tuple[int, ...]  # a rearrangement of the rows, or of the columns

# The largest orders at which the members are few enough to be listed.
ANY_GROUP_UP_TO, FREE_ORDERS_UP_TO, PAIRED_ORDERS_UP_TO = 16, 5, 7
LARGEST_PROVED = 200  # queens; the proof of symmetry looks at every square, open or not


def group_of(puzzle: Puzzle) -> Group:
    """For a square of different values, so that every orbit has the group's size."""
    n, unclued = puzzle.n, puzzle.without_clues()
    if not unclued.symmetric or n > ANY_GROUP_UP_TO:
        return np.arange(puzzle.size)[None]  # the identity alone
    rows, columns = np.array(_line_orders(unclued)).transpose(1, 0, 2)
    moves = (rows[:, :, None] * n + columns[:, None, :]).reshape(-1, n * n)
    members = np.unique(moves[:, np.array(square_symmetries(n))].reshape(-1, n * n), axis=0)
    for cell, _ in puzzle.clues.givens:
        members = members[members[:, cell] == cell]
    return members


def _line_orders(puzzle: Puzzle) -> list[tuple[Order, Order]]:
    """The rearrangements of the rows and of the columns that keep the rules."""
    n = puzzle.n
    unchanged = [(tuple(range(n)), tuple(range(n)))]
    if not all(rule.builtin for rule in puzzle.rules):
        return unchanged
    names = {rule.name for rule in puzzle.rules} - {"distinct"}
    if names == {"rows", "columns"} and n <= FREE_ORDERS_UP_TO:
        return list(product(permutations(range(n)), permutations(range(n))))
    if names <= {"rows", "columns", "diagonals", "associative"} and n <= PAIRED_ORDERS_UP_TO:
        return [(order, order) for order in permutations(range(n)) if _keeps_opposites(order)]
    if names <= {"rows", "columns", "diagonals", "pandiagonal"} and "pandiagonal" in names:
        shifts = [tuple((line + shift) % n for line in range(n)) for shift in range(n)]
        return list(product(shifts, shifts))
    return unchanged


def _keeps_opposites(order: Order) -> bool:
    return all(line + opposite == len(order) - 1 for line, opposite in zip(order, order[::-1]))


def orderings(group: Group, cells: list[int]) -> list[tuple[int, int]]:
    """Pairs (a, b) such that board[a] < board[b] holds of exactly one board in each orbit."""
    return [(cell, member[cell]) for cell, member in _stabiliser_chain(group, cells)]


def generators(group: Group) -> list[list[int]]:
    """A few members, of which every member is a product."""
    return [member for _, member in _stabiliser_chain(group, list(range(group.shape[1])))]


def _stabiliser_chain(group: Group, cells: list[int]) -> Iterator[tuple[int, list[int]]]:
    """For each cell in turn, a member for each place that it can go to while those before stay."""
    for cell in cells:
        _, firsts = np.unique(group[:, cell], return_index=True)
        yield from ((cell, member) for member in group[firsts].tolist() if member[cell] != cell)
        group = group[group[:, cell] == cell]


def is_symmetric(posted: Posted) -> bool:
    """Whether the puzzle's own symmetries are proved to keep what is posted."""
    puzzle = posted.puzzle
    if puzzle.type is QUEENS:
        return puzzle.n <= LARGEST_PROVED and _keeps_lines(posted)
    moves = puzzle.symmetry.permutations
    return moves is not None and keeps_statements(posted, [], moves)


def _keeps_lines(posted: Posted) -> bool:
    """For queens under AllDifferents alone. Two mirrors generate all eight symmetries.

    A line is a set of placements of which a board has at most one: those of one cell, or those
    that make the terms of one AllDifferent equal.
    """
    if not posted.only_differences:
        return False
    puzzle = posted.puzzle
    lines = {frozenset((cell, value) for value in puzzle.domain) for cell in range(puzzle.size)}
    for offsets in posted.differences:
        making: dict[int, set[Placement]] = defaultdict(set)
        for cell, value in product(offsets, puzzle.domain):
            making[value + offsets[cell]].add((cell, value))
        lines |= set(map(frozenset, making.values()))
    mirrors = [lambda file, rank: (puzzle.n - 1 - file, rank), lambda file, rank: (rank, file)]
    return all(frozenset(starmap(mirror, line)) in lines for mirror in mirrors for line in lines)


def keeps_statements(
    posted: Posted, further: list[Statement], moves: Iterable[Sequence[int]]
) -> bool:
    """For permutations of the cells. `further` are more statements, on the cells alone."""
    if not posted.understood:
        return False
    statements = [*posted.statements, *further]
    unchanged = {variable: variable for variable in range(len(posted.bounds))}
    stated = {statement.renamed(unchanged) for statement in statements}

    @cache
    def implied_equations() -> Span:
        return Span(as_equation(statement) for statement in statements if statement.equation)

    for permutation in moves:
        new_name = dict(enumerate(permutation))
        for (cell, value), index in posted.literals.items():
            if (permutation[cell], value) not in posted.literals:
                return False
            new_name[index] = posted.literals[permutation[cell], value]
        for image in (statement.renamed(new_name) for statement in statements):
            if image in stated:
                continue
            if not (image.equation and as_equation(image) in implied_equations()):
                return False
    return True
