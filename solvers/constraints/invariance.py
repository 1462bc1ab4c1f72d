"""Proofs that a symmetry maps the solutions of posted constraints to solutions.

Each compares the constraints with their images. That is enough but not necessary, so False means
only that there is no proof.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product

from ...models.terms import Placement
from .elimination import Span
from .posted import Posted, as_equation
from .statement import Statement


def keeps_lines(posted: Posted, symmetries: Iterable[Callable[[int, int], Placement]]) -> bool:
    """For a model of AllDifferents alone, and symmetries that map placements to placements.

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
    return all(
        frozenset(symmetry(*placement) for placement in line) in lines
        for symmetry in symmetries
        for line in lines
    )


def keeps_statements(
    posted: Posted, further: list[Statement], permutations: Iterable[Sequence[int]]
) -> bool:
    """For permutations of the cells. `further` are more statements, on the cells alone."""
    if not posted.understood:
        return False
    statements = [*posted.statements, *further]
    unchanged = {
        variable: variable for variable in range(posted.puzzle.size + len(posted.literals))
    }
    stated = {statement.renamed(unchanged) for statement in statements}

    @cache
    def implied_equations() -> Span:
        return Span(as_equation(statement) for statement in statements if statement.equation)

    for permutation in permutations:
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
