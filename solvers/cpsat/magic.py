"""CP-SAT's tuning for magic squares: implied equations, patterns of values, and orderings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from math import gcd
from operator import itemgetter
from typing import Any

from ortools.sat.python import cp_model

from ...models.terms import Cells
from ..clock import Clock
from ..constraints.elimination import Equation, Formula, Span, solved
from ..constraints.invariance import keeps_statements
from ..constraints.posted import Domains, Posted
from ..job import Job
from ..square_groups import Group, generators, group_of, orderings
from .encoding import Encoding, integer_cells
from .parameters import CLAUSE_LEARNING, SatParameters, briefly, portfolio
from .tuning import SymmetryBreaking, Tuning

PATTERNS_FROM = 5  # the order from which a pattern of values is tried first
ELIMINATE_UP_TO = 7  # the order past which no listing would end anyway
LARGEST_ELIMINATED = 2**40  # the formulas' factors would make larger values overflow
NEVER_TRUE: Equation = ({}, 1)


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
