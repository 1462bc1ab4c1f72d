"""A flat model on the classic solver of OR-Tools. Unless told otherwise, it fails first."""

from collections.abc import Iterator
from typing import Any

from ortools.constraint_solver import pywrapcp

from ..constraints.flat import OPERATORS, Clause, FlatModel
from ..constraints.statement import Statement, Sum
from .back_end import CLASSIC_CHOICES, Assignment, Prepared, each_once

# The library's table and element take memory for every number between the least and the greatest
# value, and end the process if there is none left. So they get no range that is wider than this.
WIDEST_RANGE = 10_000


def prepare(flat: FlatModel, name: str, wants_all: bool, seed: int) -> Prepared:
    solver = pywrapcp.Solver("magicqueens")
    variables = [solver.IntVar(low, high) for low, high in flat.ranges]
    translator = _Translator(solver, variables)
    for constraint in flat.constraints:
        solver.Add(translator.constraint(constraint))

    def phase(some: list[Any]) -> Any:
        return solver.Phase(some, solver.CHOOSE_MIN_SIZE_LOWEST_MIN, solver.ASSIGN_MIN_VALUE)

    shown = [variables[index] for index in flat.shown]
    helpers = [variables[index] for index in sorted(set(range(len(variables))) - set(flat.shown))]
    search = phase(shown)
    if helpers:  # one way to complete a board is enough
        search = solver.Compose([search, solver.SolveOnce(phase(helpers), [])])
    for strategy in reversed(flat.strategies):
        its = [variables[total.terms[0][0]] for total in strategy.sums]
        choices = (strategy.variable_choice, strategy.value_choice)
        first = solver.Phase(its, *(getattr(solver, CLASSIC_CHOICES[each]) for each in choices))
        search = solver.Compose([first, search])
    monitors = [] if flat.cost is None else [solver.Minimize(variables[flat.cost], 1)]
    solver.ReSeed(seed)

    def assignments() -> Iterator[Assignment]:
        solver.NewSearch(search, monitors)
        try:
            while solver.NextSolution():
                yield tuple([variable.Value() for variable in shown])
        finally:
            solver.EndSearch()

    def statistics() -> dict[str, int]:
        return {"branches": solver.Branches(), "conflicts": solver.Failures()}

    return Prepared(each_once(assignments()) if flat.strategies else assignments(), statistics)


def _is_wide(variables: list[Any]) -> bool:
    least, greatest = min(each.Min() for each in variables), max(each.Max() for each in variables)
    return greatest - least > WIDEST_RANGE


class _Translator:
    def __init__(self, solver: Any, variables: list[Any]) -> None:
        self.solver, self.variables = solver, variables

    def constraint(self, constraint: Clause | Statement) -> Any:
        if isinstance(constraint, Statement):
            return self._global(constraint)
        comparisons = [OPERATORS[sign](self._sum(total), n) for total, sign, n in constraint]
        if len(comparisons) == 1:
            return comparisons[0]
        return self.solver.SumGreaterOrEqual([each.Var() for each in comparisons], 1)

    def _global(self, statement: Statement) -> Any:
        solver, kind = self.solver, statement.kind
        arguments = [self._sum(total).Var() for total in statement.arguments]
        if kind == "all_diff":
            return solver.AllDifferent(arguments, False)  # by values; by bounds costs more
        if kind == "table":
            return self._table(arguments, sorted(statement.rows))
        if kind == "inverse":
            half = len(arguments) // 2
            return solver.InversePermutationConstraint(arguments[:half], arguments[half:])
        target = self._sum(statement.target)
        if kind == "element":
            return self._element(arguments[0], arguments[1:], target)
        if kind == "lin_max":
            return target == solver.Max(arguments)
        return target == arguments[0] * arguments[1]

    def _table(self, variables: list[Any], rows: list[tuple[int, ...]]) -> Any:
        """In place of a variable with a wide range, it has the rank of its value in the column."""
        solver, columns = self.solver, list(zip(*rows))
        for place, variable in enumerate(variables):
            if _is_wide([variable]):
                values = sorted(set(columns[place]))
                rank_of = {value: rank for rank, value in enumerate(values)}
                variables[place] = solver.IntVar(0, len(values) - 1)
                self.variables.append(variables[place])  # so it is searched, as a helper
                columns[place] = tuple(rank_of[value] for value in columns[place])
                items = list(map(solver.IntConst, values))
                solver.Add(self._element(variables[place], items, variable))
        return solver.AllowedAssignments(variables, list(zip(*columns)))

    def _element(self, index: Any, items: list[Any], target: Any) -> Any:
        solver = self.solver
        if not _is_wide(items):
            return target == solver.Element(items, index)
        for place, item in enumerate(items):
            solver.Add(solver.IsEqualCstVar(index, place) <= solver.IsEqualVar(target, item))
        return solver.BetweenCt(index, 0, len(items) - 1)

    def _sum(self, total: Sum) -> Any:
        variables = [self.variables[index] for index, _ in total.terms]
        return self.solver.ScalProd(variables, [factor for _, factor in total.terms]) + total.offset
