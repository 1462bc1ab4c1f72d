"""The second opinion: the same CpModel, translated for python-constraint.

Helper variables that the cells determine are computed rather than searched. The others are
searched last, and only until one way to complete the board is found.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from typing import Any

from constraint import AllDifferentConstraint, Constraint, OptimizedBacktrackingSolver, Problem

from ...models.terms import Cells, Model
from ..constraints.definitions import Definitions
from ..constraints.statement import Bounds, Statement, Sum, domain_statements, members, read, width
from ..errors import Declined

DOMAIN_LIMIT = 100_000
CACHED_SCOPE = 3  # a constraint on more variables is seldom asked the same thing twice


def translate(model: Model, cells: Sequence[int], tick: Callable[[], None]) -> Iterator[Cells]:
    """The different values that the variables `cells` take in the model's solutions."""
    domains, statements = read(model, with_inverse=True)
    statements = [part for statement in statements for part in _without_inverse(statement)]
    defined = Definitions()
    defined.derive(domains, statements, cells)
    searched = [variable for variable in range(len(domains)) if variable not in defined]
    if any(width(domains[variable]) > DOMAIN_LIMIT for variable in searched):
        raise Declined(f"a variable's domain is past its limit of {DOMAIN_LIMIT:,} values")
    values = {variable: members(domains[variable]) for variable in searched}
    problem = Problem(_InOrder(cells))
    guard = _Guard(cells, tick, free_helpers=len(searched) > len(cells))
    problem.addConstraint(guard, searched)

    for whole in statements + domain_statements(domains, defined):
        if _plain_all_different(whole, defined):
            problem.addConstraint(AllDifferentConstraint(), sorted(whole.variables))
            continue
        for statement in _in_pairs(whole, domains):
            tick()
            scope = sorted(defined.support(statement.variables))
            holds = _predicate(statement, scope, defined)
            if len(scope) > 1:
                problem.addConstraint(holds, scope)
            elif scope:  # the library would do this too, but in quadratic time and unwatched
                values[scope[0]] = list(filter(holds, values[scope[0]]))
            elif not holds():  # to the library, an empty scope would mean all variables
                return iter(())
    if not all(values.values()):
        return iter(())
    for variable in searched:
        problem.addVariable(variable, values[variable])

    def boards() -> Iterator[Cells]:
        for solution in problem.getSolutionIter():
            guard.last = tuple(solution[cell] for cell in cells)
            yield guard.last

    return boards()


class _InOrder(OptimizedBacktrackingSolver):
    """Cells first, so that all the ways to complete one board follow each other."""

    def __init__(self, cells: Sequence[int]) -> None:
        super().__init__()
        self.cells = cells

    def getSortedVariables(self, domains: dict, vconstraints: dict) -> list:
        return [*self.cells, *sorted(set(domains) - set(self.cells))]


class _Guard(Constraint):
    """Sees every assignment: keeps the time limit, and cuts off a board that was just reported."""

    def __init__(self, cells: Sequence[int], tick: Callable[[], None], free_helpers: bool) -> None:
        self.cells, self.tick, self.free_helpers = cells, tick, free_helpers
        self.last: Cells | None = None

    def __call__(
        self, variables: Sequence, domains: dict, assignments: dict, forwardcheck: Any = False
    ) -> Any:
        self.tick()
        return not self.free_helpers or tuple(map(assignments.get, self.cells)) != self.last

    def preProcess(
        self, variables: Sequence, domains: dict, constraints: list, vconstraints: dict
    ) -> None:
        """Nothing: the default would use up the guard of a problem with one variable."""


def _without_inverse(statement: Statement) -> Iterator[Statement]:
    """An inverse says of each pair of variables that both point at the other, or neither does."""
    if statement.kind != "inverse":
        yield statement
        return
    places = range(len(statement.arguments) // 2)
    for argument in statement.arguments:
        yield Statement("linear", (argument,), bounds=(0, places[-1]))
    for there, back in product(places, places):
        pair = statement.arguments[there], statement.arguments[len(places) + back]
        one_sided = {(back, v) for v in places} ^ {(v, there) for v in places}
        yield Statement("not_table", pair, rows=frozenset(one_sided))


def _plain_all_different(statement: Statement, defined: Definitions) -> bool:
    if statement.kind != "all_diff" or statement.only_if or not statement.arguments:
        return False
    plain = {Sum.of(variable) for variable in statement.variables if variable not in defined}
    return len(plain) == len(statement.arguments) and plain == set(statement.arguments)


def _in_pairs(statement: Statement, domains: list[Bounds]) -> Iterator[Statement]:
    """The statement, or binary ones that say the same and can be checked much sooner."""
    if statement.kind == "all_diff":
        for pair in combinations(statement.arguments, 2):
            yield replace(statement, arguments=pair)
        return
    yield statement
    if statement.kind == "linear" and statement.bounds in ((0, 1), (1, 1)):
        total = statement.arguments[0]
        counts = all(factor == 1 and domains[v] == (0, 1) for v, factor in total.terms)
        if counts and total.offset == 0:
            for terms in combinations(total.terms, 2):
                yield replace(statement, arguments=(Sum(terms),), bounds=(0, 1))


def _predicate(statement: Statement, scope: list[int], defined: Definitions) -> Callable[..., bool]:
    def holds(*values: int) -> bool:
        return statement.holds(defined.given(dict(zip(scope, values))))

    return cache(holds) if len(scope) <= CACHED_SCOPE else holds
