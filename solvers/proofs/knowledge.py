"""What a model visibly says of its cells, so that a proof need not search for it.

Two models of one puzzle mostly share their constraints, in other words. A constraint is known by
its normal form. One on two cells is also known by the pairs of values that it rules out, which is
how an AllDifferent is matched with many inequalities.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product

from ...models.terms import Cells, Model, Placement
from ..constraints.definitions import Definitions
from ..constraints.statement import Bounds, Statement, Sum, domain_statements, merged, read
from ..errors import Declined

TABLE_LIMIT = 10_000  # combinations of values that are tried one by one
NAMED_BY_VALUES = 64  # such combinations
ITSELF = "itself"  # the name of a helper within its own definition


class Tables:
    """The combinations of values that break a statement. Like statements share the work."""

    def __init__(self, defined: Definitions, values: Sequence[int]) -> None:
        self.defined, self.values = defined, values
        self._made: dict[object, frozenset[Cells]] = {}

    def is_small(self, scope: Sequence[int]) -> bool:
        return len(self.values) ** len(scope) <= TABLE_LIMIT

    def breaking(self, statement: Statement, scope: Sequence[int]) -> frozenset[Cells]:
        if (pattern := self.defined.pattern(statement, scope)) not in self._made:
            self._made[pattern] = frozenset(
                chosen
                for chosen in product(self.values, repeat=len(scope))
                if not statement.holds(self.defined.given(dict(zip(scope, chosen))))
            )
        return self._made[pattern]


class NormalForms:
    """They are equal for statements of two models that visibly say the same.

    A cell is known by its number. A helper is known by the values that it takes, if it depends on
    few cells, and otherwise by the normal form of its definition.
    """

    def __init__(self, cells: Sequence[int], tables: Tables) -> None:
        self.defined, self.tables = tables.defined, tables
        self._names: dict[int, object] = {variable: cell for cell, variable in enumerate(cells)}
        self._cells = dict(self._names)

    def of(self, statement: Statement) -> tuple[object, Bounds] | None:
        """And the bounds, if it is linear. None if a helper is no function of the cells."""
        if not self.defined.support(statement.variables) <= self._cells.keys():
            return None
        return self._form(statement)

    def _form(self, statement: Statement) -> tuple[object, Bounds]:
        sums, bounds = list(map(self._sum, statement.arguments)), statement.bounds
        only_if = frozenset(map(self._sum, statement.only_if))
        if statement.kind == "linear":
            ((terms, offset),) = sums
            return (terms, only_if), tuple(end - offset for end in bounds)
        if statement.kind == "all_diff":
            least = min((offset for _, offset in sums), default=0)
            sums = Counter((terms, offset - least) for terms, offset in sums).items()
            return (statement.kind, frozenset(sums), only_if), ()
        return (
            statement.kind,
            tuple(sums),
            only_if,
            self._sum(statement.target),
            statement.rows,
        ), ()

    def _sum(self, total: Sum) -> tuple[frozenset[tuple[object, int]], int]:
        total, factors = expanded(total, self.defined), Counter[object]()
        for variable, factor in total.terms:
            factors[self._name(variable)] += factor
        return frozenset(item for item in factors.items() if item[1]), total.offset

    def _name(self, variable: int) -> object:
        if variable not in self._names:
            definition = self.defined[variable]
            scope = sorted(definition.support, key=lambda each: str(self._cells[each]))
            if len(self.tables.values) ** len(scope) <= NAMED_BY_VALUES:
                choices = product(self.tables.values, repeat=len(scope))
                taken = (self.defined.given(dict(zip(scope, each)))(variable) for each in choices)
                self._names[variable] = (*map(self._cells.get, scope), tuple(taken))
            else:
                assert definition.source
                self._names[variable] = ITSELF
                self._names[variable] = self._form(definition.source)
        return self._names[variable]


class Knowledge:
    """`cells` are the indices of the cells' variables."""

    def __init__(self, model: Model, cells: Sequence[int], values: Sequence[int]) -> None:
        self._place = {variable: cell for cell, variable in enumerate(cells)}
        self._defined, self._statements = Definitions(), list[Statement]()
        with suppress(Declined):
            domains, statements = read(model)
            self._defined.derive(domains, statements, cells)
            self._statements = statements + domain_statements(domains, [*cells, *self._defined])
        self._tables = Tables(self._defined, values)
        self._bounds: dict[object, list[Bounds]] = defaultdict(list)
        for form, bounds in filter(
            None, map(NormalForms(cells, self._tables).of, self._statements)
        ):
            self._bounds[form].append(bounds)

    def has(self, normal_form: tuple[object, Bounds] | None) -> bool:
        """Whether it has this statement, or one that narrows the same sum further."""
        form, bounds = normal_form or (None, ())
        return any(_is_inside(own, bounds) for own in self._bounds.get(form, ()))

    @property
    def has_different_cells(self) -> bool:
        cells = range(len(self._place))
        forms = NormalForms(cells, Tables(Definitions(), ()))
        if self.has(forms.of(Statement("all_diff", tuple(map(Sum.of, cells))))):
            return True
        values = self._tables.values
        return all(self.rules_out([(cell, value) for cell in cells]) for value in values)

    def rules_out(self, placements: Sequence[Placement]) -> bool:
        """Whether no two of these go together."""
        pairs = ((a, b) for at, a in enumerate(placements) for b in placements[at + 1 :])
        return all(a[0] == b[0] or self._are_at_odds(a, b) for a, b in pairs)

    def _are_at_odds(self, one: Placement, other: Placement) -> bool:
        (a, x), (b, y) = sorted([one, other])
        if any((x, y) in table for table in self._on_pairs.get((a, b), ())):
            return True
        lines = (line for line in self._all_different if a in line and b in line)
        return any(line[a].at(lambda _: x) == line[b].at(lambda _: y) for line in lines)

    @cached_property
    def _on_pairs(self) -> dict[tuple[int, ...], list[frozenset[Cells]]]:
        tables = defaultdict(list)
        for statement in self._statements:
            support = self._defined.support(statement.variables)
            if len(support) == 2 and support <= self._place.keys():
                scope = sorted(support, key=self._place.__getitem__)
                if self._tables.is_small(scope):
                    cells = tuple(map(self._place.__getitem__, scope))
                    tables[cells].append(self._tables.breaking(statement, scope))
        return tables

    @cached_property
    def _all_different(self) -> list[dict[int, Sum]]:
        """For each, those of its arguments that have one cell, by that cell."""
        lines = []
        for statement in self._statements:
            if statement.kind == "all_diff" and not statement.only_if:
                sums = [expanded(argument, self._defined) for argument in statement.arguments]
                single = [s for s in sums if len(s.terms) == 1 and s.terms[0][0] in self._place]
                lines.append({self._place[total.terms[0][0]]: total for total in single})
        return lines


def _is_inside(inner: Bounds, outer: Bounds) -> bool:
    intervals = list(zip(outer[::2], outer[1::2]))
    ends = zip(inner[::2], inner[1::2])
    return all(any(low <= a and b <= high for low, high in intervals) for a, b in ends)


def expanded(total: Sum, defined: Definitions) -> Sum:
    """The sum with every helper that is itself a sum written out."""
    terms, offset = [], total.offset
    for variable, factor in total.terms:
        linear = defined[variable].linear if variable in defined else None
        part = expanded(linear, defined) if linear else Sum.of(variable)
        terms += [(inner, factor * inner_factor) for inner, inner_factor in part.terms]
        offset += factor * part.offset
    return merged(terms, offset)
