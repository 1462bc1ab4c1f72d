"""A model as small variables and two kinds of constraint, each of which has a normal form.

A table is a function of a few variables, as a NumPy array. A relation is a table that says which
values of its variables go together. A total is a sum of tables that must lie within some bounds.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...constraints.statement import Bounds, clipped
from ...errors import Declined

Scope: TypeAlias = tuple[int, ...]  # variables, in ascending order
Table: TypeAlias = NDArray[Any]  # an axis for each variable of a scope, an entry for each value

LARGEST_NUMBER = 2**40  # so that no sum of entries can overflow

VALUES_LIMIT = 62  # of one variable, whose open values are the bits of a number
VARIABLES_LIMIT = 400
TOTALS_LIMIT = 5000


@dataclass(frozen=True)
class Expression:
    """The sum of some tables and a constant."""

    tables: dict[Scope, Table] = field(default_factory=dict)
    constant: int = 0

    @staticmethod
    def of(scope: Scope, entries: Any) -> "Expression":
        table = np.asarray(entries, dtype=object)
        _check_size(max(map(abs, table.flat)))
        return (
            Expression({scope: table.astype(np.int64)}) if scope else Expression({}, table.item())
        )

    @property
    def scope(self) -> Scope:
        return tuple(sorted({variable for scope in self.tables for variable in scope}))

    @property
    def reach(self) -> tuple[int, int]:
        """Bounds on its value."""
        least = sum(int(table.min()) for table in self.tables.values())
        most = sum(int(table.max()) for table in self.tables.values())
        return self.constant + least, self.constant + most

    def over(self, scope: Scope) -> Table:
        """Its value, as one table that NumPy can broadcast over a scope that includes its own."""
        total = np.full((1,) * len(scope), self.constant)
        for own, table in self.tables.items():
            lengths = dict(zip(own, table.shape))
            total = total + table.reshape([lengths.get(variable, 1) for variable in scope])
        return total


def weighted_sum(terms: Iterable[tuple[Expression, int]], constant: int = 0) -> Expression:
    """`terms` are expressions with their factors."""
    tables: dict[Scope, Table] = {}
    for expression, factor in terms:
        _check_size(factor)
        constant += factor * expression.constant
        for scope, table in expression.tables.items():
            _check_size(factor * int(abs(table).max()))
            tables[scope] = tables.get(scope, 0) + factor * table
    _check_size(constant)
    return Expression({scope: table for scope, table in tables.items() if table.any()}, constant)


def difference(one: Expression, other: Expression) -> Expression:
    return weighted_sum([(one, 1), (other, -1)])


def joint_scope(expressions: Iterable[Expression]) -> Scope:
    return tuple(sorted({variable for each in expressions for variable in each.scope}))


def _check_size(number: int) -> None:
    if abs(number) > LARGEST_NUMBER:
        raise Declined(f"the model needs numbers past its limit of {LARGEST_NUMBER:,}")


@dataclass(frozen=True, order=True)
class Total:
    """The least entry of each table is 0. Two totals that say the same usually compare equal."""

    terms: tuple[tuple[Scope, tuple[int, ...]], ...]  # each table, flattened
    bounds: Bounds  # from 0 to `most`

    @staticmethod
    def of(expression: Expression, bounds: Bounds) -> "Total":
        """The smaller of two forms: that of the sum as it is, and that of its negative."""
        tables = sorted((scope, each.ravel().tolist()) for scope, each in expression.tables.items())
        negated = [(scope, [-entry for entry in entries]) for scope, entries in tables]
        bounds = tuple(end - expression.constant for end in bounds)
        return min(_from_zero(tables, bounds), _from_zero(negated, [-end for end in bounds[::-1]]))

    @property
    def most(self) -> int:
        return sum(max(entries) for _, entries in self.terms)


def _from_zero(tables: list[tuple[Scope, list[int]]], bounds: Sequence[int]) -> Total:
    terms, least, most = [], 0, 0
    for scope, entries in tables:
        low = min(entries)
        terms.append((scope, tuple([entry - low for entry in entries])))
        least, most = least + low, most + max(entries)
    return Total(tuple(terms), tuple(end - least for end in clipped(bounds, least, most)))


@dataclass
class Network:
    """Its first variables are the open cells, which share one list of values. Helpers follow."""

    cells: list[int]  # the cell of the board that each of those variables stands for
    board: list[int]  # the value of each cell that is not open
    values: list[Sequence[int]] = field(default_factory=list)  # of each variable, ascending
    relations: dict[Scope, Table] = field(default_factory=dict)
    totals: set[Total] = field(default_factory=set)
    # Cells that the relations keep different. Taken together they allow more conclusions.
    distinct: list[Scope] = field(default_factory=list)

    def new_variable(self, values: Sequence[int]) -> Expression:
        if len(values) > VALUES_LIMIT:
            raise too_many_values()
        if len(self.values) == VARIABLES_LIMIT:
            raise Declined(f"the model is past its limit of {VARIABLES_LIMIT} open variables")
        self.values.append(values)
        return Expression.of((len(self.values) - 1,), values)

    def shape(self, scope: Scope) -> tuple[int, ...]:
        return tuple(len(self.values[variable]) for variable in scope)

    def size(self, scope: Scope) -> int:
        """The number of entries in a table."""
        return prod(self.shape(scope))

    def expression(self, total: Total) -> Expression:
        return Expression(
            {scope: np.reshape(each, self.shape(scope)) for scope, each in total.terms}
        )

    def add_relation(self, scope: Scope, allowed: Table) -> None:
        if not allowed.all():
            known = self.relations.get(scope, np.ones(self.shape(scope), bool))
            self.relations[scope] = known & allowed

    def add_total(self, expression: Expression, bounds: Bounds) -> None:
        total = Total.of(expression, bounds)
        if not total.bounds:
            self.refute()
        elif total.bounds != (0, total.most):
            self.totals.add(total)
        if len(self.totals) > TOTALS_LIMIT:
            raise Declined(f"the model is past its limit of {TOTALS_LIMIT:,} sums")

    def refute(self) -> None:
        self.add_relation((), np.array(False))


def too_many_values() -> Declined:
    return Declined(f"a variable is past its limit of {VALUES_LIMIT} values")
