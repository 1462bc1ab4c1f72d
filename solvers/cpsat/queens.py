"""CP-SAT's tuning for queens: Boolean cells, sampled ranks, and mirror images."""

import random
from collections.abc import Iterator, Sequence
from itertools import product

from ...models.terms import Cells
from ..clock import Clock
from ..constraints.invariance import keeps_lines
from ..constraints.posted import Domains
from ..job import Job
from .encoding import Encoding, boolean_cells
from .parameters import LOCAL_SEARCH, SatParameters, briefly, portfolio
from .tuning import Part, Prefix, SymmetryBreaking, Tuning

SAMPLED_RANKS = 100  # for each file of a large board
SAMPLE_FROM = 2000  # open squares; with fewer, the whole search is as quick
QUEENS_FOR_EACH_SAMPLE = 250  # a larger board gets more tries
LARGEST_PROVED = 200  # queens; the proof of symmetry looks at every square, open or not

Flip = tuple[bool, bool]  # whether the files, and the ranks, are reversed
FLIPS: list[Flip] = list(product((False, True), (False, True)))
UNFLIPPED: Flip = (False, False)


class QueensTuning(Tuning):
    def encode(self, domains: Domains, clock: Clock) -> Encoding:
        return boolean_cells(self.base, domains, clock)

    def narrowed_searches(self, job: Job, clock: Clock) -> Iterator[tuple[Encoding, SatParameters]]:
        """Local search on a random sample of each file's ranks, if most of the board is open."""
        n = self.puzzle.n
        if sum(map(len, self.domains)) <= max(SAMPLE_FROM, n * n // 2):
            return
        dice, seconds = random.Random(job.seed), 1 + n * n / 100_000
        for _ in range(1 + n // QUEENS_FOR_EACH_SAMPLE):  # a fresh sample beats a longer search
            sample = [sorted(dice.sample(d, min(len(d), SAMPLED_RANKS))) for d in self.domains]
            yield self.encode(sample, clock), LOCAL_SEARCH | briefly(seconds, clock)

    def parameters(self, workers: int) -> SatParameters:
        return portfolio(self.puzzle, workers)

    def cells_by_priority(self) -> Sequence[int]:
        """From the middle outwards, since a queen in the middle attacks the most."""
        n = self.puzzle.n
        return sorted(range(n), key=lambda file: abs(2 * file - n + 1))

    def prefix_length(self) -> int:
        """Longer for larger boards, and as even or odd as n, so that it is its own mirror image."""
        n, is_odd = self.puzzle.n, self.puzzle.n % 2 == 1
        if len(self.order) < 10:
            return 1
        if is_odd:
            return 3
        return 2 if n < 14 else 4

    def symmetry_breaking(self, wanted: bool) -> SymmetryBreaking:
        usable = wanted and self.puzzle.symmetric and self.base_is_symmetric()
        return Mirrors(self.puzzle.n, FLIPS if usable else [UNFLIPPED])

    def base_is_symmetric(self) -> bool:
        if self.puzzle.n > LARGEST_PROVED:
            return False
        last = self.puzzle.n - 1
        mirrors = [lambda file, rank: (last - file, rank), lambda file, rank: (rank, file)]
        return keeps_lines(self.base, mirrors)  # these two generate all eight symmetries


class Mirrors(SymmetryBreaking):
    """Of the prefixes that are mirror images of each other, only the smallest is searched."""

    def __init__(self, n: int, flips: list[Flip]) -> None:
        self.last, self.flips, self.group_size = n - 1, flips, len(flips)

    def parts(self, cells: list[int], prefixes: list[Prefix]) -> list[Part]:
        flips = self.flips
        if {self.last - file for file in cells} != set(cells):  # a mirror would fix other files
            flips = [(files, ranks) for files, ranks in flips if not files]
        parts: list[Part] = []
        for prefix in prefixes:
            images: dict[Prefix, Flip] = {}
            for flip in flips:
                images.setdefault(self._flipped_prefix(cells, prefix, flip), flip)
            if prefix == min(images):
                parts.append((prefix, list(images.values())))
        return parts

    def weight(self, symmetries: list[Flip]) -> int:
        return len(symmetries)

    def expand(self, boards: list[Cells], symmetries: list[Flip]) -> list[Cells]:
        images = []
        for files, ranks in symmetries:
            turned = [board[::-1] for board in boards] if files else boards
            images += map(self._upside_down, turned) if ranks else turned
        return images

    def _flipped_prefix(self, cells: list[int], prefix: Prefix, flip: Flip) -> Prefix:
        files, ranks = flip
        if files:
            rank_at = dict(zip(cells, prefix))
            prefix = tuple(rank_at[self.last - file] for file in cells)
        return self._upside_down(prefix) if ranks else prefix

    def _upside_down(self, ranks: Cells) -> Cells:
        return tuple([self.last - rank for rank in ranks])
