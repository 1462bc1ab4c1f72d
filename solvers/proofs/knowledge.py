"""What a model visibly says of its cells, so that a proof need not search for it.

Two models of one puzzle mostly share their constraints, in other words. An equation or an
AllDifferent is known by its normal form. A constraint on two cells is known by the pairs of values
that it rules out, which is how an AllDifferent is matched with many inequalities.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product

from ...models.terms import Cells, Model, Placement
from ..constraints.definitions import Definitions
from ..constraints.statement import Statement, Sum, domain_statements, merged, read
from ..errors import Declined

TABLE_LIMIT = 10_000  # combinations of values that are tried one by one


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


class Knowledge:
    """`cells` are the indices of the cells' variables."""

    def __init__(self, model: Model, cells: Sequence[int], values: Sequence[int]) -> None:
        self._place = {variable: cell for cell, variable in enumerate(cells)}
        self._defined, self._statements = Definitions(), list[Statement]()
        with suppress(Declined):
            domains, statements = read(model)
            self._defined.derive(domains, statements, cells)
            self._statements = statements + domain_statements(domains, self._defined)
        self._tables = Tables(self._defined, values)
        forms = (normal_form(each, self._defined, self._place) for each in self._statements)
        self.forms = set(forms) - {None}

    @property
    def has_different_cells(self) -> bool:
        cells = range(len(self._place))
        statement = Statement("all_diff", tuple(map(Sum.of, cells)))
        if normal_form(statement, Definitions(), dict(zip(cells, cells))) in self.forms:
            return True
        return all(
            self.rules_out([(cell, value) for cell in cells]) for value in self._tables.values
        )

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


def expanded(total: Sum, defined: Definitions) -> Sum:
    """The sum with every helper that is itself a sum written out."""
    terms, offset = [], total.offset
    for variable, factor in total.terms:
        linear = defined[variable].linear if variable in defined else None
        part = expanded(linear, defined) if linear else Sum.of(variable)
        terms += [(inner, factor * inner_factor) for inner, inner_factor in part.terms]
        offset += factor * part.offset
    return merged(terms, offset)


def normal_form(statement: Statement, defined: Definitions, place: Mapping[int, int]) -> object:
    """Equal for constraints over the cells that are visibly the same; None for any other."""
    if statement.only_if or not (statement.equation or statement.kind == "all_diff"):
        return None
    sums = [expanded(argument, defined) for argument in statement.arguments]
    if not sums or any(variable not in place for total in sums for variable, _ in total.terms):
        return None
    least = statement.bounds[0] if statement.equation else min(total.offset for total in sums)
    forms = [(sorted((place[v], f) for v, f in s.terms), s.offset - least) for s in sums]
    return statement.kind, tuple(sorted((tuple(terms), offset) for terms, offset in forms))
