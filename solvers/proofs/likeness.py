"""Two usual ways in which the models of one problem differ, though both are right.

One may count from 1 where the other counts from 0. Or one may break symmetry. A script declares no
symmetries, so the usual ones are tried on the list of its solutions.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from ...models.puzzle import Puzzle
from ...models.puzzle_type import word_of
from ...models.terms import Cells
from ..constraints.stated import restored
from ..constraints.statement import PortableModel, Sum, domains_of, reach

COUNTS_FROM_ONE = "they differ only in that one counts from 0 and the other from 1"
BREAKS_SYMMETRY = "they differ only in that {} breaks symmetry, and keeps a board of every class"

Map = Callable[[Cells], Cells]


def counted_alike(model: PortableModel, puzzle: Puzzle) -> PortableModel | None:
    """With each of its arrays shifted by one, if that makes it begin where the puzzle's does."""
    domains, cells_of = domains_of(restored(model)), defaultdict(list)
    places = puzzle.type.places or {str(cell): puzzle.values[0] for cell in range(puzzle.size)}
    for cell, place in enumerate(places):
        cells_of[word_of(place)].append(cell)
    sums, lows = list(model.expressions), list(places.values())
    for cells in () if model.is_boolean else cells_of.values():
        ours, theirs = min(lows[c] for c in cells), min(reach(sums[c], domains)[0] for c in cells)
        for cell in cells if {ours, theirs} == {0, 1} else ():
            sums[cell] = Sum(sums[cell].terms, sums[cell].offset + ours - theirs)
    return None if tuple(sums) == model.expressions else replace(model, expressions=tuple(sums))


def keeps_every_class(fewer: Set[Cells], more: Set[Cells], puzzle: Puzzle) -> bool:
    """Under those of the usual symmetries that the larger set has."""
    if not (fewer and fewer < more):
        return False
    values = sorted({value for board in more for value in board})
    maps = [each for each in _usual_maps(puzzle, values) if all(each(b) in more for b in more)]
    reached, waiting = set(fewer), list(fewer)
    while waiting:
        board = waiting.pop()
        images = {each(board) for each in maps} - reached
        reached |= images
        waiting += images
    return reached == more


def _usual_maps(puzzle: Puzzle, values: list[int]) -> Iterator[Map]:
    """Cells are mirrored, rotated, transposed or exchanged, and values reversed or exchanged."""
    grid = np.arange(puzzle.size).reshape(puzzle.shape)
    orders = [grid.T] if grid.T.shape == grid.shape else []
    for axis, length in enumerate(grid.shape):
        orders += [np.flip(grid, axis), np.roll(grid, 1, axis)]
        for first in range(length - 1):
            exchanged = [*range(first), first + 1, first, *range(first + 2, length)]
            orders.append(grid.take(exchanged, axis))
    yield from (partial(_moved, order.ravel().tolist()) for order in orders)
    renamings = [dict(zip(values, values[::-1])), *({a: b, b: a} for a, b in pairwise(values))]
    yield from (partial(_renamed, renaming) for renaming in renamings)
    if grid.ndim == 1:  # the inverse of a permutation
        yield lambda board: tuple((np.argsort(board) + values[0]).tolist())


def _moved(order: list[int], board: Cells) -> Cells:
    return tuple([board[cell] for cell in order])


def _renamed(renaming: dict[int, int], board: Cells) -> Cells:
    return tuple([renaming.get(value, value) for value in board])
