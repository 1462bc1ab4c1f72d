"""Runs the kernel on the parts of a search, and turns what it finds into boards and counts."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, product
from math import prod
from typing import Any

import numpy as np

from ....models.symmetry import Symmetry
from ....models.terms import Cells
from ...clock import Clock, OutOfTime
from ...job import Job, Task
from ...outcome import LISTING_LIMIT, Outcome, Status
from ...parallel.parts import Split
from ...progress import reporter
from .arrays import Arrays, lay_out
from .kernel import Stack, search
from .network import VALUES_LIMIT
from .symmetries import proved_group
from .translation import Translation, strengthen

SPLIT = "propagator-1"
STEPS = 10_000  # between two looks at the clock
# A search has at least this many parts, and more if the cells have very many combinations.
FEW_PARTS, MANY_PARTS, VERY_MANY_COMBINATIONS = 100, 300, 10**20
FEW_VALUES = 3  # in such a grid most cells are usually empty

Part = list[int]  # for each of the first cells in the order, the position of its value


def split(job: Job, clock: Clock) -> Split:
    translation = Translation(job.base, clock)
    network = translation.network
    group = proved_group(network, job.puzzle.shape, clock)
    order = strengthen(translation)
    arrays = lay_out(network, order, group)
    values = network.values[0] if network.cells else []
    form = RowFormat(np.array(network.board), np.array(network.cells, int), np.array(values, int))
    lister = PartLister(arrays, form, job.puzzle.symmetry, job.task, job.other_than)
    # What a part counts depends on the group, and on which image is taken as the smallest.
    digest = hashlib.sha256(json.dumps([order, group]).encode()).hexdigest()[:8]
    name = f"{SPLIT}/{len(group)}/{digest}"
    return Split(name, _parts(arrays), lister, threads=True, idle=[VALUES_LIMIT])


def _parts(arrays: Arrays) -> list[Part]:
    masks = arrays.domains[arrays.order].tolist()
    options = [[bit for bit in range(arrays.width) if mask >> bit & 1] for mask in masks]
    if not all(options):
        return [[]]
    wanted = MANY_PARTS if prod(map(len, options)) > VERY_MANY_COMBINATIONS else FEW_PARTS
    length = 0
    while length < len(options) and prod(map(len, options[:length])) < wanted:
        length += 1
    first, *parts = map(list, product(*options[:length]))
    if arrays.width <= FEW_VALUES:  # the first part would have most of the work
        for least, *others in options[length:]:
            parts += [[*first, other] for other in others]
            first = [*first, least]
    return [first, *parts]


@dataclass(frozen=True)
class RowFormat:
    """Between boards and the kernel's rows, which have the position of each open cell's value."""

    board: Any  # with the values of the other cells
    cells: Any
    values: Any

    def boards(self, rows: Any) -> list[Cells]:
        boards = np.tile(self.board, (len(rows), 1))
        boards[:, self.cells] = self.values[rows]
        return list(map(tuple, boards.tolist()))

    def masks(self, boards: list[Cells]) -> tuple[Any, Any]:
        """For each board, a mask for each open cell, and whether the other cells are right."""
        table = np.array(boards).reshape(len(boards), len(self.board))
        masks = np.zeros((len(boards), len(self.cells)), np.int64)
        for position, value in enumerate(self.values):
            masks[table[:, self.cells] == value] = 1 << position
        return masks, np.delete(table == self.board, self.cells, axis=1).all(axis=1)


@dataclass(frozen=True)
class PartLister:
    """Called with a part, here or on a cluster, it gives that part's outcome."""

    arrays: Arrays
    form: RowFormat
    symmetry: Symmetry  # the puzzle's own, which says what a class is
    task: Task
    other_than: Cells | None

    def __call__(self, part: Part, clock: Clock) -> Outcome:
        start = self.arrays.domains.copy()
        start[self.arrays.order[: len(part)]] &= 1 << np.array(part, np.int64)
        counts, report = np.zeros(1, np.int64), reporter()
        boards: list[Cells] = []
        count, wants_rows = 0, self.task is not Task.COUNT
        try:
            for rows in _batches(self.arrays, start[None], counts, wants_rows, clock):
                if self.task is Task.COUNT:
                    count = int(counts[0])
                elif self.task is Task.COUNT_FUNDAMENTAL:
                    count += self._classes(self._with_images(rows), clock)
                else:
                    boards += set(self._with_images(rows)) - {self.other_than}
                    count = len(boards)
                report(count)
                if self.task is Task.ONE and boards:
                    return Outcome(Status.COMPLETE, boards=[min(boards)], count=1)
                if len(boards) * len(self.form.board) > LISTING_LIMIT:
                    raise OutOfTime
        except OutOfTime:
            return Outcome(Status.TIME_LIMIT, boards=boards, count=count)
        return Outcome(Status.COMPLETE, boards=boards, count=count)

    def _with_images(self, rows: Any) -> list[Cells]:
        """A board that is its own image comes more than once."""
        arrays, images = self.arrays, [rows]
        for sources, reverses in zip(arrays.sources, arrays.reverses):
            images.append(arrays.width - 1 - rows[:, sources] if reverses else rows[:, sources])
        return self.form.boards(np.concatenate(images))

    def _classes(self, boards: list[Cells], clock: Clock) -> int:
        """How many of these solutions have no smaller image that is a solution too."""
        seen: set[Cells] = set()
        smaller_images: list[list[Cells]] = []
        for board in sorted(boards):
            if board not in seen:
                clock.check()
                seen |= (orbit := self.symmetry.orbit(board))
                smaller_images.append([image for image in orbit if image < board])
        doubtful = [image for images in smaller_images for image in images]
        solutions = set(compress(doubtful, self._are_solutions(doubtful, clock)))
        return len([images for images in smaller_images if solutions.isdisjoint(images)])

    def _are_solutions(self, boards: list[Cells], clock: Clock) -> Any:
        masks, keeps_the_rest = self.form.masks(boards)
        starts = np.tile(self.arrays.domains, (len(boards), 1))
        starts[:, : masks.shape[1]] &= masks
        counts = np.zeros(len(boards), np.int64)
        for _ in _batches(self.arrays.without_symmetry(), starts, counts, False, clock):
            pass
        return keeps_the_rest & (counts > 0)


def _batches(
    arrays: Arrays, starts: Any, counts: Any, wants_rows: bool, clock: Clock
) -> Iterator[Any]:
    stack = Stack.of(arrays)
    rows = np.empty((STEPS if wants_rows else 0, len(arrays.order)), np.int8)
    while not stack.is_finished(starts):
        clock.check()
        yield rows[: search(arrays, stack, starts, counts, rows, STEPS)]
