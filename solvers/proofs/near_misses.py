"""Boards that only just fail, for testing a function that checks boards.

A condition is one posted sum, or one pair of an AllDifferent. For each, CP-SAT looks for a board
that breaks it and nothing else. That may be impossible: if all other lines have the right sum, so
has the last row. Then others of the same rule may break too, and it is tried with each partner.
Boards that break a few things at once are made from valid ones, by exchanging cells and lines.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, zip_longest

import numpy as np
from ortools.sat.python import cp_model

from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ...models.terms import Cells
from ..clock import Clock
from ..constraints.posted import Posted
from ..constraints.stated import expression_of
from ..constraints.statement import Bounds, Sum
from ..engine.forms import whether
from ..engine.problem import LEAN, Problem

MOST_CONDITIONS = 200  # of one rule that are broken; of more, so many are drawn at random
LARGEST_RULE = 5000  # conditions; a larger rule is only broken as a whole
FEW = 12  # conditions; of a rule with no more, every two are also broken together
SEARCH_EFFORT = 0.25  # of one search, in CP-SAT's deterministic seconds
PATIENCE = 2  # undecided searches, after which a rule's conditions are no longer broken alone
CHANGED_BOARDS = 8  # valid ones, from which others are made
MOST_EXCHANGES = 150  # of one kind, in one board

Condition = tuple[Sum, Bounds]  # it holds when the sum lies within the bounds
_NOT_ZERO = (cp_model.INT_MIN, -1, 1, cp_model.INT_MAX)


def breaking_one_rule(
    puzzle: Puzzle, hint: Cells | None, clock: Clock, seed: int, effort: float = SEARCH_EFFORT
) -> Iterator[Cells]:
    """The rules take turns, so that each has its boards if the time runs out."""
    searches = [_breaking(puzzle, rule, hint, clock, seed, effort) for rule in puzzle.rules]
    return filter(None, chain.from_iterable(zip_longest(*searches)))


def _breaking(
    puzzle: Puzzle, rule: Rule, hint: Cells | None, clock: Clock, seed: int, effort: float
) -> Iterator[Cells | None]:
    search = _RuleBreaker(puzzle, rule, hint, clock, seed, effort)
    yield search.breaking([], keeps_the_rest=False)  # which may well break the rule as a whole
    conditions = search.conditions
    for broken in random.Random(seed).sample(conditions, min(len(conditions), MOST_CONDITIONS)):
        if search.undecided < PATIENCE and (board := search.breaking([broken])):
            yield board
            continue
        yield search.breaking([broken], keeps_the_rest=False)
        partners = [each for each in conditions if each > broken] if len(conditions) <= FEW else []
        yield from (search.breaking([broken, partner]) for partner in partners)


class _RuleBreaker:
    """The model of the other rules, with a Boolean variable for each condition of this one."""

    def __init__(
        self, puzzle: Puzzle, rule: Rule, hint: Cells | None, clock: Clock, seed: int, effort: float
    ) -> None:
        self.model, x = puzzle.build(other for other in puzzle.rules if other is not rule)
        self.cells, self.clock = list(x.flat), clock
        self.limits = {"max_deterministic_time": effort, "random_seed": seed}
        self.conditions = [self._reified(each) for each in _conditions(puzzle, rule)]
        self.undecided = 0  # searches that neither found a board nor showed that there is none
        for cell, value in zip(self.cells, hint or ()):
            self.model.add_hint(cell, value)
        self.problem = Problem(self.model, self.cells)

    def breaking(self, broken: list[int], keeps_the_rest: bool = True) -> Cells | None:
        if not self.clock.left:
            return None
        values = dict.fromkeys(self.conditions if keeps_the_rest else [], 1)
        pins = (values | dict.fromkeys(broken, 0)).items()
        response = self.problem.solve(self.clock, pins, **LEAN, **self.limits)
        if not (response.found or response.is_infeasible):
            self.undecided += 1
        return response.found

    def _reified(self, condition: Condition) -> int:
        """The index of a Boolean variable that is true exactly when the condition holds."""
        total, bounds = condition
        value = expression_of(self.model, total)
        return whether(self.model, value, cp_model.Domain.from_flat_intervals(list(bounds))).index


def _conditions(puzzle: Puzzle, rule: Rule) -> list[Condition]:
    found: list[Condition] = []
    for statement in Posted(puzzle, [rule]).on_cells:
        if statement.kind == "linear" and not statement.only_if:
            found.append((statement.arguments[0], statement.bounds))
        elif statement.kind == "all_diff" and len(statement.arguments) ** 2 < 2 * LARGEST_RULE:
            pairs = combinations(statement.arguments, 2)
            found += [(first.less(second), _NOT_ZERO) for first, second in pairs]
    return found


def changed(puzzle: Puzzle, valid: Sequence[Cells], seed: int) -> Iterator[Cells]:
    """With two cells, rows or columns exchanged, with a value repeated, or with other values."""
    chance = random.Random(seed)

    def pairs(count: int) -> list[tuple[int, int]]:
        if count * (count - 1) // 2 <= MOST_EXCHANGES:
            return list(combinations(range(count), 2))
        return [(chance.randrange(count), chance.randrange(count)) for _ in range(MOST_EXCHANGES)]

    for cells in valid[:CHANGED_BOARDS]:
        board = np.array(cells, dtype=object).reshape(puzzle.shape)
        for array in (board.reshape(-1), board, board.T):
            for first, second in pairs(len(array)):
                array[[first, second]] = array[[second, first]]
                yield tuple(board.flat)
                array[[first, second]] = array[[second, first]]
        for first, second in pairs(len(cells)):
            yield (*cells[:first], cells[second], *cells[first + 1 :])
        if puzzle.type.checks_any_value:  # else no function need expect other values
            yield from (tuple(value + shift for value in cells) for shift in (1, -1, len(cells)))
            yield tuple(2 * value for value in cells)
    yield (puzzle.values[len(puzzle.values) // 2],) * puzzle.size


def jumbled(puzzle: Puzzle, valid: Sequence[Cells], seed: int) -> Iterator[Cells]:
    """Boards that are far from valid: with the values of a valid one in any order, or with any."""
    chance = random.Random(seed)
    for _ in range(CHANGED_BOARDS):
        yield from (tuple(chance.sample(cells, len(cells))) for cells in valid[:1])
        yield tuple(chance.choices(puzzle.values, k=puzzle.size))
