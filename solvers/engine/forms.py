"""A model in the forms of constraint that CP-SAT gets right.

CP-SAT 9.15 takes `only_enforce_if` on any constraint, but under it a division loses solutions, and
a remainder or a product may never return. So a function's result goes into a new variable without
any condition, and only its equality with the target is enforced. The constraints of scheduling and
routing lose solutions or abort even without a condition, so they are written out as linear ones.

Every new variable is a function of the old ones, so no solution is repeated. The differential test
in tests/differential.py is what shows these faults, and that the forms avoid them.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import CpModel, Domain, IntVar

from ..constraints.stated import expression_of
from ..constraints.statement import (
    FUNCTIONS,
    Statement,
    Sum,
    clipped,
    domains_of,
    reach,
    read_sum,
    statements_of,
)

WRITTEN_OUT = ("no_overlap", "no_overlap_2d", "cumulative", "reservoir", "routes")
ALWAYS_REWRITTEN = ("int_div", "int_mod", *WRITTEN_OUT)
REWRITTEN_UNDER_A_CONDITION = (
    *ALWAYS_REWRITTEN,
    *FUNCTIONS,
    "at_most_one",
    "exactly_one",
    "circuit",
)

Range = tuple[int, int]


class _Interval(NamedTuple):
    start: Sum
    end: Sum
    present_if: list[Any]


class _Event(NamedTuple):
    time: Sum
    change: Sum  # of a level
    active_if: list[Any]


def in_sound_form(model: CpModel) -> CpModel:
    """The model itself if it is sound as it stands, and otherwise a copy."""
    risky = [index for index, each in enumerate(model.proto.constraints) if _is_risky(each)]
    if not risky:
        return model
    copy = _SoundCopy(model.clone())
    for index in risky:
        copy.replace(index)
    return copy.model


def _is_risky(constraint: Any) -> bool:
    if constraint.has_linear():  # as most are
        return False
    if constraint.has_circuit():  # presolve may abort where two arcs have one variable
        variables = [max(literal, -literal - 1) for literal in constraint.circuit.literals]
        if len(set(variables)) < len(variables):
            return True
    kinds = REWRITTEN_UNDER_A_CONDITION if constraint.enforcement_literal else ALWAYS_REWRITTEN
    return any(getattr(constraint, f"has_{kind}")() for kind in kinds)


class _SoundCopy:
    """`conditions` are the literals under which the constraint that is replaced is in force."""

    def __init__(self, model: CpModel) -> None:
        self.model = model
        self.domains = domains_of(model)

    def replace(self, index: int) -> None:
        """The constraint is emptied, and not removed, since intervals are known by their index."""
        constraint = self.model.proto.constraints[index]
        conditions = self._literals(constraint.enforcement_literal)
        if constraint.has_no_overlap():
            self._no_overlap([constraint.no_overlap.intervals], conditions)
        elif constraint.has_no_overlap_2d():
            boxes = constraint.no_overlap_2d
            self._no_overlap([boxes.x_intervals, boxes.y_intervals], conditions)
        elif constraint.has_cumulative():
            self._cumulative(constraint.cumulative, conditions)
        elif constraint.has_reservoir():
            self._reservoir(constraint.reservoir, conditions)
        elif constraint.has_circuit():
            self._tours(constraint.circuit, conditions)
        elif constraint.has_routes():
            self._tours(constraint.routes, conditions, depot=0)
        else:
            (statement,) = statements_of(constraint)
            self._statement(statement, conditions)
        constraint.copy_from(type(constraint)())

    # Functions

    def _statement(self, statement: Statement, conditions: list[Any]) -> None:
        model, arguments = self.model, statement.arguments
        if statement.kind == "linear":
            inside = Domain.from_flat_intervals(list(statement.bounds))
            posted = model.add_linear_expression_in_domain(self._sum(arguments[0]), inside)
        else:
            posted = model.add(self._sum(statement.target) == self._result(statement, conditions))
        posted.only_enforce_if(conditions)

    def _result(self, statement: Statement, conditions: list[Any]) -> Any:
        model, kind = self.model, statement.kind
        arguments = list(map(self._sum, statement.arguments))
        ranges = [reach(argument, self.domains) for argument in statement.arguments]
        if kind == "lin_max":
            lows, highs = zip(*ranges)
            result = model.new_int_var(max(lows), max(highs), "")
            model.add_max_equality(result, arguments)
        elif kind == "int_prod":
            # The whole product may be too large. So it is 0 where it is not in force.
            result = self._new_or_zero(reach(statement.target, self.domains))
            first = self._only_if(statement.arguments[0] if arguments else Sum((), 1), conditions)
            model.add_multiplication_equality(result, [first, *arguments[1:]])
        elif kind == "element":
            lows, highs = zip(*ranges[1:])
            result = model.new_int_var(min(lows), max(highs), "")
            place = self._guarded(statement, len(arguments), conditions)
            model.add_element(place, arguments[1:], result)
        else:
            result = self._division(statement, ranges, conditions)
        return result

    def _division(self, statement: Statement, ranges: list[Range], conditions: list[Any]) -> Any:
        """Its result and its divisor are new, since CP-SAT may abort where two are the same."""
        model, is_quotient = self.model, statement.kind == "int_div"
        largest, widest = (max(1, -low, high) for low, high in ranges)
        bound = largest if is_quotient else widest
        result = model.new_int_var(-bound if any(low < 0 for low, _ in ranges) else 0, bound, "")
        dividend = as_written = self._sum(statement.arguments[0])
        if not isinstance(dividend, IntVar):
            dividend = model.new_int_var(*ranges[0], "")
            model.add(dividend == as_written)
        add = model.add_division_equality if is_quotient else model.add_modulo_equality
        add(result, dividend, self._guarded(statement, widest, conditions))
        return result

    def _guarded(self, statement: Statement, widest: int, conditions: list[Any]) -> Any:
        """A variable for the argument that has a precondition, which holds under the conditions.

        It equals an argument that is allowed, and is otherwise the least index or positive divisor.
        """
        assert statement.precondition
        total, bounds = statement.precondition
        model, argument = self.model, self._sum(total)
        allowed = Domain.from_flat_intervals(list(clipped(bounds, -widest, widest)))
        stand_in = 0 if statement.kind == "element" else 1
        variable = model.new_int_var_from_domain(allowed, "")
        is_allowed = whether(self.model, argument, allowed)
        model.add(variable == argument).only_enforce_if(is_allowed)
        model.add(variable == stand_in).only_enforce_if(~is_allowed)
        model.add_bool_or(is_allowed).only_enforce_if(conditions)
        return variable

    # Scheduling and routing

    def _tours(self, graph: Any, conditions: list[Any], depot: int | None = None) -> None:
        """Each node is entered and left once, or left out by a loop. Only a depot is free of that.

        Places count up from the first node that is not left out, so every cycle must pass it.
        """
        model, nodes = self.model, sorted({*graph.tails, *graph.heads})
        arcs = list(zip(graph.tails, graph.heads, self._literals(graph.literals)))
        loops = {tail: is_used for tail, head, is_used in arcs if tail == head}
        places, is_first, left_out_before = {}, {}, 0
        for before, node in enumerate(nodes):
            places[node] = model.new_int_var(0, len(nodes), "")
            is_first[node] = whether(self.model, left_out_before, Domain(before, before))
            left_out_before += loops.get(node, 0)
            for has_no_place in (is_first[node], *(~condition for condition in conditions)):
                model.add(places[node] == 0).only_enforce_if(has_no_place)
        leaving, entering = defaultdict(list), defaultdict(list)
        for tail, head, is_used in arcs:
            leaving[tail].append(is_used)
            entering[head].append(is_used)
            place = 0 if tail == head else places[tail] + 1
            model.add(places[head] == place).only_enforce_if(is_used, ~is_first[head], *conditions)
        for node in (node for node in nodes if node != depot):
            for its_arcs in (leaving[node], entering[node]):
                model.add(sum(its_arcs) == 1).only_enforce_if(conditions)

    def _no_overlap(self, axes: list[Sequence[int]], conditions: list[Any]) -> None:
        """Of two boxes that are present, one ends before the other starts, along some axis."""
        boxes = [list(map(self._interval, indices)) for indices in zip(*axes)]
        for one, other in combinations(boxes, 2):
            sides = [*zip(one, other), *zip(other, one)]
            apart = [self._is_at_most(first.end, second.start) for first, second in sides]
            present = [literal for interval in one + other for literal in interval.present_if]
            self.model.add_bool_or(apart).only_enforce_if(conditions + present)

    def _cumulative(self, cumulative: Any, conditions: list[Any]) -> None:
        starts, ends = [], []
        for index, demand in zip(cumulative.intervals, map(read_sum, cumulative.demands)):
            start, end, present_if = self._interval(index)
            starts.append(_Event(start, demand, present_if))
            ends.append(_Event(end, Sum(()).less(demand), present_if))
        capacity = self._sum(read_sum(cumulative.capacity))
        for level in [0, *(self._level(starts + ends, start.time) for start in starts)]:
            self.model.add(level <= capacity).only_enforce_if(conditions)

    def _reservoir(self, reservoir: Any, conditions: list[Any]) -> None:
        actives = self._literals(reservoir.active_literals)  # there are none if all are active
        events = [
            _Event(read_sum(time), read_sum(change), actives[at : at + 1])
            for at, (time, change) in enumerate(zip(reservoir.time_exprs, reservoir.level_changes))
        ]
        least, most = reservoir.min_level, reservoir.max_level
        for event in events:
            level = self._level(events, event.time)
            self.model.add_linear_constraint(level, least, most).only_enforce_if(conditions)

    def _level(self, events: list[_Event], now: Sum) -> Any:
        """The sum of the changes that are active, up to and including this time."""
        parts = []
        for time, change, active_if in events:
            if (is_past := self._is_at_most(time, now)) is not False:
                counts_if = active_if if is_past is True else [is_past, *active_if]
                parts.append(self._only_if(change, counts_if))
        return sum(parts)

    def _interval(self, index: int) -> _Interval:
        constraint = self.model.proto.constraints[index]
        start, end = read_sum(constraint.interval.start), read_sum(constraint.interval.end)
        return _Interval(start, end, self._literals(constraint.enforcement_literal))

    # Variables and expressions

    def _only_if(self, total: Sum, literals: list[Any]) -> Any:
        """It equals the sum if the literals are all true, and is 0 otherwise."""
        if not literals:
            return self._sum(total)
        variable = self._new_or_zero(reach(total, self.domains))
        self.model.add(variable == self._sum(total)).only_enforce_if(literals)
        for literal in literals:
            self.model.add(variable == 0).only_enforce_if(~literal)
        return variable

    def _new_or_zero(self, ends: Range) -> Any:
        return self.model.new_int_var(min(ends[0], 0), max(ends[1], 0), "")

    def _is_at_most(self, one: Sum, other: Sum) -> Any:
        """A literal; or True or False, if the domains settle it."""
        low, high = reach(difference := one.less(other), self.domains)
        if low > 0 or high <= 0:
            return high <= 0
        return whether(self.model, self._sum(difference), Domain(low, 0))

    def _literals(self, indices: Sequence[int]) -> list[Any]:
        variable = self.model.get_bool_var_from_proto_index
        return [variable(index) if index >= 0 else ~variable(-index - 1) for index in indices]

    def _sum(self, total: Sum) -> Any:
        return expression_of(self.model, total)


def whether(model: CpModel, expression: Any, inside: Domain) -> Any:
    """A new Boolean variable that is true exactly when the expression lies in the domain."""
    holds = model.new_bool_var("")
    for domain, literal in ((inside, holds), (inside.complement(), ~holds)):
        model.add_linear_expression_in_domain(expression, domain).only_enforce_if(literal)
    return holds
