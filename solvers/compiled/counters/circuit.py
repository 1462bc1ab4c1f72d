"""Functions of a board as circuits whose only kind of gate is a look-up in a table.

A value is a `Sum` of cells and gates. A gate reads its table at such a sum, and past either end of
the table it reads that end. A condition is a value that is 0 or 1. Tables are brought into one
form, and a gate is made only once, so what is written twice is computed once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import gcd, prod
from typing import Any

import numpy as np

from ...constraints.statement import Bounds, Sum, added, clipped, reach, width
from ...errors import Declined

FALSE, TRUE = Sum((), 0), Sum((), 1)
FEW_CELLS = 4  # a function of so many cells becomes one table
LARGEST_NUMBER = 2**30  # kernels compute in 32 bits
GATES_LIMIT = 20_000
TABLE_LIMIT, TABLES_LIMIT = 10_000_000, 25_000_000  # entries of one table, and of all


@dataclass(frozen=True)
class Gate:
    index: Sum
    entries: bytes  # of 32 bits each

    @property
    def table(self) -> Any:
        return np.frombuffer(self.entries, np.int32)


def substituted(total: Sum, values: Mapping[int, Sum]) -> Sum:
    """A variable that has no value stays."""
    terms = [(values.get(variable, Sum.of(variable)), factor) for variable, factor in total.terms]
    return added(terms, total.offset)


class Circuit:
    """Raises Declined if it grows past a limit."""

    def __init__(self, domains: Sequence[Bounds]) -> None:
        self.domains = list(domains)  # by variable: those that are given, and then the gates
        self.gates: dict[int, Gate] = {}  # by variable; each reads only earlier ones
        self._variables: dict[Gate, int] = {}
        self._cells: dict[int, frozenset[int]] = {}  # that a gate depends on
        self._tables: dict[bytes, bytes] = {}
        self._entries = 0
        self._tabulated: dict[Sum, Sum] = {}

    def reach(self, total: Sum) -> tuple[int, int]:
        return reach(total, self.domains)

    def cells(self, total: Sum) -> frozenset[int]:
        """Those that it depends on."""
        return frozenset().union(*(self._cells.get(each, (each,)) for each, _ in total.terms))

    def lookup(self, index: Sum, table: Any) -> Sum:
        """The table's entry at the index. It is a constant, or a constant plus or minus a gate."""
        _check_numbers(*self.reach(index), int(table.min()), int(table.max()))
        table = table.astype(np.int32, copy=False)
        if len(index.terms) == 1 and (gate := self.gates.get(index.terms[0][0])):
            # To look up what was looked up takes only one table.
            places = index.terms[0][1] * gate.table + index.offset
            return self.lookup(gate.index, table[places.clip(0, len(table) - 1)])
        first, last = np.clip(self.reach(index), 0, len(table) - 1).tolist()
        changes = table[first:last] != table[first + 1 : last + 1]
        if not changes.any():
            return Sum((), int(table[first]))
        # The gate has only the stretch that changes, with 0 first and a larger entry next. So a
        # condition and its opposite share a gate.
        first, last = first + int(changes.argmax()), last - int(changes[::-1].argmax())
        start, sign = int(table[first]), 1 if table[first + 1] > table[first] else -1
        entries = self._shared((sign * (table[first : last + 1] - start)).tobytes())
        variable = self._variable(Gate(Sum(index.terms, index.offset - first), entries))
        return Sum(((variable, sign),), start)

    def _shared(self, entries: bytes) -> bytes:
        if entries not in self._tables:
            self._entries += len(entries) // np.int32().itemsize
            _check_size(self._entries, TABLES_LIMIT)
        return self._tables.setdefault(entries, entries)

    def _variable(self, gate: Gate) -> int:
        if gate not in self._variables:
            if len(self.gates) == GATES_LIMIT:
                raise too_many_gates()
            variable = self._variables[gate] = len(self.domains)
            self.gates[variable], self._cells[variable] = gate, self.cells(gate.index)
            self.domains.append((int(gate.table.min()), int(gate.table.max())))
        return self._variables[gate]

    def apply(self, function: Callable[..., Any], *arguments: Sum) -> Sum:
        """The function takes arrays. Arguments that are multiples of one sum share an axis."""
        _check_numbers(*(end for each in arguments for end in self.reach(each)))
        multiples = list(map(_as_a_multiple, arguments))
        index, ranges = self._grid(list(dict.fromkeys(axis for axis, _ in multiples)))
        values = [
            factor * ranges[axis] + argument.offset
            for (axis, factor), argument in zip(multiples, arguments)
        ]
        return self.lookup(index, function(*values).ravel())

    def _grid(self, axes: list[Sum]) -> tuple[Sum, dict[Sum, Any]]:
        """The index into a table with these axes, and the values along each."""
        ranges = [range(low, high + 1) for low, high in map(self.reach, axes)]
        _check_size(prod(map(len, ranges)), TABLE_LIMIT)
        index = Sum(())
        for axis, values in zip(axes, ranges):
            index = added([(index, len(values)), (axis, 1)], -values.start)
        arrays = [np.arange(values.start, values.stop, dtype=np.int64) for values in ranges]
        return index, dict(zip(axes, np.ix_(*arrays)))

    def within(self, total: Sum, bounds: Bounds) -> Sum:
        least, most = self.reach(total)
        bounds = clipped(bounds, least, most)
        if bounds in ((), (least, most)):
            return TRUE if bounds else FALSE
        _check_numbers(least, most)
        edges = [end + is_high for end, is_high in zip(bounds, [0, 1] * len(bounds))]
        inner = [edge for edge in edges if least < edge <= most]
        _check_size(inner[-1] - inner[0], TABLE_LIMIT)
        numbers = np.arange(inner[0] - 1, inner[-1] + 1)
        is_inside = np.searchsorted(edges, numbers, side="right") % 2
        return self.lookup(Sum(total.terms, total.offset - inner[0] + 1), is_inside)

    def all_of(self, conditions: Iterable[Sum]) -> Sum:
        return self.within(added((TRUE.less(each), 1) for each in conditions), (0, 0))

    def any_of(self, conditions: Iterable[Sum]) -> Sum:
        return TRUE.less(self.all_of(TRUE.less(each) for each in conditions))

    def needed_for(self, totals: Iterable[Sum]) -> dict[int, Gate]:
        """The gates that these values read, at first hand or not, in their order."""
        needed, waiting = set[int](), list(totals)
        while waiting:
            new = {variable for variable, _ in waiting.pop().terms if variable in self.gates}
            waiting += [self.gates[variable].index for variable in new - needed]
            needed |= new
        return {variable: self.gates[variable] for variable in sorted(needed)}

    def tabulated(self, total: Sum) -> Sum:
        """The same value, in which each function of a few cells takes one gate."""
        if total not in self._tabulated:
            by_cells = defaultdict(list)
            for term in total.terms:
                by_cells[self.cells(Sum((term,)))].append(term)
            parts = [self._in_one_table(Sum(tuple(terms))) for terms in by_cells.values()]
            self._tabulated[total] = added(((part, 1) for part in parts), total.offset)
        return self._tabulated[total]

    def _in_one_table(self, total: Sum) -> Sum:
        gates, cells = self.needed_for([total]), sorted(self.cells(total))
        if len(gates) <= 1:
            return total
        if not self._has_room_for(cells):
            return substituted(total, {v: self._on_tables(v) for v, _ in total.terms if v in gates})
        index, ranges = self._grid(list(map(Sum.of, cells)))
        first, *others = ranges.values()
        table = np.empty(np.broadcast(*ranges.values()).shape, np.int64)
        for place, value in enumerate(first):  # in slices, since each gate's values are kept
            values = dict(zip(cells, [value, *others]))
            for variable, gate in gates.items():
                values[variable] = gate.table.take(_at(gate.index, values), mode="clip")
            table[place] = _at(total, values)
        return self.lookup(index, table.ravel())

    def _has_room_for(self, cells: list[int]) -> bool:
        """Such tables only save time, so they leave half the room to those that are needed."""
        size = prod(width(self.domains[cell]) for cell in cells)
        return len(cells) <= FEW_CELLS and self._entries + size <= TABLES_LIMIT // 2

    def _on_tables(self, variable: int) -> Sum:
        """The same gate, with its index tabulated."""
        gate = self.gates[variable]
        return self.lookup(self.tabulated(gate.index), gate.table)


def _at(total: Sum, values: Mapping[int, Any]) -> Any:
    return sum((factor * values[v].astype(np.int64) for v, factor in total.terms), total.offset)


def _as_a_multiple(total: Sum) -> tuple[Sum, int]:
    """The simplest sum, and the factor with which it gives these terms."""
    if not total.terms:
        return Sum(()), 0
    factor = gcd(*(own for _, own in total.terms)) * (1 if total.terms[0][1] > 0 else -1)
    return Sum(tuple((variable, own // factor) for variable, own in total.terms)), factor


def _check_numbers(*numbers: int) -> None:
    if max(map(abs, numbers)) >= LARGEST_NUMBER:
        raise Declined(f"the rules need numbers past its limit of {LARGEST_NUMBER:,}")


def _check_size(entries: int, limit: int) -> None:
    if entries > limit:
        raise Declined("the rules have too many combinations of values for its tables")


def too_many_gates() -> Declined:
    return Declined(f"the rules are past its limit of {GATES_LIMIT:,} look-ups")
