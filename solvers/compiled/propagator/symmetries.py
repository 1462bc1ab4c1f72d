"""Finds symmetries of a network, whether or not anybody declared them.

The candidates turn or mirror the grid, exchange some of its lines, or reverse the order of the
values. One is proved if it maps every constraint to a constraint of the same network.
"""

from collections import deque
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any, NamedTuple

import numpy as np

from ....models.terms import Shape
from ...clock import Clock
from .network import Expression, Network, Scope, Table, Total

GROUP_LIMIT = 64  # the kernel has a bit for each member but the identity
MOST_AXES = 3  # with more, the ways to turn a grid are too many to try
MOST_CELLS = 1000  # of a grid that is rearranged


class Move(NamedTuple):
    """Cell i of the image has the value of cell sources[i], or the opposite value."""

    sources: tuple[int, ...]
    reverses: bool

    def then(self, other: "Move") -> "Move":
        sources = tuple([self.sources[source] for source in other.sources])
        return Move(sources, self.reverses != other.reverses)


def proved_group(network: Network, shape: Shape, clock: Clock) -> list[Move]:
    """The identity comes first. Journals depend on which group this is."""
    identity = Move(tuple(range(len(network.cells))), False)
    group, generators = {identity}, []
    constraints = deque[Scope | Total]([*network.relations, *network.totals])
    for move in dict.fromkeys(_candidates(network, shape)):
        clock.check()
        if move not in group and _keeps_all(network, constraints, move):
            if not (larger := _generated(identity, [*generators, move])):
                break
            group, generators = larger, [*generators, move]
    return sorted(group)


def _candidates(network: Network, shape: Shape) -> Iterator[Move]:
    variable_of = {cell: variable for variable, cell in enumerate(network.cells)}
    for grid in _rearrangements(np.arange(len(network.board)).reshape(shape)):
        sources = grid.ravel()[network.cells].tolist()
        if all(source in variable_of for source in sources):
            for reverses in (False, True):
                yield Move(tuple(variable_of[source] for source in sources), reverses)


def _rearrangements(grid: Any) -> Iterator[Any]:
    if grid.ndim > MOST_AXES or grid.size > MOST_CELLS:
        yield grid
        return
    axes = range(grid.ndim)
    for order in permutations(axes):
        for steps in product((1, -1), repeat=grid.ndim):
            turned = grid.transpose(order)[tuple(slice(None, None, step) for step in steps)]
            if turned.shape == grid.shape:
                yield turned
    if len(set(grid.shape)) == 1:
        for lines in _exchanges(len(grid)):
            yield grid[np.ix_(*[lines] * grid.ndim)]
    for axis in axes:
        for lines in _exchanges(grid.shape[axis]):
            yield grid.take(lines, axis)


def _exchanges(length: int) -> Iterator[list[int]]:
    """Orders of the lines: opposite ones or neighbours exchanged, or all moved on by one."""

    def exchanged(*pairs: tuple[int, int]) -> list[int]:
        lines = list(range(length))
        for one, other in pairs:
            lines[one], lines[other] = lines[other], lines[one]
        return lines

    yield from (exchanged((line, -1 - line)) for line in range(length // 2))
    for line in range(length // 2 - 1):
        yield exchanged((line, line + 1), (-1 - line, -2 - line))
    yield from (exchanged((line, line + 1)) for line in range(length - 1))
    yield [*range(1, length), 0]


def _generated(identity: Move, generators: list[Move]) -> set[Move] | None:
    """All their products, or None if those are too many."""
    members, waiting = {identity}, [identity]
    while waiting:
        member = waiting.pop()
        new = {member.then(generator) for generator in generators} - members
        members |= new
        waiting += new
        if len(members) > GROUP_LIMIT:
            return None
    return members


def _keeps_all(network: Network, constraints: deque[Scope | Total], move: Move) -> bool:
    """One that is not kept stays at the front, since it will most likely refute the next move."""
    for _ in range(len(constraints)):
        if not _keeps(network, constraints[0], move):
            return False
        constraints.rotate()
    return True


def _keeps(network: Network, constraint: Scope | Total, move: Move) -> bool:
    if isinstance(constraint, Total):
        tables = network.expression(constraint).tables
        moved = dict(_moved(scope, table, move) for scope, table in tables.items())
        return Total.of(Expression(moved), constraint.bounds) in network.totals
    scope, image = _moved(constraint, network.relations[constraint], move)
    return scope in network.relations and np.array_equal(image, network.relations[scope])


def _moved(scope: Scope, table: Table, move: Move) -> tuple[Scope, Table]:
    """The table that says of a board what this one says of its image. Helpers stay as they are."""
    cells = [move.sources[variable] for variable in scope if variable < len(move.sources)]
    variables = [*cells, *scope[len(cells) :]]
    if move.reverses and cells:
        table = table[(slice(None, None, -1),) * len(cells)]
    axes = sorted(range(len(scope)), key=variables.__getitem__)
    return tuple(sorted(variables)), table.transpose(axes)
