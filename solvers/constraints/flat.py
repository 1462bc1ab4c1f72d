"""A model in the few kinds of constraint that all other solvers read alike.

There are clauses, each of which says that one of some comparisons holds, and six global constraints
without a condition: all_diff, table, inverse, element, lin_max and int_prod. Everything else is
rewritten here, once. That includes division, because solvers round negative numbers differently.
"""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import NamedTuple, TypeAlias

from ...models.terms import Model
from .statement import Bounds, Statement, Strategy, Sum, domains_of, merged, reach, statements_of

OPERATORS = {"==": operator.eq, "!=": operator.ne, "<=": operator.le, ">=": operator.ge}


class Atom(NamedTuple):
    """A comparison of a sum with a number."""

    total: Sum
    operator: str  # a key of OPERATORS
    number: int


Clause: TypeAlias = tuple[Atom, ...]


@dataclass
class FlatModel:
    """The arguments of a global constraint are plain variables, except in an all_diff."""

    shown: Sequence[int]  # the variables that make a board
    ranges: list[tuple[int, int]] = field(default_factory=list)  # of each variable
    constraints: list[Clause | Statement] = field(default_factory=list)
    headings: dict[int, str] = field(default_factory=dict)  # by the constraint that follows
    cost: int | None = None  # the variable that is to be least
    strategies: list[Strategy] = field(default_factory=list)  # on plain variables

    @property
    def is_refuted(self) -> bool:
        """Whether it has an empty clause."""
        return () in self.constraints

    @property
    def largest_number(self) -> int:
        """That a variable, a sum or a table may hold. A solver's integers must have room for it."""
        numbers = [end for ends in self.ranges for end in ends]
        for constraint in self.constraints:
            if isinstance(constraint, Statement):
                sums = constraint.arguments
                numbers += [number for row in constraint.rows for number in row]
            else:
                sums = [comparison.total for comparison in constraint]
            numbers += [end for total in sums for end in reach(total, self.ranges)]
            numbers += [factor for total in sums for _, factor in total.terms]
        return max(map(abs, numbers))


def flatten(
    model: Model,
    shown: Sequence[int],
    headings: Iterable[tuple[int, str]] = (),
    strategies: Iterable[Strategy] = (),
    cost: int | None = None,
) -> FlatModel:
    """Raises Declined, with its name, for a kind of constraint that cannot be rewritten."""
    domains = domains_of(model)
    flat = FlatModel(shown, [(bounds[0], bounds[-1]) for bounds in domains], cost=cost)
    flattener, heading_at = _Flattener(flat), dict(headings)
    for variable, bounds in enumerate(domains):
        flattener.linear(Sum.of(variable), bounds, unless=())
    for index, constraint in enumerate(model.proto.constraints):
        if index in heading_at:
            flat.headings[len(flat.constraints)] = heading_at[index]
        for statement in statements_of(constraint, with_inverse=True):
            flattener.add(statement)
    for strategy in strategies:
        flat.strategies.append(replace(strategy, sums=tuple(map(flattener.plain, strategy.sums))))
    return flat


def _negative(total: Sum) -> Sum:
    return Sum(()).less(total)


def _equal(one: Sum, other: Sum) -> Atom:
    return Atom(one.less(other), "==", 0)


class _Flattener:
    """`unless` has a comparison for each way in which a constraint's condition may fail."""

    def __init__(self, flat: FlatModel) -> None:
        self.flat = flat

    def add(self, statement: Statement) -> None:
        unless = tuple(Atom(literal, "==", 0) for literal in statement.only_if)
        kind, arguments = statement.kind, statement.arguments
        if statement.precondition:
            self.linear(*statement.precondition, unless)
        if kind == "linear":
            self.linear(arguments[0], statement.bounds, unless)
        elif kind == "all_diff":
            self._all_different(arguments, unless)
        elif kind == "table":
            self._table(statement, unless)
        elif kind == "not_table":
            for row in sorted(statement.rows):
                self._clause(*unless, *(Atom(a, "!=", v) for a, v in zip(arguments, row)))
        elif kind == "bool_xor":  # the number of true literals, less some pairs, is one
            pairs = self._new_variable(0, len(arguments) // 2)
            terms = [term for literal in arguments for term in literal.terms]
            true = merged(terms, sum(literal.offset for literal in arguments))
            self._clause(*unless, Atom(true.less(pairs).less(pairs), "==", 1))
        elif kind == "inverse":
            for argument in arguments:
                self.linear(argument, (0, len(arguments) // 2 - 1), unless=())
            self.flat.constraints.append(statement)
        elif kind == "element":
            self._element(statement, unless)
        else:
            self._clause(*unless, _equal(statement.target, self._function(kind, arguments)))

    def linear(self, total: Sum, bounds: Bounds, unless: Clause) -> None:
        if not bounds:
            self._clause(*unless)
        elif bounds[0] == bounds[-1]:
            self._clause(*unless, Atom(total, "==", bounds[0]))
        else:
            self._clause(*unless, Atom(total, ">=", bounds[0]))
            self._clause(*unless, Atom(total, "<=", bounds[-1]))
        for below, above in zip(bounds[1::2], bounds[2::2]):  # the gaps
            if below + 1 == above - 1:
                self._clause(*unless, Atom(total, "!=", below + 1))
            else:
                either_side = Atom(total, "<=", below), Atom(total, ">=", above)
                self._clause(*unless, *either_side)

    def _clause(self, *comparisons: Atom) -> None:
        """Without the comparisons that the variables' ranges decide."""
        undecided = []
        for total, sign, number in comparisons:
            low, high = reach(total, self.flat.ranges)
            telling = (low, high, min(max(number, low), high))
            results = {OPERATORS[sign](value, number) for value in telling}
            if results == {True}:
                return
            if results != {False}:
                undecided.append(Atom(Sum(total.terms), sign, number - total.offset))
        self.flat.constraints.append(tuple(undecided))

    def _new_variable(self, low: int, high: int) -> Sum:
        self.flat.ranges.append((low, high))
        return Sum.of(len(self.flat.ranges) - 1)

    def plain(self, total: Sum) -> Sum:
        if total.is_a_variable:
            return total
        variable = self._new_variable(*reach(total, self.flat.ranges))
        self._clause(_equal(variable, total))
        return variable

    def _all_different(self, arguments: Sequence[Sum], unless: Clause) -> None:
        if unless or len(set(arguments)) < len(arguments):
            for one, other in combinations(arguments, 2):
                self._clause(*unless, Atom(one.less(other), "!=", 0))
        elif len(arguments) > 1:
            sums = tuple(total if total.terms else self.plain(total) for total in arguments)
            self.flat.constraints.append(Statement("all_diff", sums))

    def _table(self, statement: Statement, unless: Clause) -> None:
        if not statement.rows:
            self._clause(*unless)
            return
        if unless or len(set(statement.arguments)) < len(statement.arguments):
            columns = zip(*statement.rows)  # new variables take some row, and the arguments follow
            variables = [self._new_variable(min(column), max(column)) for column in columns]
            for variable, argument in zip(variables, statement.arguments):
                self._clause(*unless, _equal(variable, argument))
        else:
            variables = list(map(self.plain, statement.arguments))
        self.flat.constraints.append(replace(statement, arguments=tuple(variables), only_if=()))

    def _element(self, statement: Statement, unless: Clause) -> None:
        index, *items = statement.arguments
        place = self._new_variable(0, len(items) - 1)
        self._clause(*unless, _equal(place, index))
        lows, highs = zip(*(reach(item, self.flat.ranges) for item in items))
        chosen = self._result("element", [place, *items], min(lows), max(highs))
        self._clause(*unless, _equal(statement.target, chosen))

    def _function(self, kind: str, arguments: Sequence[Sum]) -> Sum:
        """A sum that equals the function of the arguments."""
        if kind in ("int_div", "int_mod"):
            quotient, remainder = self._division(*arguments)
            return quotient if kind == "int_div" else remainder
        if kind == "int_prod":
            product, *factors = arguments or [Sum((), 1)]
            for factor in factors:
                product = self._product(product, factor)
            return product
        lows, highs = zip(*(reach(argument, self.flat.ranges) for argument in arguments))
        return self._result("lin_max", arguments, max(lows), max(highs))

    def _product(self, one: Sum, other: Sum) -> Sum:
        ranges = self.flat.ranges
        ends = [a * b for a in reach(one, ranges) for b in reach(other, ranges)]
        return self._result("int_prod", [one, other], min(ends), max(ends))

    def _result(self, kind: str, arguments: Sequence[Sum], low: int, high: int) -> Sum:
        variables, target = tuple(map(self.plain, arguments)), self._new_variable(low, high)
        self.flat.constraints.append(Statement(kind, variables, target=target))
        return target

    def _division(self, dividend: Sum, divisor: Sum) -> tuple[Sum, Sum]:
        """As in C: the remainder has the dividend's sign, and is smaller than the divisor.

        This has no condition, so it must rule nothing out. A divisor of 0 gives the quotient 0.
        """
        largest = max(map(abs, reach(dividend, self.flat.ranges)))
        quotient = self._new_variable(-largest, largest)
        remainder = dividend.less(self._product(quotient, divisor))
        self._clause(Atom(dividend, "<=", -1), Atom(remainder, ">=", 0))
        self._clause(Atom(dividend, ">=", 1), Atom(remainder, "<=", 0))
        self._clause(Atom(divisor, "!=", 0), Atom(quotient, "==", 0))
        for size in (divisor, _negative(divisor)):  # whichever of the two is positive
            for rest in (remainder, _negative(remainder)):
                self._clause(Atom(size, "<=", 0), Atom(size.less(rest), ">=", 1))
        return quotient, remainder
