"""A model as a graph, each of whose automorphisms keeps the constraints and the objective.

A variable with few values has a node for each, which stands for "it has this value". A constraint
is a node too, with edges to what it reads. So a symmetry may move variables, exchange their values
and negate Booleans, and it finds the place of each helper variable by itself.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import TypeAlias

import numpy as np

from ..clock import Clock
from ..constraints.statement import Bounds, Statement, Sum, added, clipped, members, reach, width
from .automorphisms import Graph

FEW_VALUES = 100  # of a variable that has a node for each
FEW_COMBINATIONS, FEW_VARIABLES = 1000, 3  # of a constraint that is listed case by case
IN_ANY_ORDER = ("all_diff", "bool_xor", "lin_max", "int_prod")
LARGEST_SYSTEM, LARGEST_DENOMINATOR = 2_000_000, 100_000  # entries of the equations

Links: TypeAlias = Iterable[tuple[Hashable, int]]  # the role of a node, and the node


class ModelGraph:
    """`cost` is the objective, or the empty sum."""

    def __init__(
        self, domains: Sequence[Bounds], statements: Sequence[Statement], cost: Sum, clock: Clock
    ) -> None:
        self.domains = domains
        self._numbers: dict[Hashable, int] = {}  # of the labels and the roles
        self._nodes: dict[Hashable, int] = {}
        self._labels: list[int] = []
        self._edges: list[tuple[int, int, int]] = []
        self.values: dict[int, dict[int, int]] = {}  # by variable and value, the node
        self.wide: dict[int, int] = {}  # the one node of each other variable
        for variable, bounds in enumerate(domains):
            if width(bounds) > FEW_VALUES:
                self.wide[variable] = self._new(("variable", bounds))
            else:
                self.values[variable] = {value: self._new("value") for value in members(bounds)}
        self.leaves = len(self._labels)
        for nodes in self.values.values():
            self._node("exactly one", (("of", node) for node in nodes.values()))
        for statement in statements:
            clock.check()
            self._add(statement)
        self._node("objective", self._weights(_evened_out(cost, statements, len(domains)))[0])
        self.graph = Graph(self._labels, self._edges)

    def _number(self, label: Hashable) -> int:
        return self._numbers.setdefault(label, len(self._numbers))

    def _new(self, label: Hashable) -> int:
        self._labels.append(self._number(label))
        return len(self._labels) - 1

    def _node(self, label: Hashable, links: Links) -> int:
        """What is said twice has one node."""
        edges = tuple(sorted((self._number(role), node) for role, node in links))
        if (label, edges) not in self._nodes:
            tail = self._nodes[label, edges] = self._new(label)
            self._edges += [(tail, role, head) for role, head in edges]
        return self._nodes[label, edges]

    def _add(self, statement: Statement) -> None:
        variables = sorted(statement.variables)
        is_listable = len(variables) <= FEW_VARIABLES and self.wide.keys().isdisjoint(variables)
        if is_listable and prod(len(self.values[v]) for v in variables) <= FEW_COMBINATIONS:
            for values in product(*(self.values[variable] for variable in variables)):
                case = dict(zip(variables, values))
                if not statement.holds(case.__getitem__):
                    self._node("not all", (("of", self.values[v][case[v]]) for v in variables))
            return
        conditions = [("if", self._sum(literal)) for literal in statement.only_if]
        if statement.kind == "linear":
            for total, bounds in _both_ways(statement):
                weights, least = self._weights(total)
                inside = clipped(bounds, *reach(total, self.domains))
                self._node(("within", *(end - least for end in inside)), [*weights, *conditions])
        elif statement.kind == "all_diff" and (lines := self._lines(statement.arguments)):
            for line in lines:
                self._node("at most one", [*(("of", node) for node in line), *conditions])
        else:
            links = [
                ("argument" if statement.kind in IN_ANY_ORDER else place, self._sum(argument))
                for place, argument in enumerate(statement.arguments)
            ]
            links += [("target", self._sum(statement.target)), *conditions]
            self._node((statement.kind, statement.rows), links)

    def _weights(self, total: Sum) -> tuple[list[tuple[int, int]], int]:
        """The sum as the weights of some nodes, and a constant. No value's weight is negative."""
        weights, constant = [], total.offset
        for variable, factor in total.terms:
            if variable in self.wide:
                weights.append((factor, self.wide[variable]))
                continue
            nodes = self.values[variable]
            least = min(factor * value for value in nodes)
            weights += [(factor * v - least, n) for v, n in nodes.items() if factor * v > least]
            constant += least
        return weights, constant

    def _sum(self, total: Sum) -> int:
        weights, constant = self._weights(total)
        return self._node(("sum", constant), weights)

    def _lines(self, arguments: Sequence[Sum]) -> list[list[int]] | None:
        """For each number, the nodes that make an argument equal it, if each has one variable."""
        making = defaultdict(list)
        for argument in arguments:
            if len(argument.terms) != 1 or argument.terms[0][0] in self.wide:
                return None
            ((variable, factor),) = argument.terms
            for value, node in self.values[variable].items():
                making[factor * value + argument.offset].append(node)
        return list(making.values())


def _both_ways(statement: Statement) -> Iterator[tuple[Sum, Bounds]]:
    """A symmetry may turn a sum into its negative."""
    yield statement.arguments[0], statement.bounds
    yield Sum(()).less(statement.arguments[0]), tuple(-end for end in reversed(statement.bounds))


def _evened_out(cost: Sum, statements: Sequence[Statement], variables: int) -> Sum:
    """An objective that ranks the solutions as this one does, and shows more of its symmetry.

    Say that two armies must be equal, and the white one is to be large. Their sum serves as well,
    and lets the colours be exchanged. In general, the cost is projected away from the equations.
    Any multiples of those may be taken off, so rounding can lose a symmetry, but never make one.
    """
    equations = [each.arguments[0] for each in statements if each.equation]
    if not (cost.terms and 0 < len(equations) * variables <= LARGEST_SYSTEM):
        return cost
    matrix = np.zeros((len(equations) + 1, variables))
    for row, total in zip(matrix, [cost, *equations]):
        for variable, factor in total.terms:
            row[variable] = factor
    solution = np.linalg.lstsq(matrix[1:].T, matrix[0])[0].tolist()
    multiples = [Fraction(each).limit_denominator(LARGEST_DENOMINATOR) for each in solution]
    if (scale := lcm(*(each.denominator for each in multiples))) > LARGEST_DENOMINATOR:
        return cost
    taken_off = [(total, -int(scale * each)) for total, each in zip(equations, multiples)]
    return added([(cost, scale), *taken_off])
