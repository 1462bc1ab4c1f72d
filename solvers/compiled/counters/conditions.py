"""From what rules post to conditions on the cells alone.

A helper variable that is a function of the cells is replaced by that function. Any other one is
given each of its values in turn, and the constraints on it must hold for one of them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import combinations
from typing import Any

import numpy as np

from ...clock import Clock
from ...constraints.definitions import Definitions
from ...constraints.statement import (
    NOT_ZERO,
    Bounds,
    Statement,
    Sum,
    added,
    clipped,
    domain_statements,
    members,
    width,
)
from ...errors import Declined
from .circuit import FALSE, TRUE, Circuit, substituted

TRIALS_LIMIT = 5000  # values that are given to helpers, in all


def _quotient(dividend: Any, divisor: Any) -> Any:
    """Truncated as in C, and 0 where the divisor is."""
    return np.sign(dividend) * np.sign(divisor) * (abs(dividend) // np.maximum(abs(divisor), 1))


OF_TWO: dict[str, Callable[[Any, Any], Any]] = {
    "lin_max": np.maximum,
    "int_prod": np.multiply,
    "int_div": _quotient,
    "int_mod": lambda dividend, divisor: dividend - divisor * _quotient(dividend, divisor),
}


class Conditions:
    """`domains` are those of a model, whose first variables are the cells.

    The cells range over `cells`, whatever a rule has made of their domains.
    """

    def __init__(self, cells: Sequence[Bounds], domains: Sequence[Bounds], clock: Clock) -> None:
        self.domains, self.clock = domains, clock
        self.helpers = set(range(len(cells), len(domains)))
        self.circuit = Circuit([*cells, *domains[len(cells) :]])
        self._solvable: dict[frozenset[Statement], Sum] = {}
        self._trials = 0

    def of(self, statements: Iterable[Statement]) -> list[Sum]:
        """A board meets all of these exactly if its helpers can keep the statements."""
        on_domains = domain_statements(self.domains, range(len(self.domains)))
        try:
            conditions = self._without_helpers([*statements, *on_domains])
            return list(dict.fromkeys(map(self.circuit.tabulated, conditions)))
        except RecursionError:
            raise Declined("the rules' helper variables are nested too deeply") from None

    def _without_helpers(self, statements: list[Statement]) -> list[Sum]:
        definitions, values = Definitions(), dict[int, Sum]()
        known = _variables_of(statements) - self.helpers
        definitions.derive(self.domains, statements, known)
        for helper, definition in definitions.items():  # each follows those that it needs
            self.clock.check()
            if definition.source:
                values[helper] = self._solved(_with_values(definition.source, values), helper)
            else:
                values[helper] = Sum((), self.domains[helper][0])
        conditions, waiting = [], []
        for statement in statements:
            self.clock.check()
            if self._is_void(statement := _with_values(statement, values)):
                continue
            if statement.variables & self.helpers:
                waiting.append(statement)
            else:
                conditions += self._truths(statement)
        return conditions + list(map(self._is_solvable, self._linked(waiting)))

    def _solved(self, source: Statement, helper: int) -> Sum:
        """The only value that can work. The source is still checked, like any statement."""
        if source.only_if:
            holds = self.circuit.all_of(self._truths(replace(source, only_if=())))
            return holds if source.only_if[0] == Sum.of(helper) else TRUE.less(holds)
        if source.kind == "linear":
            side, result = source.arguments[0], Sum((), source.bounds[0])
        else:
            side, result = source.target, self._result(source)
        factor, rest = dict(side.terms)[helper], substituted(side, {helper: Sum(())})
        if abs(factor) == 1:
            return added([(result.less(rest), factor)])
        return self.circuit.apply(np.floor_divide, result.less(rest), Sum((), factor))

    def _is_void(self, statement: Statement) -> bool:
        if statement.kind == "linear":
            reach = self.circuit.reach(statement.arguments[0])
            if clipped(statement.bounds, *reach) == reach:
                return True
        return FALSE in statement.only_if

    def _linked(self, statements: list[Statement]) -> list[tuple[Statement, ...]]:
        """In groups that share no helper."""
        groups: list[tuple[set[int], list[Statement]]] = []
        for statement in statements:
            helpers, together = statement.variables & self.helpers, [statement]
            for others, group in groups:
                if others & helpers:
                    helpers, together = helpers | others, group + together
            groups = [*(each for each in groups if not each[0] & helpers), (helpers, together)]
        return [tuple(group) for _, group in groups]

    def _is_solvable(self, statements: tuple[Statement, ...]) -> Sum:
        if (key := frozenset(statements)) not in self._solvable:
            helpers = _variables_of(statements) & self.helpers
            helper = min(sorted(helpers), key=lambda v: width(self.domains[v]))
            self._trials += width(self.domains[helper])
            if self._trials > TRIALS_LIMIT:
                raise Declined("the rules leave their helper variables too many choices")
            cases = []
            for value in members(self.domains[helper]):
                fixed = [_with_values(each, {helper: Sum((), value)}) for each in statements]
                left = _variables_of(fixed) & self.helpers
                fixed += domain_statements(self.domains, sorted(left))
                cases.append(self.circuit.all_of(self._without_helpers(fixed)))
            self._solvable[key] = self.circuit.any_of(cases)
        return self._solvable[key]

    # Statements without helpers

    def _truths(self, statement: Statement) -> list[Sum]:
        """Conditions, all of which are met if it holds."""
        circuit, kind, arguments = self.circuit, statement.kind, statement.arguments
        if statement.only_if:
            holds = circuit.all_of(self._truths(replace(statement, only_if=())))
            # A literal's helper may be computed as more than 1 where its domain fails anyway.
            unless = [circuit.within(literal, (0, 0)) for literal in statement.only_if]
            return [circuit.any_of([holds, *unless])]
        if kind == "linear":
            return [circuit.within(arguments[0], statement.bounds)]
        if kind == "all_diff":
            return [circuit.within(a.less(b), NOT_ZERO) for a, b in combinations(arguments, 2)]
        if kind == "bool_xor":
            return [circuit.apply(lambda true: true % 2, added((each, 1) for each in arguments))]
        if kind in ("table", "not_table"):
            is_a_row = self._is_a_row(statement)
            return [is_a_row if kind == "table" else TRUE.less(is_a_row)]
        is_defined = circuit.within(*statement.precondition) if statement.precondition else TRUE
        return [is_defined, circuit.within(statement.target.less(self._result(statement)), (0, 0))]

    def _result(self, statement: Statement) -> Sum:
        circuit, arguments = self.circuit, statement.arguments
        if statement.kind != "element":
            return reduce(partial(circuit.apply, OF_TWO[statement.kind]), arguments or [TRUE])
        index, *items = arguments
        is_chosen = [circuit.within(index, (place, place)) for place in range(len(items))]
        return added((circuit.apply(np.multiply, *pair), 1) for pair in zip(is_chosen, items))

    def _is_a_row(self, statement: Statement) -> Sum:
        """Reads one argument after the other. The state is the number of the beginning of a row
        that they match, or 0 if there is none."""
        state, rows = TRUE, sorted(statement.rows)
        states: dict[tuple[int, ...], int] = {(): 1}
        for length, argument in enumerate(statement.arguments):
            self.clock.check()
            longer: dict[tuple[int, ...], int] = {}
            steps: dict[tuple[int, int], int] = {}  # from a state and a value to the next state
            for row in rows:
                number = longer.setdefault(row[: length + 1], len(longer) + 1)
                steps[states[row[:length]], row[length]] = number
            step = np.vectorize(lambda *pair, steps=steps: steps.get(pair, 0), otypes=[int])
            state, states = self.circuit.apply(step, state, argument), longer
        return self.circuit.within(state, NOT_ZERO)


def _variables_of(statements: Iterable[Statement]) -> set[int]:
    return {variable for each in statements for variable in each.variables}


def _with_values(statement: Statement, values: dict[int, Sum]) -> Statement:
    only_if = [substituted(literal, values) for literal in statement.only_if]
    return replace(
        statement,
        arguments=tuple(substituted(each, values) for each in statement.arguments),
        only_if=tuple(literal for literal in only_if if literal != TRUE),
        target=substituted(statement.target, values),
    )
