"""A board that one model allows and another rejects, or a proof that there is none.

The second model's helper variables are written as functions of the cells. If no board of the first
then breaks a constraint of the second, the second accepts them all: that holds for any choice of
functions. A board that does break one is only a candidate, since other helper values may save it.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product, starmap
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from ...models.conveniences import holds, share_literals
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ...models.terms import Cells, Placement
from ..clock import Clock, OutOfTime
from ..constraints.definitions import Definitions, constant
from ..constraints.statement import Statement, Sum, domain_statements, read
from ..engine.problem import LEAN, Problem
from ..engine.searching import Query, Response
from ..errors import Declined
from .knowledge import TABLE_LIMIT, Knowledge, NormalForms, Tables, expanded

ROUNDS = 6
MOST_LISTED = 20_000  # boards
SAMPLE_EFFORT = 1.0  # in CP-SAT's deterministic seconds
NO_LP, FULL_LP = 0, 2  # CP-SAT's levels of linearisation
BOOLEAN_DOMAINS = ((0, 1), (0, 0), (1, 1))


@dataclass(frozen=True)
class Linked:
    model: cp_model.CpModel
    cells: list[int]  # the index of each cell's variable

    @staticmethod
    def of(puzzle: Puzzle, rules: Iterable[Rule]) -> "Linked":
        return Linked(puzzle.build(rules)[0], list(range(puzzle.size)))

    def variables_in(self, model: cp_model.CpModel) -> list[Any]:
        """Those of the cells, in its model or in a copy of that."""
        return list(map(model.get_int_var_from_proto_index, self.cells))

    def solve_with(self, board: Cells, clock: Clock) -> Response:
        """Its solution has the value of every variable."""
        return self._problem.solve(clock, zip(self.cells, board), **LEAN)

    def sample(self, seed: int, clock: Clock) -> Cells | None:
        """A board near one that is drawn at random."""
        model, chance = self.model.clone(), random.Random(seed)
        cells = self.variables_in(model)
        for cell in cells:
            bounds = list(cell.proto.domain)
            model.add_hint(cell, chance.randint(bounds[0], bounds[-1]))
        effort = {"max_deterministic_time": SAMPLE_EFFORT, "random_seed": seed}
        return (
            Problem(model, cells)
            .solve(clock, keep_all_feasible_solutions_in_presolve=True, **effort)
            .found
        )

    def boards(self, clock: Clock) -> set[Cells]:
        """Raises OutOfTime if they are too many."""
        problem = Problem(self.model, self.variables_in(self.model))
        response = problem.enumerate(Query({}, most=MOST_LISTED), clock)
        if not response.is_complete:
            raise OutOfTime
        return set(response.solutions)

    @cached_property
    def _problem(self) -> Problem:
        every = range(len(self.model.proto.variables))
        return Problem(self.model, map(self.model.get_int_var_from_proto_index, every))


def find_counterexample(
    inner: Linked, outer: Linked, values: list[int], clock: Clock, images: Sequence[Linked] = ()
) -> Cells | None:
    """A board of `inner` that `outer` rejects. Raises Declined where this method cannot tell.

    `images` are other cells of the inner model, and the outer one must reject them all as well.
    """
    domains, statements = read(outer.model)
    helpers = sorted(set(range(len(domains))) - set(outer.cells))
    statements += domain_statements(domains, helpers)
    search = inner.model.clone()
    share_literals(inner.model, search)
    views = [
        _View(each.variables_in(search), Knowledge(each.model, each.cells, values))
        for each in (inner, *images)
    ]
    board = views[0].cells
    if len(values) == len(board) and views[0].known.has_different_cells:
        search.add(sum(board) == sum(values))  # a permutation; this is what implies the last row
    witness = [bounds[0] for bounds in domains]
    for attempt in range(ROUNDS):
        defined, lp = Definitions(), NO_LP
        defined.derive(domains, statements, outer.cells, guess=attempt == 0)
        defined |= {v: constant(witness[v]) for v in helpers if v not in defined}
        tables = Tables(defined, values)
        forms = NormalForms(outer.cells, tables)
        for view in views:
            negation = _Negation(search, outer.cells, view, tables)
            ways = []
            for statement in statements:
                clock.check()
                if not view.known.has(forms.of(statement)):
                    boolean = all(domains[v] in BOOLEAN_DOMAINS for v in statement.variables)
                    ways += negation.of(statement, boolean)
            search.add_bool_or(ways)
            lp = max(lp, negation.lp)
        problem = Problem(search, (cell for view in views for cell in view.cells))
        response = problem.solve(clock, linearization_level=lp, symmetry_level=0)
        if response.is_infeasible:
            return None
        if not (found := response.found):
            break
        candidates = [found[at : at + len(board)] for at in range(0, len(found), len(board))]
        for candidate in candidates:
            response = outer.solve_with(candidate, clock)
            if not response.is_infeasible:
                break
        else:
            return candidates[0]
        if not response.found:
            break
        witness = list(response.found)
    raise Declined("no proof was found")


class _View(NamedTuple):
    cells: list[Any]  # variables of the search
    known: Knowledge


class _Negation:
    """States broken constraints over Boolean cells; over integer differences the search stalls."""

    def __init__(self, model: Any, cells: Sequence[int], view: _View, tables: Tables) -> None:
        """`cells` are the variables of the statements that stand for the view's."""
        self.model, self.known, self.tables = model, view.known, tables
        self.values, self.defined = tables.values, tables.defined
        self.cells = dict(zip(cells, view.cells))
        self.place = {variable: cell for cell, variable in enumerate(cells)}
        self.expressions: dict[int, Any] = dict(self.cells)
        self.lp = NO_LP  # raised once a long sum is negated, which only the LP sees through

    def of(self, statement: Statement, boolean: bool) -> list[Any]:
        """Literals, each of which implies that the statement is broken, and cover all the ways."""
        scope = sorted(self.defined.support(statement.variables))
        small = self.tables.is_small(scope)
        if small and (len(scope) < 2 or (len(scope) == 2 and not boolean)):
            return self._by_table(statement, scope)
        enforced = [self._sum(literal) == 1 for literal in statement.only_if]
        if statement.kind == "linear":
            return self._out_of_bounds(statement, enforced, boolean)
        if statement.kind == "all_diff":
            return self._repeats(statement, enforced)
        if small:
            return self._by_table(statement, scope)
        if statement.kind in ("table", "not_table") and statement.variables <= self.cells.keys():
            return [self._opposite_table(statement, enforced)]
        raise Declined(f"a wide {statement.kind} constraint cannot be negated")

    def _out_of_bounds(self, statement: Statement, enforced: list[Any], boolean: bool) -> list[Any]:
        """Too low and too high are separate ways, which suits the LP."""
        if statement.equation and not boolean:
            self.lp = FULL_LP
        outside = cp_model.Domain.from_flat_intervals(list(statement.bounds)).complement()
        ends = outside.flattened_intervals()
        total = self._sum(statement.arguments[0]) + self.model.new_constant(0)
        ways = []
        for low, high in zip(ends[::2], ends[1::2]):
            ways.append(self._way(*enforced))
            self.model.add_linear_constraint(total, low, high).only_enforce_if(ways[-1])
        return ways

    def _opposite_table(self, statement: Statement, enforced: list[Any]) -> Any:
        way, model = self._way(*enforced), self.model
        is_allowed = statement.kind == "table"
        add = model.add_forbidden_assignments if is_allowed else model.add_allowed_assignments
        add(list(map(self._sum, statement.arguments)), sorted(statement.rows)).only_enforce_if(way)
        return way

    def _way(self, *conditions: Any) -> Any:
        way = self.model.new_bool_var("")
        for condition in conditions:
            self.model.add(condition).only_enforce_if(way)
        return way

    def _holds(self, variable: int, value: int) -> Any:
        return holds(self.model, self.cells[variable], value)

    def _by_table(self, statement: Statement, scope: list[int]) -> list[Any]:
        broken: dict[Cells, list[Any]] = defaultdict(list)
        cells = list(map(self.place.__getitem__, scope))
        for chosen in sorted(self.tables.breaking(statement, scope)):
            if len(scope) != 2 or not self.known.rules_out(list(zip(cells, chosen))):
                broken[chosen[:-1]].append(self._holds(scope[-1], chosen[-1]) if scope else True)
        ways = []
        for leading, last in broken.items():
            ways.append(self._way())
            self.model.add_bool_and(map(self._holds, scope, leading)).only_enforce_if(ways[-1])
            self.model.add_bool_or(last).only_enforce_if(ways[-1])
        return ways

    def _repeats(self, statement: Statement, enforced: list[Any]) -> list[Any]:
        scopes = [self.defined.support(v for v, _ in a.terms) for a in statement.arguments]
        if any(len(scope) != 1 for scope in scopes) or len(self.values) > TABLE_LIMIT:
            pairs = combinations(statement.arguments, 2)
            return [self._way(*enforced, self._sum(a) == self._sum(b)) for a, b in pairs]
        giving: dict[int, list[Placement]] = defaultdict(list)
        for argument, (variable,) in zip(statement.arguments, scopes):
            for value in self.values:
                result = argument.at(self.defined.given({variable: value}))
                giving[result].append((variable, value))
        ways = []
        for line in giving.values():
            is_repeated = len(set(line)) < len(line)
            if is_repeated or not self.known.rules_out([(self.place[v], x) for v, x in line]):
                ways.append(self._way(*enforced, sum(starmap(self._holds, line)) >= 2))
        return ways

    def _sum(self, total: Sum) -> Any:
        total = expanded(total, self.defined)
        return sum(factor * self._variable(v) for v, factor in total.terms) + total.offset

    def _variable(self, variable: int) -> Any:
        if variable not in self.expressions:
            scope = sorted(self.defined[variable].support)
            if len(self.values) ** len(scope) > TABLE_LIMIT:
                raise Declined("a helper variable depends on too many cells")
            rows = [
                (*chosen, self.defined.given(dict(zip(scope, chosen)))(variable))
                for chosen in product(self.values, repeat=len(scope))
            ]
            if len(scope) == 1:
                expression = sum(r * self._holds(scope[0], value) for value, r in rows if r)
            else:
                results = cp_model.Domain.from_values(sorted({row[-1] for row in rows}))
                expression = self.model.new_int_var_from_domain(results, "")
                self.model.add_allowed_assignments([*map(self.cells.get, scope), expression], rows)
            self.expressions[variable] = expression
        return self.expressions[variable]
