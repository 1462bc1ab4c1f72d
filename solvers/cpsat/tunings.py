"""CP-SAT's tuning for each type of puzzle. A type that TUNINGS does not list gets the defaults.

Magic squares get implied equations, patterns of values and orderings. Queens get Boolean cells,
sampled ranks and mirror images.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from math import gcd
from operator import itemgetter
from typing import Any

from ortools.sat.python import cp_model

from ...models.magic.definition import MAGIC
from ...models.queens.definition import QUEENS
from ...models.terms import Cells
from ..clock import Clock
from ..constraints.elimination import Equation, Formula, Span, solved
from ..constraints.groups import (
    Group,
    generators,
    group_of,
    is_symmetric,
    keeps_statements,
    orderings,
)
from ..constraints.posted import Domains, Posted
from ..job import Job
from .encoding import Encoding, boolean_cells, integer_cells
from .tuning import (
    CLAUSE_LEARNING,
    LOCAL_SEARCH,
    Part,
    Prefix,
    SatParameters,
    SymmetryBreaking,
    Tuning,
    briefly,
    portfolio,
)

PATTERNS_FROM = 5  # the order from which a pattern of values is tried first
ELIMINATE_UP_TO = 7  # the order past which no listing would end anyway
LARGEST_ELIMINATED = 2**40  # the formulas' factors would make larger values overflow
NEVER_TRUE: Equation = ({}, 1)

SAMPLED_RANKS = 100  # for each file of a large board
SAMPLE_FROM = 2000  # open squares; with fewer, the whole search is as quick
QUEENS_FOR_EACH_SAMPLE = 250  # a larger board gets more tries

Flip = tuple[bool, bool]  # whether the files, and the ranks, are reversed
FLIPS: list[Flip] = list(product((False, True), (False, True)))
UNFLIPPED: Flip = (False, False)


class MagicTuning(Tuning):
    def encode(self, domains: Domains, clock: Clock) -> Encoding:
        encoding = integer_cells(self.puzzle, domains)
        if self.total_equation:
            factors, constant = self.total_equation
            total = sum(factor * encoding.cells[cell] for cell, factor in factors.items())
            encoding.model.add(total == constant)
        return encoding

    @cached_property
    def total_equation(self) -> Equation | None:
        """That the cells add up to the total of the values, simplified by the line sums.

        It is implied, but without it a search would take ages to find that a line sum is wrong.
        """
        puzzle = self.puzzle
        if puzzle.normal or not self.base.uses_every_value:
            return None
        total = dict.fromkeys(range(puzzle.size), 1), sum(puzzle.values)
        factors, constant = Span(self.base.equations).simplified(total)
        if factors and constant % gcd(*factors.values()):
            return NEVER_TRUE
        return factors, constant

    def narrowed_searches(self, job: Job, clock: Clock) -> Iterator[tuple[Encoding, SatParameters]]:
        puzzle, n = self.puzzle, self.puzzle.n
        if n < PATTERNS_FROM or not puzzle.normal or puzzle.clues.givens:
            return
        seconds = 1 + n * n / 20
        if n % 2 == 0:
            yield self._mirror_pattern(clock), CLAUSE_LEARNING | briefly(seconds, clock)
            return
        # Presolve would spend its time on a Boolean for each cell and value. Only digits need them.
        only_digits = CLAUSE_LEARNING | {"max_alldiff_domain_size": n}
        yield self._knights_pattern(clock), only_digits | briefly(seconds / 2, clock)
        yield self._siamese_pattern(clock), CLAUSE_LEARNING | briefly(seconds, clock)

    def _knights_pattern(self, clock: Clock) -> Encoding:
        """Each of a cell's two base-n digits repeats a knight's move away, in its own direction.

        For odd n, every pair of digits then occurs once. The search only puts the digits in order,
        with opposite cells complementary, so it has n choices to make and not n².
        """
        n, encoding = self.puzzle.n, self.encode(self.domains, clock)
        model = encoding.model
        high, low = ([model.new_int_var(0, n - 1, "") for _ in range(n)] for _ in range(2))
        for digits in (high, low):
            model.add_all_different(digits)
            model.add(sum(digits) == sum(range(n)))
        for cell, (row, column) in zip(encoding.cells, product(range(n), repeat=2)):
            model.add(cell == n * high[(row + 2 * column) % n] + low[(row - 2 * column) % n] + 1)
        return _with_complementary_opposites(encoding)

    def _mirror_pattern(self, clock: Clock) -> Encoding:
        """Write 1 to n² in order. A cell then takes its own number or that of a mirror image."""
        n, domains = self.puzzle.n, []
        for row, column in product(range(n), repeat=2):
            mirrors = product((row, n - 1 - row), (column, n - 1 - column))
            domains.append(sorted({r * n + c + 1 for r, c in mirrors}))
        return self.encode(domains, clock)

    def _siamese_pattern(self, clock: Clock) -> Encoding:
        """Each cell has the high base-n digit that it has in the Siamese square.

        The search finds the low digits, with opposite cells complementary.
        """
        n, domains = self.puzzle.n, []
        for row, column in product(range(n), repeat=2):
            high_digit = (row + column + 1 + n // 2) % n
            domains.append(range(high_digit * n + 1, high_digit * n + n + 1))
        return _with_complementary_opposites(self.encode(domains, clock))

    def parameters(self, workers: int) -> SatParameters:
        return portfolio(self.puzzle, workers)

    @cached_property
    def formulas(self) -> dict[int, Formula | None]:
        """The built-in rules' equations, solved. It is empty where that is of no use."""
        puzzle = self.puzzle
        largest = max(-puzzle.values[0], puzzle.values[-1])
        if puzzle.n > ELIMINATE_UP_TO or largest > LARGEST_ELIMINATED:
            return {}
        posted = Posted(puzzle, [rule for rule in puzzle.rules if rule.builtin])
        return solved(posted.equations, puzzle.size)

    def cells_by_priority(self) -> Sequence[int]:
        """The free cells first, and then those that follow from them."""
        cells = self.formulas or range(self.puzzle.size)
        return sorted(cells, key=lambda cell: self.formulas.get(cell) is not None)

    def prefix_length(self) -> int:
        free = [cell for cell in self.order if not self.formulas.get(cell)]
        if len(free) < 9:
            return 1
        return 2 if len(free) < 12 else 3

    def strengthened(self, encoding: Encoding) -> Encoding:
        model, cells = encoding.model, encoding.cells
        formulas = {cell: formula for cell, formula in self.formulas.items() if formula}
        for cell, formula in formulas.items():  # they are implied, but CP-SAT would not find them
            others = sum(factor * cells[other] for other, factor in formula.factors.items())
            model.add(formula.divisor * cells[cell] == others + formula.constant)
        ordered = [cells[cell] for cell in self.order]
        model.add_decision_strategy(ordered, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE)
        return replace(encoding, formulation="implied") if formulas else encoding

    def symmetry_breaking(self, wanted: bool) -> SymmetryBreaking:
        puzzle = self.puzzle
        if not (wanted and self.base.all_different):
            return SymmetryBreaking()
        group = group_of(puzzle)
        if len(group) == 1:
            return SymmetryBreaking()
        further = Posted(puzzle, [rule for rule in puzzle.further if rule.builtin])
        if keeps_statements(self.base, further.on_cells, generators(group)):
            return Orderings(group, self.order)
        return SymmetryBreaking()


def _with_complementary_opposites(encoding: Encoding) -> Encoding:
    for cell, opposite in zip(encoding.cells, reversed(encoding.cells)):
        encoding.model.add(cell + opposite == len(encoding.cells) + 1)
    return encoding


class Orderings(SymmetryBreaking):
    """Some cells must be in order, which holds of one square in each orbit of the group."""

    def __init__(self, group: Group, cells: list[int]) -> None:
        self.rearrangements = [itemgetter(*member) for member in group.tolist()]
        self.group_size, self.orderings = len(group), orderings(group, cells)

    def expand(self, boards: list[Cells], symmetries: list[Any]) -> list[Cells]:
        return [rearrange(board) for rearrange in self.rearrangements for board in boards]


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
        usable = wanted and self.puzzle.symmetric and is_symmetric(self.base)
        return Mirrors(self.puzzle.n, FLIPS if usable else [UNFLIPPED])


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


TUNINGS = {MAGIC: MagicTuning, QUEENS: QueensTuning}


def tuning_for(base: Posted) -> Tuning:
    return TUNINGS.get(base.puzzle.type, Tuning)(base)
