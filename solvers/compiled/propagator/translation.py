"""From what the rules post to a network.

A cell with one value left is a constant. A helper that is a function of a few cells becomes a
table, so the search never sees it. A constraint on few variables is evaluated for all their values.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np

from ...clock import Clock
from ...constraints.definitions import Definitions
from ...constraints.elimination import Equation, Span, solved
from ...constraints.posted import Posted, as_equation
from ...constraints.statement import (
    INFINITY,
    NOT_ZERO,
    Bounds,
    Statement,
    Sum,
    clipped,
    members,
    merged,
    read,
    width,
)
from ...errors import Declined
from .network import (
    VALUES_LIMIT,
    Expression,
    Network,
    Scope,
    Table,
    difference,
    joint_scope,
    too_many_values,
    weighted_sum,
)

SMALL_TABLE = 4096  # entries; up to here a table is better than a variable or a sum
TABLE_LIMIT, EVALUATIONS_LIMIT = 70_000, 1_000_000  # entries of one table, and of all
AT_LEAST_ZERO = (0, INFINITY)

ELIMINATE_UP_TO = 64  # cells; elimination is slow beyond, and no such search would end
LARGEST_FACTOR = 100  # an equation with a larger one excludes next to nothing


class Translation:
    """Raises Declined if the model is too large for a network."""

    def __init__(self, base: Posted, clock: Clock) -> None:
        self.clock, self.evaluations = clock, 0
        puzzle, left = base.puzzle, base.open_values
        rules = [rule for rule in puzzle.rules if not rule.clues or rule.clues.regions]
        model, _ = puzzle.build(rules, [values or puzzle.values[:1] for values in left])
        domains, self.statements = read(model, with_inverse=True)

        cells = [cell for cell in range(puzzle.size) if width(domains[cell]) > 1]
        self.network = Network(cells, [bounds[0] for bounds in domains[: puzzle.size]])
        if not all(map(len, left)):
            self.network.refute()
        shared = sorted({value for cell in cells for value in _values(domains[cell])})
        # By a variable's index in the model.
        self.expressions = {cell: self.network.new_variable(shared) for cell in cells}
        self._add_helpers(domains)
        for variable, bounds in enumerate(domains):
            self._linear(self.expressions[variable], bounds)
        for statement in self.statements:
            self.add(statement)

    def add(self, statement: Statement) -> None:
        self.clock.check()
        kind, arguments = statement.kind, list(map(self._sum, statement.arguments))
        only_if, target = list(map(self._sum, statement.only_if)), self._sum(statement.target)
        is_small = self.network.size(joint_scope([*arguments, *only_if, target])) <= SMALL_TABLE
        if kind == "linear":
            self._linear(arguments[0], statement.bounds, only_if)
        elif kind == "all_diff":
            self._all_different(arguments, only_if)
        elif kind == "bool_xor":
            odd = tuple(
                end for number in range(1, len(arguments) + 1, 2) for end in (number, number)
            )
            self._linear(weighted_sum((each, 1) for each in arguments), odd, only_if)
        elif kind == "inverse":
            self._inverse(arguments[: len(arguments) // 2], arguments[len(arguments) // 2 :])
        elif kind == "element" and not is_small:
            self._element(arguments[0], arguments[1:], target, only_if)
        elif kind == "lin_max" and not is_small:
            for argument in arguments:
                self._linear(difference(target, argument), AT_LEAST_ZERO, only_if)
            which = self.network.new_variable(range(len(arguments)))
            self._element(which, arguments, target, only_if)
        else:
            self._evaluate(statement)

    # Helpers

    def _add_helpers(self, domains: list[Bounds]) -> None:
        definitions = Definitions()
        definitions.derive(domains, self.statements, known=self.network.cells)
        for variable, bounds in enumerate(domains):
            if variable not in definitions and variable not in self.expressions:
                self.expressions[variable] = self.network.new_variable(_values(bounds))
        for variable, definition in definitions.items():  # each follows those that it needs
            support = sorted(definition.support)
            scope = joint_scope(self.expressions[cell] for cell in support)
            if definition.linear is not None:
                self.expressions[variable] = self._sum(definition.linear)
            elif self.network.size(scope) <= SMALL_TABLE:
                entries = [definitions.given(each)(variable) for each in self._assignments(support)]
                table = np.array(entries, dtype=object).reshape(self.network.shape(scope))
                self.expressions[variable] = Expression.of(scope, table)
            else:
                self.expressions[variable] = self.network.new_variable(_values(domains[variable]))

    def _assignments(self, cells: list[int]) -> Iterator[dict[int, int]]:
        self._pay_for(joint_scope(self.expressions[cell] for cell in cells))
        for values in product(*[self.network.values[0] for _ in cells]):
            yield dict(zip(cells, values))

    def _sum(self, total: Sum) -> Expression:
        terms = [(self.expressions[variable], factor) for variable, factor in total.terms]
        return weighted_sum(terms, total.offset)

    # Constraints. `only_if` has expressions that are 0 or 1, and all must be 1 for it to apply.

    def _linear(
        self, total: Expression, bounds: Bounds, only_if: Sequence[Expression] = ()
    ) -> None:
        least, most = total.reach
        bounds = clipped(bounds, least, most)
        if bounds == (least, most):
            return
        if len(scope := joint_scope([total, *only_if])) <= 2:
            allowed = _within(bounds, total.over(scope))
            for literal in only_if:
                allowed = allowed | (literal.over(scope) == 0)
            self.network.add_relation(scope, allowed)
        elif not only_if:
            self.network.add_total(total, bounds)
        else:
            self._conditional(total, bounds, only_if)

    def _conditional(
        self, total: Expression, bounds: Bounds, only_if: Sequence[Expression]
    ) -> None:
        """Each literal that is 0 moves the sum out of its own reach, to where anything goes."""
        failed = weighted_sum([(literal, -1) for literal in only_if], len(only_if))
        if not bounds:
            self.network.add_total(failed, (1, INFINITY))
            return
        least, most = total.reach
        step = most - least + 1
        raised, lowered = (weighted_sum([(total, 1), (failed, by)]) for by in (step, -step))
        if bounds[0] > least:
            self.network.add_total(raised, (bounds[0], INFINITY))
        if bounds[-1] < most:
            self.network.add_total(lowered, (-INFINITY, bounds[-1]))
        if gaps := bounds[1:-1]:
            self.network.add_total(raised, (-INFINITY, *gaps, INFINITY))

    def _all_different(self, arguments: list[Expression], only_if: list[Expression]) -> None:
        constants = sorted(each.constant for each in arguments if not each.tables)
        if len(set(constants)) < len(constants):
            self._linear(Expression(), (), only_if)
        open_ones = [each for each in arguments if each.tables]
        for each in open_ones:
            self._linear(each, _all_but(constants), only_if)
        for one, other in combinations(open_ones, 2):
            self.clock.check()
            self._linear(difference(one, other), NOT_ZERO, only_if)
        if not only_if and len(cells := joint_scope(filter(self._is_a_cell, open_ones))) > 2:
            self.network.distinct.append(cells)

    def _is_a_cell(self, expression: Expression) -> bool:
        scope = expression.scope
        if len(scope) != 1 or scope[0] >= len(self.network.cells):
            return False
        return np.array_equal(expression.over(scope), self.network.values[0])

    def _element(
        self,
        index: Expression,
        items: list[Expression],
        target: Expression,
        only_if: list[Expression],
    ) -> None:
        self._linear(index, (0, len(items) - 1), only_if)
        for place, item in enumerate(items):
            self._linear(difference(target, item), (0, 0), [*only_if, self._equals(index, place)])

    def _inverse(self, there: list[Expression], back: list[Expression]) -> None:
        for ones, others in ((there, back), (back, there)):
            for place, one in enumerate(ones):
                self._element(one, others, Expression({}, place), [])

    def _equals(self, expression: Expression, number: int) -> Expression:
        self._pay_for(scope := expression.scope)
        return Expression.of(scope, np.where(expression.over(scope) == number, 1, 0))

    def _evaluate(self, statement: Statement) -> None:
        variables = list(statement.variables)
        inputs = [self.expressions[variable] for variable in variables]
        self._pay_for(scope := joint_scope(inputs))

        def holds(*values: int) -> bool:
            return statement.holds(dict(zip(variables, values)).__getitem__)

        each: Callable[..., Any] = np.frompyfunc(holds, len(inputs), 1)
        allowed = each(*(one.over(scope).astype(object) for one in inputs)) if inputs else holds()
        self.network.add_relation(scope, np.asarray(allowed, dtype=bool))

    def _pay_for(self, scope: Scope) -> None:
        self.clock.check()
        self.evaluations += self.network.size(scope)
        if self.network.size(scope) > TABLE_LIMIT or self.evaluations > EVALUATIONS_LIMIT:
            raise Declined("a constraint has too many combinations of values for its tables")


def _values(bounds: Bounds) -> list[int]:
    if width(bounds) > VALUES_LIMIT:
        raise too_many_values()
    return members(bounds)


def _within(bounds: Bounds, table: Table) -> Table:
    """An entry is inside if more intervals have begun than have ended."""
    begun = np.searchsorted(bounds[::2], table, side="right")
    return np.asarray(begun > np.searchsorted(bounds[1::2], table, side="left"))


def _all_but(numbers: list[int]) -> Bounds:
    """The numbers are in ascending order. `clipped` takes out the intervals that are empty."""
    return (-INFINITY, *(end for number in numbers for end in (number - 1, number + 1)), INFINITY)


def strengthen(translation: Translation) -> list[int]:
    """Adds the solved equations of a grid of different values. Returns the order of the open cells.

    Journals depend on that order.
    """
    network = translation.network
    variables = range(len(network.cells))
    is_distinct = tuple(variables) in network.distinct
    if not (is_distinct and (system := _equations(translation))):
        return sorted(variables, key=_conflicts(network).__getitem__, reverse=True)
    if Span(system).contradictory:
        network.refute()
        return list(variables)
    formulas = solved(system, len(network.board))
    for cell, formula in formulas.items():
        if formula:
            terms = [*formula.factors.items(), (cell, -formula.divisor)]
            if max(abs(factor) for _, factor in terms) <= LARGEST_FACTOR:
                total = merged(terms, formula.constant)
                translation.add(Statement("linear", (total,), bounds=(0, 0)))
    free_first = sorted(formulas, key=lambda cell: formulas[cell] is not None)
    return [network.cells.index(cell) for cell in free_first if cell in network.cells]


def _equations(translation: Translation) -> list[Equation]:
    network, size = translation.network, len(translation.network.board)
    posted = [
        as_equation(statement)
        for statement in translation.statements
        if statement.equation and all(variable < size for variable in statement.variables)
    ]
    if not posted or size > ELIMINATE_UP_TO:
        return []
    closed = [({c: 1}, value) for c, value in enumerate(network.board) if c not in network.cells]
    if len(network.values[0]) == len(network.cells):  # so each value is used once
        posted.append((dict.fromkeys(network.cells, 1), sum(network.values[0])))
    return closed + posted


def _conflicts(network: Network) -> list[int]:
    """For each variable, the pairs of values that it cannot have with another."""
    conflicts = [0] * len(network.values)
    for scope, allowed in network.relations.items():
        if len(scope) == 2:
            for variable in scope:
                conflicts[variable] += int(np.count_nonzero(~allowed))
    return conflicts
