"""Splits the count of an open queens board by the colours of the squares.

A queen on a dark square never shares a diagonal with one on a light square. So once it is settled
which files and ranks the dark queens take, the two colours are independent, and the number of
boards is the product of two numbers of half boards. No whole board is ever made.

A board's signature is the set of even files that its dark queens take, and a part has the boards of
one signature. Only those are counted whose signature is the largest among their eight images.
If k images tie for that, each stands for 8 / k boards.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ...clock import Clock
from ...outcome import Outcome, Status
from ...parallel.parts import Split
from ..kernels import as_bits
from .colour_kernels import EVEN, LEFT_OUT, MOST_LINES, count_by_ties, count_turning

SPLIT = "queens-colours-1"
SIZES = range(16, 2 * MOST_LINES + 1)  # a smaller board is over at once either way
SYMMETRIES = 8
TURNING = -1  # the part for the boards that a turn leaves as they are


def split(n: int, classes: bool) -> Split:
    """Classes are counted by Burnside's lemma. From two queens on, no mirror fixes a board."""
    counter = ColourCounter(n, _signatures(n))
    signatures = reversed(range(1 << (n + 1) // 2))  # larger ones take longer, so they go first
    parts = [each for each in signatures if counter.ties(each)[EVEN, each] != LEFT_OUT]
    if classes:
        return Split(SPLIT, [TURNING, *parts], counter, SYMMETRIES, threads=True, idle=0)
    return Split(SPLIT, parts, counter, threads=True, idle=0)


@dataclass(frozen=True)
class ColourCounter:
    n: int
    signatures: list[Any]

    def __call__(self, part: int, clock: Clock) -> Outcome:
        if part == TURNING:
            count = count_turning(self.n, clock.stopped)
        else:
            totals = count_by_ties(self.n, part, self.ties(part), clock.stopped).tolist()
            count = sum(Fraction(SYMMETRIES * total, k) for k, total in enumerate(totals) if total)
            assert count == int(count) or clock.stopped[0], "the ties do not add up to whole boards"
        return Outcome(Status.of_search(not clock.stopped[0]), count=int(count))

    def ties(self, signature: int) -> Any:
        """By parity and set of lines: how many of the signatures that it decides equal this one."""
        ties = [(each == signature).sum(axis=1) for each in self.signatures]
        is_beaten = [(each > signature).any(axis=1) for each in self.signatures]
        return np.where(is_beaten, LEFT_OUT, ties).astype(np.int64)


def _signatures(n: int) -> list[Any]:
    """By parity and by the set of such files that the dark queens take, the signatures of those
    images that this set decides. The ranks decide the other four in the same way."""
    lines = (n + 1) // 2
    sets = np.arange(1 << lines)
    mirrored = as_bits(sets[:, None] >> np.arange(lines)[::-1] & 1)
    # The four are the board, and its images with the ranks, the files and both reversed.
    if n % 2:  # a mirror keeps each square's colour and each line's parity
        of_even, of_odd = [sets, sets, mirrored, mirrored], np.zeros((0, len(sets)), int)
    else:  # a mirror exchanges the colours, and reversed lines change their parity
        of_even, of_odd = [sets, sets ^ sets[-1]], [mirrored, mirrored ^ sets[-1]]
    return [np.transpose(of_even), np.transpose(of_odd)]
