"""The values that stay open for each cell, once clues or choices have been propagated."""

from collections import defaultdict
from collections.abc import Sequence

from ...models.puzzle import Puzzle
from .posted import Difference, Domains


def open_values(puzzle: Puzzle, differences: list[Difference]) -> Domains:
    """What the givens and the blocked squares leave. An empty domain means no solution."""
    every = puzzle.values if isinstance(puzzle.values, range) else sorted(puzzle.domain)
    given: dict[int, set[int]] = defaultdict(set)
    blocked: dict[int, set[int]] = defaultdict(set)
    for cell, value in puzzle.clues.givens:
        given[cell].add(value)
    for cell, value in puzzle.clues.blocked:
        blocked[cell].add(value)

    taken: list[dict[int, set[int]]] = []  # for each difference, the givens that make each number
    for offsets in differences:
        taken.append(defaultdict(set))
        for cell, value in puzzle.clues.givens:
            if cell in offsets:
                taken[-1][value + offsets[cell]].add(cell)

    def unclaimed(
        values: Sequence[int], index: int, offset: int | None, cell: int
    ) -> Sequence[int]:
        """The values with which the cell makes no number that another cell's given makes."""
        makers, itself = taken[index], {cell}
        if offset is None or not makers:
            return values
        return [v for v in values if makers.get(v + offset, itself) == itself]

    # Open cells whose first offsets are alike share that much of the filtering.
    shared: dict[tuple[int | None, ...], Sequence[int]] = {}
    domains = []
    for cell in range(puzzle.size):
        terms = tuple(offsets.get(cell) for offsets in differences)
        values = every
        if cell in given:
            values = list(given[cell]) if len(given[cell]) == 1 else []
        for index, offset in enumerate(terms):
            if cell in given:
                values = unclaimed(values, index, offset, cell)
            elif offset is not None and taken[index]:
                if (key := terms[: index + 1]) not in shared:
                    shared[key] = unclaimed(values, index, offset, cell)
                values = shared[key]
        domains.append([v for v in values if v not in blocked[cell]] if blocked[cell] else values)
    return domains


def after_placing(
    differences: list[Difference], domains: Domains, cell: int, value: int
) -> Domains:
    """What the differences leave open once the cell holds the value."""
    through = [(offsets, value + offsets[cell]) for offsets in differences if cell in offsets]
    left: list[Sequence[int]] = []
    for other, values in enumerate(domains):
        if other == cell:
            left.append([value] if value in values else [])
        else:
            closed = {number - offsets[other] for offsets, number in through if other in offsets}
            left.append([v for v in values if v not in closed])
    return left
