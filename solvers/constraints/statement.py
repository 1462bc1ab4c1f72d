"""A CpModel read back as plain data that can be evaluated in Python.

`model.proto` is a pybind object with two traps: reading `.linear` of a constraint of another kind
silently turns it into a linear one, and an index of -1 does not count from the end.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import prod
from typing import Any, TypeAlias

from ...models.terms import Model, Shape
from ..errors import Declined

Value: TypeAlias = Callable[[int], int]  # from a variable's index to its value
Bounds: TypeAlias = tuple[int, ...]  # low, high, low, high, ...: CP-SAT's form of a domain

INFINITY = 2**63  # past every number of a model
NOT_ZERO, POSITIVE = (-INFINITY, -1, 1, INFINITY), (1, INFINITY)

UNREADABLE = {
    "automaton": "automaton",
    "circuit": "circuit",
    "routes": "multiple circuit",
    "cumulative": "cumulative",
    "interval": "interval",
    "no_overlap": "no-overlap",
    "no_overlap_2d": "2D no-overlap",
    "reservoir": "reservoir",
    "inverse": "inverse",
}


def within(bounds: Bounds, number: int) -> bool:
    position = bisect_right(bounds, number)
    return position % 2 == 1 or (position > 0 and bounds[position - 1] == number)


def members(bounds: Bounds) -> list[int]:
    return [v for low, high in zip(bounds[::2], bounds[1::2]) for v in range(low, high + 1)]


def width(bounds: Bounds) -> int:
    return sum(bounds[1::2]) - sum(bounds[::2]) + len(bounds) // 2


def clipped(bounds: Sequence[int], least: int, most: int) -> Bounds:
    intervals = [(max(low, least), min(high, most)) for low, high in zip(bounds[::2], bounds[1::2])]
    return tuple(end for low, high in intervals if low <= high for end in (low, high))


def _quotient(a: int, b: int) -> int:
    """Truncated as in C."""
    if b == 0:
        return 0
    magnitude = abs(a) // abs(b)
    return magnitude if (a < 0) == (b < 0) else -magnitude


# The constraints that say: target = function(arguments). Each function returns some number even
# where it is not defined, which `Statement.precondition` rules out.
FUNCTIONS: dict[str, Callable[[list[int]], int]] = {
    "lin_max": max,
    "int_prod": prod,
    "int_div": lambda v: _quotient(v[0], v[1]),
    "int_mod": lambda v: v[0] - v[1] * _quotient(v[0], v[1]),
    "element": lambda v: v[v[0] + 1] if 0 <= v[0] < len(v) - 1 else 0,  # the index comes first
}


@dataclass(frozen=True, order=True)
class Sum:
    terms: tuple[tuple[int, int], ...]  # (variable, coefficient)
    offset: int = 0

    @staticmethod
    def of(variable: int) -> "Sum":
        return Sum(((variable, 1),))

    @property
    def is_a_variable(self) -> bool:
        return len(self.terms) == 1 and self == Sum.of(self.terms[0][0])

    def less(self, other: "Sum") -> "Sum":
        return added([(self, 1), (other, -1)])

    def moved(self, first: int) -> "Sum":
        """In a model in which its variable 0 has become this one."""
        return Sum(
            tuple((variable + first, factor) for variable, factor in self.terms), self.offset
        )

    def at(self, value: Value) -> int:
        total = self.offset
        for variable, coefficient in self.terms:
            total += coefficient * value(variable)
        return total


def reach(total: Sum, domains: Sequence[Bounds]) -> tuple[int, int]:
    """The least and the greatest value that the domains allow the sum."""
    low = high = total.offset
    for variable, factor in total.terms:
        ends = factor * domains[variable][0], factor * domains[variable][-1]
        low, high = low + min(ends), high + max(ends)
    return low, high


@dataclass(frozen=True)
class Statement:
    """One constraint. Boolean constraints are read as linear ones."""

    kind: str  # linear, all_diff, table, not_table, bool_xor, inverse, or a key of FUNCTIONS
    arguments: tuple[Sum, ...]
    only_if: tuple[Sum, ...] = ()
    bounds: Bounds = ()
    target: Sum = Sum(())
    rows: frozenset[tuple[int, ...]] = frozenset()

    @property
    def variables(self) -> set[int]:
        sums = (*self.arguments, *self.only_if, self.target)
        return {variable for one in sums for variable, _ in one.terms}

    @property
    def equation(self) -> bool:
        return len(self.bounds) == 2 and self.bounds[0] == self.bounds[1] and not self.only_if

    @property
    def precondition(self) -> tuple[Sum, Bounds] | None:
        """An argument, and where it must lie for the function to be defined.

        It is a part of the constraint, so it too applies only if all of `only_if` are true.
        """
        if self.kind == "element":
            return self.arguments[0], (0, len(self.arguments) - 2)
        if self.kind == "int_div":
            return self.arguments[1], NOT_ZERO
        if self.kind == "int_mod":
            return self.arguments[1], POSITIVE
        return None

    def renamed(self, new_name: Mapping[int, int]) -> "Statement":
        """The same of other variables, in a form that compares equal however it was written."""

        def rename(total: Sum) -> Sum:
            return merged([(new_name[v], factor) for v, factor in total.terms], total.offset)

        arguments = list(map(rename, self.arguments))
        if self.kind == "all_diff":
            arguments.sort()
        only_if, target = tuple(sorted(map(rename, self.only_if))), rename(self.target)
        return replace(self, arguments=tuple(arguments), only_if=only_if, target=target)

    def as_data(self) -> list[Any]:
        """Lists and numbers only. Journals hold a digest of this, so it must not change."""
        groups = (self.arguments, self.only_if, (self.target,))
        sums = [[(one.terms, one.offset) for one in group] for group in groups]
        return [self.kind, sums, self.bounds, sorted(self.rows)]

    def holds(self, value: Value) -> bool:
        for literal in self.only_if:
            if not literal.at(value):
                return True
        if self.kind == "linear":
            return within(self.bounds, self.arguments[0].at(value))
        values = [argument.at(value) for argument in self.arguments]
        if self.kind == "all_diff":
            return len(set(values)) == len(values)
        if self.kind in ("table", "not_table"):
            return (tuple(values) in self.rows) == (self.kind == "table")
        if self.kind == "bool_xor":
            return sum(values) % 2 == 1
        if precondition := self.precondition:
            argument, bounds = precondition
            if not within(bounds, argument.at(value)):
                return False
        return self.target.at(value) == FUNCTIONS[self.kind](values)


@dataclass(frozen=True)
class Strategy:
    """An order of search, in the words of MiniZinc's annotations."""

    sums: tuple[Sum, ...]
    variable_choice: str  # such as first_fail
    value_choice: str  # such as indomain_min

    def __str__(self) -> str:
        return f"{self.variable_choice} with {self.value_choice}"


@dataclass(frozen=True)
class PortableModel:
    """A CpModel in a form that can be pickled, with the expressions that stand for a board."""

    text: str  # in protobuf's text format
    # One for each cell, with ranks from 0; or a Boolean one for each cell and value, in that order.
    expressions: tuple[Sum, ...]
    is_boolean: bool
    name: str = ""
    build_seconds: float = 0.0
    had_an_objective: bool = False  # which has been taken out
    objective: Sum | None = None  # that one, if it has whole numbers
    maximises: bool = False
    # Of a script
    strategies: tuple[Strategy, ...] = ()  # beside those in the text
    parameters: Mapping[str, Any] = field(default_factory=dict, hash=False)  # of CP-SAT
    places: tuple[str, ...] = ()  # of the expressions, in its output
    shape: Shape = ()


def read(model: Model, with_inverse: bool = False) -> tuple[list[Bounds], list[Statement]]:
    """Each variable's domain, and the constraints. Any other kind is declined by name.

    An inverse cannot be evaluated, so it is read only for those who ask. Its arguments are the two
    permutations, one after the other.
    """
    constraints = model.proto.constraints
    return domains_of(model), [s for each in constraints for s in statements_of(each, with_inverse)]


def domains_of(model: Model) -> list[Bounds]:
    return [tuple(variable.domain) for variable in model.proto.variables]


def objective_in(model: Model) -> tuple[Sum | None, bool]:
    """And whether it is maximised, which CP-SAT stores as the minimum of its negative."""
    if not model.proto.has_objective():
        return None, False
    stored = model.proto.objective
    total, maximises = read_sum(stored), stored.scaling_factor < 0
    total = Sum(total.terms, round(total.offset))
    return Sum(()).less(total) if maximises else total, maximises


def _inverse(constraint: Any) -> Statement:
    if len(constraint.enforcement_literal):
        raise Declined("it cannot translate an inverse constraint under a condition")
    variables = [*constraint.inverse.f_direct, *constraint.inverse.f_inverse]
    return Statement("inverse", tuple(map(Sum.of, variables)))


def read_sum(expression: Any) -> Sum:
    return merged(list(zip(expression.vars, expression.coeffs)), getattr(expression, "offset", 0))


def merged(terms: Sequence[tuple[int, int]], offset: int) -> Sum:
    merged: dict[int, int] = {}
    for variable, coefficient in terms:
        merged[variable] = merged.get(variable, 0) + coefficient
    return Sum(tuple(sorted(term for term in merged.items() if term[1])), offset)


def added(terms: Iterable[tuple[Sum, int]], offset: int = 0) -> Sum:
    """`terms` are sums with their factors."""
    together = []
    for total, factor in terms:
        together += [(variable, factor * own) for variable, own in total.terms]
        offset += factor * total.offset
    return merged(together, offset)


def _literal(index: int) -> Sum:
    return Sum.of(index) if index >= 0 else Sum(((-index - 1, -1),), 1)


def statements_of(constraint: Any, with_inverse: bool = False) -> Iterator[Statement]:
    if with_inverse and constraint.has_inverse():
        yield _inverse(constraint)
        return
    only_if = tuple(map(_literal, constraint.enforcement_literal))
    readable = ("linear", "bool_or", "bool_and", "at_most_one", "exactly_one", "bool_xor")
    kinds = (*readable, "all_diff", "table", *FUNCTIONS, *UNREADABLE)
    kind = next((kind for kind in kinds if getattr(constraint, f"has_{kind}")()), "unknown")
    if kind in UNREADABLE or kind == "unknown":
        raise Declined(f"it cannot translate the {UNREADABLE.get(kind, kind)} constraint")
    body = getattr(constraint, kind)
    if kind == "linear":
        yield Statement(kind, (read_sum(body),), only_if, tuple(body.domain))
    elif kind == "bool_xor":
        yield Statement(kind, tuple(map(_literal, body.literals)), only_if)
    elif kind == "bool_and":
        for literal in body.literals:
            yield Statement("linear", (_literal(literal),), only_if, (1, 1))
    elif kind in readable:
        literals = [_literal(literal) for literal in body.literals]
        true = merged([one.terms[0] for one in literals], sum(one.offset for one in literals))
        bounds = {"bool_or": (1, len(literals) + 1), "at_most_one": (0, 1), "exactly_one": (1, 1)}
        yield Statement("linear", (true,), only_if, bounds[kind])
    elif kind != "all_diff" and len(getattr(body, "vars", ())):
        raise Declined(f"it cannot translate a {kind} constraint in its legacy form")
    elif kind == "table":
        arguments, values = tuple(map(read_sum, body.exprs)), list(body.values)
        arity = len(arguments)
        rows = frozenset(tuple(values[i : i + arity]) for i in range(0, len(values), arity))
        yield Statement("not_table" if body.negated else kind, arguments, only_if, rows=rows)
    elif kind == "all_diff":
        yield Statement(kind, tuple(map(read_sum, body.exprs)), only_if)
    elif kind == "lin_max" and not len(body.exprs):  # no number is the maximum of none
        yield Statement("linear", (Sum(()),), only_if, bounds=())
    elif kind == "element":
        arguments = (read_sum(body.linear_index), *map(read_sum, body.exprs))
        yield Statement(kind, arguments, only_if, target=read_sum(body.linear_target))
    else:
        arguments = tuple(map(read_sum, body.exprs))
        yield Statement(kind, arguments, only_if, target=read_sum(body.target))


def domain_statements(domains: Sequence[Bounds], variables: Iterable[int]) -> list[Statement]:
    return [Statement("linear", (Sum.of(v),), bounds=domains[v]) for v in variables]
