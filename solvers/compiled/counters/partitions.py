"""Splits the count of order 5 by the centre and by the set of one diagonal.

Any further rules become a sieve, through which the kernel of order_five.py passes what it finds.
"""

import random
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations
from typing import Any

import numpy as np

from ....models.puzzle import Puzzle
from ....models.symmetry import square_symmetries
from ...clock import Clock
from ...constraints.statement import Statement, Sum, read
from ...outcome import Outcome, Status
from ...parallel.parts import Split
from .conditions import Conditions
from .order_five import LINE_SUM, OWN_IMAGES, VALUES, count_pairs, may_fit
from .sieve import Sieve, sieve_for

ORDER, MIDDLE_VALUE = 5, 13
CELLS = [(1, VALUES - 1)] * ORDER**2  # their domains
STRIDE = 24  # parts for each centre
# With the rotations and reflections, these orders of both rows and columns keep every line whole.
LINE_ORDERS = [(0, 1, 2, 3, 4), (0, 3, 2, 1, 4), (1, 0, 2, 4, 3), (1, 4, 2, 0, 3)]
ALONE, WITH_COMPLEMENTS = 1, 2  # how many centres a part stands for
EVERY_IMAGE = -1  # as bits
TRIALS = 500  # of the centre and the diagonals, to see how many the open values rule out
STEPS_LIKE_THE_SEARCH = 1500  # so many steps of a sieve take as long as finding the squares


def split(puzzle: Puzzle, classes: bool, clock: Clock) -> Split:
    """Raises Declined if the rules are too large for a sieve."""
    # Without givens, the complement 26 - x pairs off the centres below and above 13.
    centres = dict.fromkeys(range(1, MIDDLE_VALUE), WITH_COMPLEMENTS) | {MIDDLE_VALUE: ALONE}
    if puzzle.clues.givens:
        centres = dict.fromkeys(range(1, VALUES), ALONE)
    parts = [(c, first, stands) for first in range(STRIDE) for c, stands in centres.items()]
    counter = PartitionCounter(_sieve(puzzle, classes, clock))
    return Split("magic-partitions-1", parts, counter, threads=True, idle=(1, len(_sets(1)), ALONE))


def effort(puzzle: Puzzle, clock: Clock) -> float:
    """The time of its count, as a multiple of the plain count's. It may raise Declined."""
    sieve, dice = _sieve(puzzle, False, clock), random.Random(0)
    fitting = 0
    for _ in range(TRIALS):
        centre, *on_diagonals = dice.sample(range(1, VALUES), 9)
        fitting += may_fit.py_func(sieve.open_values, centre, sum(1 << v for v in on_diagonals))
    searched = 2 * fitting / TRIALS  # the plain count leaves out the complements
    if not puzzle.clues.givens:
        searched = min(searched, 1)
    return searched * (1 + len(sieve.steps) / STEPS_LIKE_THE_SEARCH)


@dataclass(frozen=True)
class PartitionCounter:
    sieve: Sieve

    def __call__(self, part: tuple[int, int, int], clock: Clock) -> Outcome:
        centre, first, stands = part
        images, stop = OWN_IMAGES if stands == ALONE else EVERY_IMAGE, clock.stopped
        count = count_pairs(
            centre, _sets(centre), first, STRIDE, _cosets(), self.sieve, images, stop
        )
        return Outcome(Status.of_search(not stop[0]), count=int(count))


def _sieve(puzzle: Puzzle, classes: bool, clock: Clock) -> Sieve:
    rules = [rule for rule in puzzle.extra if not rule.is_given]
    domains, statements = read(puzzle.build(rules)[0]) if rules else (CELLS, [])
    for cell, value in puzzle.clues.givens:
        statements.append(Statement("linear", (Sum.of(cell),), bounds=(value, value)))
    conditions = Conditions(CELLS, domains, clock)
    return sieve_for(conditions.circuit, conditions.of(statements), _images(), classes, clock)


def _images() -> list[list[Sum]]:
    """The cells of each of the 64, as sums of the square's own. Each eight in turn are a class."""
    grid = np.arange(ORDER**2).reshape(ORDER, ORDER)
    sources = [
        grid[np.ix_(order, order)].take(symmetry).tolist()
        for order in LINE_ORDERS
        for symmetry in square_symmetries(ORDER)
    ]
    own = [[Sum.of(cell) for cell in cells] for cells in sources]
    return own + [[Sum((), VALUES).less(value) for value in image] for image in own]


@cache
def _sets(centre: int) -> Any:
    """As bit masks, the sets of four values that complete a line through the centre."""
    fours = combinations([value for value in range(1, VALUES) if value != centre], 4)
    return np.array([sum(1 << v for v in four) for four in fours if sum(four) == LINE_SUM - centre])


@cache
def _cosets() -> Any:
    firsts = [(0, *rest) for rest in permutations((1, 2, 3))]
    return np.array([[[m[slot ^ k] for slot in range(4)] for k in range(4)] for m in firsts])
