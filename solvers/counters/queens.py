"""Plans a queens count: the queens on the border are placed first.

A ring is one way to place them. Rings that are images of each other have equally many completions,
so the search completes one and multiplies. The ring's queens also prune it from the first file on.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ...models.puzzle import Puzzle
from ..clock import Clock
from ..outcome import Outcome, Status
from ..parallel.parts import Plan
from .lanes import PACKINGS, PATHS, usable_paths
from .queens_kernels import FILES_REVERSED, RANKS_REVERSED, RING_FIELDS, TRANSPOSED, count_rings

SYMMETRIES = 8


@dataclass(frozen=True)
class RingCounter:
    allowed: Any  # by file, a mask of ranks
    attacks: Any  # by distance in files and by rank, a mask of ranks
    plain: bool
    path: str | None  # None leaves the choice to the machine that does the work

    def __call__(self, rings: list[list[int]], clock: Clock) -> Outcome:
        path, stop = PATHS[self.path or usable_paths()[0]], clock.stopped
        table = np.array(rings, np.int64).reshape(-1, RING_FIELDS)
        count = count_rings(
            path, table, self.allowed.copy(), self.attacks.copy(), self.plain, PACKINGS, stop
        )
        return Outcome(Status.of_search(not stop[0]), count=int(count))


def plan(puzzle: Puzzle, classes: bool, path: str | None = None) -> Plan:
    n = puzzle.n
    attacks = _attacks(puzzle)
    free = np.ones((n, n), bool)
    for square in puzzle.clues.blocked:
        free[square] = False
    for file, rank in puzzle.clues.givens:
        free &= ~attacks[abs(np.arange(n) - file), rank]
    plain = not (puzzle.has("knights") or puzzle.has("toroidal"))
    rings = _rings(free, attacks, classes)
    pieces = _number_of_parts(n, len(rings))
    parts = [rings[start::pieces].tolist() for start in range(pieces)]
    counter = RingCounter(_masks(free), _masks(attacks), plain, path)
    return Plan("queens-rings-1", parts, counter, threads=True, idle=[])


def _masks(ranks: Any) -> Any:
    """Booleans by rank, along the last axis, as the bits of one number."""
    return np.where(ranks, 1 << np.arange(ranks.shape[-1], dtype=np.int64), 0).sum(axis=-1)


def _number_of_parts(n: int, rings: int) -> int:
    """Enough to keep all cores busy, with no part longer than a few seconds."""
    if n < 17:
        return min(rings, 64)
    return min(rings, 512) if n < 20 else rings


def _attacks(puzzle: Puzzle) -> Any:
    """Booleans by [distance in files, rank, other rank]."""
    n = puzzle.n
    across, rank, other = np.ogrid[:n, :n, :n]
    up = abs(rank - other)
    hit = (up == 0) | (up == across)
    if puzzle.has("toroidal"):
        hit |= up == n - across
    if puzzle.has("knights"):
        hit |= up * across == 2
    hit[0] = up[0] != 0
    return hit


def _image(ring: tuple[Any, ...], symmetry: int, n: int) -> tuple[Any, ...]:
    left, right, bottom, top = ring[2:] + ring[:2] if symmetry & TRANSPOSED else ring
    if symmetry & FILES_REVERSED:
        left, right, bottom, top = right, left, n - 1 - bottom, n - 1 - top
    if symmetry & RANKS_REVERSED:
        left, right, bottom, top = n - 1 - left, n - 1 - right, top, bottom
    return left, right, bottom, top


def _keeps(free: Any, symmetry: int) -> bool:
    """Whether the symmetry maps the open squares to themselves."""
    turned = free.T if symmetry & TRANSPOSED else free
    if symmetry & FILES_REVERSED:
        turned = turned[::-1]
    if symmetry & RANKS_REVERSED:
        turned = turned[:, ::-1]
    return np.array_equal(turned, free)


def _rings(free: Any, attacks: Any, classes: bool) -> Any:
    """The rows that `count_rings` takes."""
    n = len(free)

    def queens(ring: tuple[Any, ...]) -> list[tuple[Any, Any]]:
        return [(0, ring[0]), (n - 1, ring[1]), (ring[2], 0), (ring[3], n - 1)]

    def fits(ring: tuple[Any, ...]) -> Any:
        return np.logical_and.reduce([free[queen] for queen in queens(ring)])

    ring = tuple(np.indices((n,) * 4, np.int16).reshape(4, -1))
    peaceful = fits(ring)
    for (file, rank), (other_file, other_rank) in combinations(queens(ring), 2):
        peaceful &= ~attacks[abs(file - other_file), rank, other_rank]
    ring = tuple(side[peaceful] for side in ring)

    images = [_image(ring, symmetry, n) for symmetry in range(SYMMETRIES)]
    keys = np.array([np.ravel_multi_index(image, (n,) * 4) for image in images])
    group = [symmetry for symmetry in range(SYMMETRIES) if _keeps(free, symmetry)]
    fully_symmetric = len(group) == SYMMETRIES
    if classes and not fully_symmetric:
        group = [0]
    unmoved = keys == keys[0]  # by symmetry and ring
    weight = len(group) // np.count_nonzero(unmoved[group], axis=0)
    rivals = np.zeros_like(unmoved)
    if classes:
        # Only these symmetries can map a completion to another solution that is also visited.
        rivals = unmoved if fully_symmetric else np.array([fits(image) for image in images])
        weight = np.ones_like(weight)
    rivals[0] = False
    rival_bits = np.packbits(rivals, axis=0, bitorder="little")[0].astype(np.int64)
    is_smallest = keys[0] == keys[group].min(axis=0)
    return np.column_stack([*ring, weight, rival_bits])[is_smallest]
