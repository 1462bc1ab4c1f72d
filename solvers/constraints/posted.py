"""What some of a puzzle's rules post, read back from the model.

Solvers learn a puzzle's structure here and never from a rule's name, so a change to the model
changes what they solve.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from ...models.conveniences import literals_in
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ..errors import Declined
from .elimination import Equation
from .statement import Bounds, Statement, Sum, read

Difference = dict[int, int]  # an AllDifferent over cell + offset: the offset of each of its cells
Domains = Sequence[Sequence[int]]  # the open values of each cell, in ascending order


class Posted:
    """The model's first variables are the cells, so a cell's index is its variable's."""

    def __init__(self, puzzle: Puzzle, rules: Iterable[Rule]) -> None:
        self.puzzle = puzzle
        model, x = puzzle.build([])
        declared = tuple(model.proto.variables[0].domain)  # a rule could change a cell's domain
        puzzle.post(model, x, rules)
        self.literals = literals_in(model)
        self.bounds: list[Bounds] = []  # of each variable
        self.statements: list[Statement] = []
        # Whether the statements are all there is, and a board gives each variable its value.
        self.understood = False
        with suppress(Declined):
            self.bounds, self.statements = read(model)
            usual = [declared] * puzzle.size + [(0, 1)] * len(self.literals)
            self.understood = self.bounds == usual

    @cached_property
    def differences(self) -> list[Difference]:
        cells = {cell: cell for cell in range(self.puzzle.size)}
        return list(filter(None, (as_difference(s, cells) for s in self.statements)))

    @property
    def only_differences(self) -> bool:
        return self.understood and len(self.differences) == len(self.statements)

    @cached_property
    def on_cells(self) -> list[Statement]:
        """The statements that have no helper variable."""
        return [s for s in self.statements if all(v < self.puzzle.size for v in s.variables)]

    @cached_property
    def equations(self) -> list[Equation]:
        return [as_equation(statement) for statement in self.on_cells if statement.equation]

    @property
    def all_different(self) -> bool:
        """Whether no two cells can hold the same value."""
        return dict.fromkeys(range(self.puzzle.size), 0) in self.differences

    @property
    def uses_every_value(self) -> bool:
        """Whether a board has each value exactly as often as it is listed."""
        size, listed = self.puzzle.size, Counter(self.puzzle.values)
        if listed.total() != size:
            return False
        upper_bounds = {
            s.arguments[0]: s.bounds[-1] for s in self.statements if s.bounds and not s.only_if
        }

        def capped(value: int) -> bool:
            indices = sorted(self.literals.get((cell, value), -1) for cell in range(size))
            return upper_bounds.get(Sum(tuple((index, 1) for index in indices))) == listed[value]

        return self.all_different or all(map(capped, listed))

    @cached_property
    def open_values(self) -> Domains:
        """What the givens and the blocked squares leave. An empty domain means no solution."""
        return _open_values(self.puzzle, self.differences)

    def after_placing(self, domains: Domains, cell: int, value: int) -> Domains:
        """What the differences leave open once the cell holds the value."""
        through = [(each, value + each[cell]) for each in self.differences if cell in each]
        left: list[Sequence[int]] = []
        for other, values in enumerate(domains):
            if other == cell:
                left.append([value] if value in values else [])
            else:
                closed = {number - each[other] for each, number in through if other in each}
                left.append([v for v in values if v not in closed])
        return left


def as_difference(statement: Statement, cell_of: dict[int, int]) -> Difference | None:
    """The statement as a Difference, if it is one. `cell_of` goes by a variable's index."""
    if statement.kind != "all_diff" or statement.only_if:
        return None
    offsets: Difference = {}
    for argument in statement.arguments:
        if len(argument.terms) != 1:
            return None
        ((variable, factor),) = argument.terms
        if factor != 1 or variable not in cell_of or cell_of[variable] in offsets:
            return None
        offsets[cell_of[variable]] = argument.offset
    return offsets


def as_equation(statement: Statement) -> Equation:
    (total,) = statement.arguments
    return dict(total.terms), statement.bounds[0] - total.offset


def _open_values(puzzle: Puzzle, differences: list[Difference]) -> Domains:
    every = puzzle.values if isinstance(puzzle.values, range) else sorted(puzzle.domain)
    given: dict[int, set[int]] = defaultdict(set)
    blocked: dict[int, set[int]] = defaultdict(set)
    for cell, value in puzzle.clues.givens:
        given[cell].add(value)
    for cell, value in puzzle.clues.blocked:
        blocked[cell].add(value)

    taken: list[dict[int, set[int]]] = []  # for each difference, the givens that make each number
    for offsets in differences:
        taken.append(defaultdict(set))
        for cell, value in puzzle.clues.givens:
            if cell in offsets:
                taken[-1][value + offsets[cell]].add(cell)

    def unclaimed(
        values: Sequence[int], index: int, offset: int | None, cell: int
    ) -> Sequence[int]:
        """The values with which the cell makes no number that another cell's given makes."""
        makers, itself = taken[index], {cell}
        if offset is None or not makers:
            return values
        return [v for v in values if makers.get(v + offset, itself) == itself]

    # Open cells whose first offsets are alike share that much of the filtering.
    shared: dict[tuple[int | None, ...], Sequence[int]] = {}
    domains = []
    for cell in range(puzzle.size):
        terms = tuple(offsets.get(cell) for offsets in differences)
        values = every
        if cell in given:
            values = list(given[cell]) if len(given[cell]) == 1 else []
        for index, offset in enumerate(terms):
            if cell in given:
                values = unclaimed(values, index, offset, cell)
            elif offset is not None and taken[index]:
                if (key := terms[: index + 1]) not in shared:
                    shared[key] = unclaimed(values, index, offset, cell)
                values = shared[key]
        domains.append([v for v in values if v not in blocked[cell]] if blocked[cell] else values)
    return domains
