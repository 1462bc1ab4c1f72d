"""Plans a queens count: the queens on the border are placed first.

The symmetries map the border to itself, so one ring stands for up to eight before any search
starts, and its four queens prune the search from the first file on.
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
from .queens_kernels import count_rings


@dataclass(frozen=True)
class RingCounter:
    allowed: Any  # by file, a mask of ranks
    attacks: Any  # by distance in files and by rank, a mask of ranks
    plain: bool
    path: str | None  # None leaves the choice to the machine that does the work

    def __call__(self, rings: list[list[int]], clock: Clock) -> Outcome:
        path, stop = PATHS[self.path or usable_paths()[0]], clock.stopped
        table = np.array(rings, np.int64).reshape(-1, 6)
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
    bits = 1 << np.arange(n, dtype=np.int64)
    plain = not (puzzle.has("knights") or puzzle.has("toroidal"))
    rings = _rings(free, attacks, classes)
    pieces = min(len(rings), 64 if n < 17 else 512 if n < 20 else len(rings))
    parts = [rings[start::pieces].tolist() for start in range(pieces)]
    counter = RingCounter(free @ bits, attacks @ bits, plain, path)
    return Plan("queens-rings-1", parts, counter, threads=True, idle=[])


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
    """Bit 4 swaps files and ranks; then bit 1 reverses the files and bit 2 the ranks."""
    left, right, bottom, top = ring[2:] + ring[:2] if symmetry & 4 else ring
    if symmetry & 1:
        left, right, bottom, top = right, left, n - 1 - bottom, n - 1 - top
    if symmetry & 2:
        left, right, bottom, top = n - 1 - left, n - 1 - right, top, bottom
    return left, right, bottom, top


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

    images = [_image(ring, symmetry, n) for symmetry in range(8)]
    keys = np.array([np.ravel_multi_index(image, (n,) * 4) for image in images])
    turned = [
        (free.T if s & 4 else free)[:: -1 if s & 1 else 1, :: -1 if s & 2 else 1] for s in range(8)
    ]
    group = [symmetry for symmetry in range(8) if (turned[symmetry] == free).all()]
    if classes and len(group) < 8:
        group = [0]
    same = keys == keys[0]
    weight, rivals = len(group) // same[group].sum(axis=0), np.zeros_like(same)
    if classes:
        # Only these symmetries can map a completion to another solution that is also visited.
        rivals = same if len(group) == 8 else np.array([fits(image) for image in images])
        weight = np.ones_like(weight)
    table = np.column_stack([*ring, weight, (2 << np.arange(7)) @ rivals[1:]])
    return table[keys[0] == keys[group].min(axis=0)]
