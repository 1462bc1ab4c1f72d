"""A network laid out in arrays, for the kernel.

The open values of a variable are the bits of a mask. Whatever is not a relation of one or two
variables becomes a sum with a weight for each value of each of its variables.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...errors import Declined
from ..kernels import as_bits
from .network import VALUES_LIMIT, Expression, Network, Scope, Table, Total, difference
from .symmetries import Move

SUMS_IN_A_WORD = 63  # of a set of sums, whose numbers stay positive
LOOKUP_LIMIT = 20_000_000  # bytes, over all sums
NO_LOOKUP = -1


# A sum has the terms from `start` up to `end`. It must lie from `low` to `high`, unless it has a
# `lookup`, which is where its entries begin in `allowed`.
SUM = np.dtype([(name, np.int64) for name in ("start", "end", "low", "high", "lookup")])
TERM = np.dtype(
    [("variable", np.int64), ("is_monotone", np.int64), ("weights", np.int64, VALUES_LIMIT)]
)
IF_NARROWED, IF_FIXED = range(2)


class Arrays(NamedTuple):
    domains: Any  # by variable
    pairs: Any  # by variable, value and other variable: the values that it leaves the other
    sums: Any
    terms: Any
    allowed: Any
    wakes: Any  # by IF_NARROWED or IF_FIXED and by variable: the set of sums that must react
    distinct: Any  # a row for each group of cells: their number, and then the cells
    order: Any  # of the cells, in which a board is compared with its images
    sources: Any  # by symmetry and cell, without the identity
    reverses: Any  # by symmetry
    width: int  # the number of values that the cells share

    def without_symmetry(self) -> "Arrays":
        return self._replace(sources=self.sources[:0], reverses=self.reverses[:0])


@dataclass(frozen=True)
class _Sum:
    weights: dict[int, Table]  # by variable
    low: int = 0
    high: int = 0
    allowed: Table | None = None


def lay_out(network: Network, order: list[int], group: list[Move]) -> Arrays:
    """It may add helpers to the network."""
    helpers: dict[tuple[Scope, tuple[int, ...]], Expression] = {}
    sums = [each for total in sorted(network.totals) for each in _sums(network, total, helpers)]
    sums += [_by_position(*each) for each in network.relations.items() if len(each[0]) > 2]
    cells, moves = len(network.cells), group[1:]
    domains, pairs = _masks(network)
    distinct = np.zeros((len(network.distinct), cells + 1), np.int64)
    for row, members in zip(distinct, network.distinct):
        row[: len(members) + 1] = len(members), *members
    lookups = [each.allowed for each in sums if each.allowed is not None]
    _check_lookup(sum(map(len, lookups)))
    return Arrays(
        domains=domains,
        pairs=pairs,
        sums=_records(sums),
        terms=_terms(sums),
        allowed=np.concatenate([np.zeros(0, bool), *lookups]),
        wakes=_wakes(sums, len(domains)),
        distinct=distinct,
        order=_numbers(order),
        sources=_numbers([move.sources for move in moves]).reshape(len(moves), cells),
        reverses=np.array([move.reverses for move in moves], bool),
        width=len(network.values[0]) if cells else 0,
    )


def _numbers(numbers: Any) -> Any:
    return np.array(numbers, np.int64)


def _masks(network: Network) -> tuple[Any, Any]:
    """The last variable is an extra one with a single value, or with none if nothing can hold."""
    sizes = [*map(len, network.values), 1]
    domains = _numbers([(1 << size) - 1 for size in sizes])
    pairs = np.full((len(sizes), max(sizes), len(sizes)), -1, np.int64)
    for scope, allowed in network.relations.items():
        match list(scope):
            case []:
                domains[-1] = 0
            case [only]:
                domains[only] &= as_bits(allowed)
            case [one, other]:
                pairs[one, : sizes[one], other] = as_bits(allowed)
                pairs[other, : sizes[other], one] = as_bits(allowed.T)
    return domains, pairs


def _sums(network: Network, total: Total, helpers: dict[Any, Expression]) -> list[_Sum]:
    """One for its ends and one for its gaps, as far as it has them."""
    weights: dict[int, Table] = {}
    for term in total.terms:
        scope, entries = term
        if len(scope) > 1:
            if term not in helpers:
                helpers[term] = _helper_for(network, scope, entries)
            ((scope, entries),) = helpers[term].tables.items()
        (variable,) = list(scope)
        weights[variable] = weights.get(variable, 0) + _numbers(entries)
    low, *gaps, high = total.bounds
    sums = [_Sum(weights, low, high)] if (low, high) != (0, total.most) else []
    if gaps:
        _check_lookup(total.most)
        allowed = np.ones(total.most + 1, bool)
        for below, above in zip(gaps[::2], gaps[1::2]):
            allowed[below + 1 : above] = False
        sums.append(_Sum(weights, allowed=allowed))
    return sums


def _helper_for(network: Network, scope: Scope, entries: tuple[int, ...]) -> Expression:
    """A new variable that equals the table."""
    helper = network.new_variable(sorted(set(entries)))
    error = difference(helper, Expression({scope: np.reshape(entries, network.shape(scope))}))
    both = (*scope, *helper.scope)
    network.add_relation(both, error.over(both) == 0)
    return helper


def _by_position(scope: Scope, allowed: Table) -> _Sum:
    """A sum that is the position in the flattened table."""
    weights, stride = {}, allowed.size
    for variable, length in zip(scope, allowed.shape):
        stride //= length
        weights[variable] = stride * np.arange(length)
    return _Sum(weights, allowed=allowed.ravel())


def _check_lookup(size: int) -> None:
    if size > LOOKUP_LIMIT:
        raise Declined("a sum with forbidden values has too wide a range for its tables")


def _records(sums: list[_Sum]) -> Any:
    records, start, entries = np.zeros(len(sums), SUM), 0, 0
    for index, each in enumerate(sums):
        lookup = NO_LOOKUP if each.allowed is None else entries
        records[index] = start, start + len(each.weights), each.low, each.high, lookup
        start += len(each.weights)
        entries += 0 if each.allowed is None else len(each.allowed)
    return records


def _terms(sums: list[_Sum]) -> Any:
    terms = [term for each in sums for term in each.weights.items()]
    records = np.zeros(len(terms), TERM)
    for record, (variable, weights) in zip(records, terms):
        listed = weights.tolist()
        record["variable"], record["weights"][: len(listed)] = variable, listed
        record["is_monotone"] = sorted(listed) in (listed, listed[::-1])
    return records


def _wakes(sums: list[_Sum], variables: int) -> Any:
    wakes = np.zeros((2, variables, len(sums) // SUMS_IN_A_WORD + 1), np.int64)
    for index, each in enumerate(sums):
        word, bit = divmod(index, SUMS_IN_A_WORD)
        wakes[IF_FIXED, list(each.weights), word] |= 1 << bit
        if each.allowed is None:
            wakes[IF_NARROWED, list(each.weights), word] |= 1 << bit
    return wakes
