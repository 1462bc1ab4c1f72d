"""Functions of a few variables as NumPy tables, and sums of such tables."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...errors import Declined

Scope: TypeAlias = tuple[int, ...]  # variables, in ascending order
Table: TypeAlias = NDArray[Any]  # an axis for each variable of a scope, an entry for each value

LARGEST_NUMBER = 2**40  # so that no sum of entries can overflow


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
