"""Splits a queens count: the queens on the border are placed first.

A ring is one way to place them. Rings that are images of each other have equally many completions,
so the search completes one and multiplies. The ring's queens also prune it from the first file on.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

import numpy as np

from ....models.puzzle import Puzzle
from ....models.terms import Cells
from ...clock import Clock
from ...job import Job, Task
from ...outcome import LISTING_LIMIT, Outcome, Status
from ...parallel.journal import recorded_split
from ...parallel.parts import Split
from ..kernels import as_bits
from . import colours
from .colours import SYMMETRIES
from .lanes import PACKINGS, PATHS, usable_paths
from .queens_kernels import FILES_REVERSED, RANKS_REVERSED, RING_FIELDS, TRANSPOSED, count_rings

SPLIT = "queens-rings-1"
NEVER_ENOUGH = 2**63 - 1
LISTING_PARTS = 128


@dataclass(frozen=True)
class RingCounter:
    allowed: Any  # by file, a mask of ranks
    attacks: Any  # by distance in files and by rank, a mask of ranks
    plain: bool
    path: str | None  # None leaves the choice to the machine that does the work

    def __call__(self, rings: list[list[int]], clock: Clock) -> Outcome:
        count = self.count(rings, clock, NEVER_ENOUGH)
        return Outcome(Status.of_search(not clock.stopped[0]), count=count)

    def count(self, rings: Any, clock: Clock, enough: int, listed: Any = None) -> int:
        path = PATHS[self.path or usable_paths()[0]]
        table = np.array(rings, np.int64).reshape(-1, RING_FIELDS)
        board = self.allowed.copy(), self.attacks.copy(), self.plain
        rows = np.empty((0, 0), np.int8) if listed is None else listed
        return int(count_rings(path, table, board, PACKINGS, clock.stopped, enough, rows))


@dataclass(frozen=True)
class RingLister:
    """The fast count picks out the rings that can be completed. A slower search lists those."""

    counter: RingCounter
    wanted: int  # the most boards that a part gives
    other_than: Cells | None

    def __call__(self, rings: Any, clock: Clock) -> Outcome:
        others = (board for board in self._boards(rings, clock) if board != self.other_than)
        boards = list(islice(others, self.wanted))
        is_finished = not clock.stopped[0] and len(boards) < self.wanted
        return Outcome(Status.of_search(is_finished), boards=boards, count=len(boards))

    def _boards(self, rings: Any, clock: Clock) -> Iterator[Cells]:
        if len(rings) == 1:
            size = self.counter.count(rings, clock, self.wanted + 1)  # one may be `other_than`
            listed = np.empty((min(size, self.wanted + 1), len(self.counter.allowed)), np.int8)
            found = self.counter.count(rings, clock, len(listed), listed) if size else 0
            yield from map(tuple, listed[:found].tolist())
        elif self.counter.count(rings, clock, enough=1):
            for half in np.array_split(rings, 2):
                yield from self._boards(half, clock)


def split(job: Job) -> Split:
    """By colours where that is faster, unless a journal has begun by rings."""
    puzzle, classes = job.puzzle, job.task.classes
    if puzzle.classic and puzzle.n in colours.SIZES and recorded_split(job.journal) != SPLIT:
        return colours.split(puzzle.n, classes)
    return split_by_rings(puzzle, classes)


def split_by_rings(puzzle: Puzzle, classes: bool, path: str | None = None) -> Split:
    attacks = _attacks(puzzle)
    free = _open_squares(puzzle, attacks)
    rings = _rings(free, attacks, classes)
    pieces = _number_of_parts(puzzle.n, len(rings))
    parts = [rings[start::pieces].tolist() for start in range(pieces)]
    return Split(SPLIT, parts, _counter(puzzle, free, attacks, path), threads=True, idle=[])


def split_listing(job: Job) -> Split:
    """Every ring is completed, whether or not it is an image of another."""
    puzzle, attacks = job.puzzle, _attacks(job.puzzle)
    free = _open_squares(puzzle, attacks)
    peaceful = _peaceful_rings(free, attacks)
    rings = np.column_stack([*peaceful, np.ones_like(peaceful[0]), np.zeros_like(peaceful[0])])
    wanted = 1 if job.task is Task.ONE else LISTING_LIMIT // puzzle.n + 1
    lister = RingLister(_counter(puzzle, free, attacks, None), wanted, job.other_than)
    parts = [rings[start::LISTING_PARTS] for start in range(min(len(rings), LISTING_PARTS))]
    return Split("queens-listing", parts, lister, threads=True, idle=[])


def _counter(puzzle: Puzzle, free: Any, attacks: Any, path: str | None) -> RingCounter:
    plain = not (puzzle.has("knights") or puzzle.has("toroidal"))
    return RingCounter(as_bits(free), as_bits(attacks), plain, path)


def _open_squares(puzzle: Puzzle, attacks: Any) -> Any:
    """Booleans by file and rank."""
    n = puzzle.n
    free = np.ones((n, n), bool)
    for square in puzzle.clues.blocked:
        free[square] = False
    for file, rank in puzzle.clues.givens:
        free &= ~attacks[abs(np.arange(n) - file), rank]
    return free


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


def _queens(ring: tuple[Any, ...], n: int) -> list[tuple[Any, Any]]:
    return [(0, ring[0]), (n - 1, ring[1]), (ring[2], 0), (ring[3], n - 1)]


def _fits(ring: tuple[Any, ...], free: Any) -> Any:
    return np.logical_and.reduce([free[queen] for queen in _queens(ring, len(free))])


def _peaceful_rings(free: Any, attacks: Any) -> tuple[Any, ...]:
    """An array for each of the four sides."""
    n = len(free)
    ring = tuple(np.indices((n,) * 4, np.int16).reshape(4, -1))
    peaceful = _fits(ring, free)
    for (file, rank), (other_file, other_rank) in combinations(_queens(ring, n), 2):
        peaceful &= ~attacks[abs(file - other_file), rank, other_rank]
    return tuple(side[peaceful] for side in ring)


def _rings(free: Any, attacks: Any, classes: bool) -> Any:
    """The rows that `count_rings` takes."""
    n, ring = len(free), _peaceful_rings(free, attacks)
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
        rivals = unmoved if fully_symmetric else np.array([_fits(each, free) for each in images])
        weight = np.ones_like(weight)
    rivals[0] = False
    rival_bits = np.packbits(rivals, axis=0, bitorder="little")[0].astype(np.int64)
    is_smallest = keys[0] == keys[group].min(axis=0)
    return np.column_stack([*ring, weight, rival_bits])[is_smallest]
