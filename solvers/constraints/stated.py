"""A puzzle in one formulation: the CpModel that a solver is given, and how to read its boards."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

from ...models.conveniences import register
from ...models.formulation import Formulation
from ...models.found import Found
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ...models.terms import Cells
from ..clock import Clock
from ..errors import Declined, NotABoard
from ..objectives import FunctionObjective, Objective
from .statement import PortableModel, Strategy, Sum, domains_of, reach
from .strategies import OF_CPSAT, VALUE_CHOICES, VARIABLE_CHOICES, followed, strategies_in

# The fields of cp_model.proto that hold the index of a variable or of an interval.
_INDEX = re.compile(
    r"\b(vars|\w*literals?|f_direct|f_inverse|index|target|\w*intervals): (-?\d+)\b"
)


@dataclass(frozen=True)
class Stated:
    puzzle: Puzzle
    name: str  # of the formulation
    model: cp_model.CpModel
    # One for each cell, or a Boolean one for each cell and value. Each has a single variable.
    expressions: Sequence[Sum]
    is_boolean: bool
    seconds: float = 0.0  # that it took to build
    headings: Sequence[tuple[int, str]] = ()  # from which constraint on the model says what
    cost: int | None = None  # the variable that is to be least, where there is an objective
    portable: PortableModel | None = None  # where it is a user's

    @cached_property
    def shown(self) -> list[int]:
        """The variables whose values make a board. The others are helpers."""
        return list(dict.fromkeys(total.terms[0][0] for total in self.expressions))

    @property
    def reported(self) -> list[int]:
        """Those, and last the cost if there is one."""
        return self.shown if self.cost is None else [*self.shown, self.cost]

    @property
    def strategies(self) -> list[Strategy]:
        return [*(self.portable.strategies if self.portable else ()), *strategies_in(self.model)]

    @property
    def size(self) -> dict[str, int]:
        proto = self.model.proto
        return {"variables": len(proto.variables), "constraints": len(proto.constraints)}

    def board(self, assignment: Sequence[int]) -> Cells:
        """From the values of the `reported` variables. Raises NotABoard."""
        if self._shows_the_cells:
            return tuple(assignment[: len(self.shown)])
        value = dict(zip(self.shown, assignment))
        numbers = [total.at(value.__getitem__) for total in self.expressions]
        return self._from_booleans(numbers) if self.is_boolean else tuple(numbers)

    @cached_property
    def _shows_the_cells(self) -> bool:
        return not self.is_boolean and list(self.expressions) == list(map(Sum.of, self.shown))

    def _from_booleans(self, flags: list[int]) -> Cells:
        puzzle, values = self.puzzle, sorted(self.puzzle.domain)
        held = [
            [value for value, flag in zip(values, options) if flag]
            for options in by_cell(flags, puzzle)
        ]
        for cell, its_values in enumerate(held):
            if len(its_values) != 1:
                layout = puzzle.layout
                fault = f"{layout.cell_name(cell)} has {len(its_values)} {layout.contents}"
                placed = tuple((cell, value) for cell, own in enumerate(held) for value in own)
                rule = "values" if layout.shows_values else "files"
                raise NotABoard(Found(puzzle.n, None, faults=(fault,), queens=placed, rule=rule))
        return tuple(its_values[0] for its_values in held)


def by_cell(flags: Sequence[Any], puzzle: Puzzle) -> list[Sequence[Any]]:
    """For each cell, the Booleans of its values in ascending order."""
    width = len(puzzle.domain)
    return [flags[start : start + width] for start in range(0, len(flags), width)]


def state(puzzle: Puzzle, formulation: Formulation | PortableModel | None) -> Stated:
    """With the puzzle's further rules and clues. Raises Declined if the two do not go together."""
    if isinstance(formulation, PortableModel):
        return _with_extra_rules(_users(puzzle, formulation))
    formulation = formulation or puzzle.type.formulations[puzzle.type.formulation]
    if not formulation.suits_any_variant and (puzzle.dropped or not puzzle.normal):
        raise Declined(f"{formulation.name} is written for the base rules and the usual values")
    if not formulation.suits_any_variant and puzzle.is_edited:
        raise Declined(f"{formulation.name} is written for the model as it was before your edit")
    if formulation.size_limit and puzzle.n > formulation.size_limit:
        limit = f"the limit of {formulation.size_limit:,} for {formulation.name}"
        raise Declined(f"size {puzzle.n} is past {limit}")
    if puzzle.type.script and not puzzle.dropped:
        return _with_extra_rules(_users(puzzle, puzzle.type.script))
    if formulation.restatement is None:
        return _the_model(puzzle, formulation)
    stopwatch, model = Clock(None), cp_model.CpModel()
    variables = formulation.restatement(model, puzzle.n)
    seconds, is_boolean = stopwatch.lap(), variables.shape != puzzle.shape
    expressions = [Sum.of(variable.index) for variable in variables.flat]
    headings = [(0, _heading(formulation))]
    stated = Stated(puzzle, formulation.name, model, expressions, is_boolean, seconds, headings)
    return _with_extra_rules(stated)


def with_objective(stated: Stated, objective: Objective | None) -> Stated:
    """A maximum is found as the minimum of its negative."""
    if objective is None:
        return stated
    if not isinstance(objective, FunctionObjective):
        raise Declined("it takes an objective only as --minimize or --maximize")
    stopwatch, model, puzzle = Clock(None), stated.model, stated.puzzle
    headings = [*stated.headings, (len(model.proto.constraints), "The objective.")]
    if stated.is_boolean:
        cells = [cell_of_flags(model, options) for options in _flags(stated)]
    else:
        cells = [_cell_of_sum(puzzle, model, total) for total in stated.expressions]
    value = objective.expression(model, np.array(cells, dtype=object).reshape(puzzle.shape))
    total = sum_of(-value if objective.maximises else value)
    cost = model.new_int_var(*reach(total, domains_of(model)), "cost")
    model.add(cost == expression_of(model, total))
    seconds = stated.seconds + stopwatch.lap()
    return replace(stated, cost=cost.index, seconds=seconds, headings=headings)


def with_its_search(stated: Stated) -> cp_model.CpModel:
    """Its model, to which its cost and its strategies are added."""
    model = stated.model
    if stated.cost is not None:
        model.minimize(model.get_int_var_from_proto_index(stated.cost))
    for each in followed(stated.portable.strategies if stated.portable else (), OF_CPSAT):
        choices = VARIABLE_CHOICES[each.variable_choice], VALUE_CHOICES[each.value_choice]
        variables = [expression_of(model, total) for total in each.sums]
        model.add_decision_strategy(variables, *(getattr(cp_model, name) for name in choices))
    return model


def _the_model(puzzle: Puzzle, formulation: Formulation) -> Stated:
    stopwatch = Clock(None)
    model, x = puzzle.build([])
    headings = _post(puzzle, model, x, puzzle.rules)
    if formulation.addition:
        headings.append((len(model.proto.constraints), _heading(formulation)))
        formulation.addition(model, x, puzzle.with_line_sum(x))
    seconds, expressions = stopwatch.lap(), list(map(Sum.of, range(puzzle.size)))
    return Stated(puzzle, formulation.name, model, expressions, False, seconds, headings)


def _users(puzzle: Puzzle, portable: PortableModel) -> Stated:
    """Its time is what the user's function took. Bringing it here is no part of that."""
    model = restored(portable)

    def with_one_variable(total: Sum) -> Sum:
        if _is_boolean(model, total) or (len(total.terms) == 1 and not portable.is_boolean):
            return total
        variable = new_cell(model, (0, 1) if portable.is_boolean else puzzle.domain)
        model.add(variable == expression_of(model, total))
        return Sum.of(variable.index)

    expressions = list(map(with_one_variable, portable.expressions))
    name, seconds = portable.name, portable.build_seconds
    stated = Stated(puzzle, name, model, expressions, portable.is_boolean, seconds, [(0, name)])
    return replace(stated, portable=portable)


def _with_extra_rules(stated: Stated) -> Stated:
    puzzle, model, rules = stated.puzzle, stated.model, stated.puzzle.extra
    if not rules:
        return stated
    stopwatch, headings = Clock(None), list(stated.headings)
    headings.append((len(model.proto.constraints), "The board's cells, and any clues on them."))
    if stated.is_boolean:  # it takes clues as they are, and gets integer cells for other rules only
        flags = _flags(stated)
        _post_clues(puzzle, model, flags)
        rules = puzzle.further
        cells = [cell_of_flags(model, options) for options in flags] if rules else []
    else:
        cells = [_cell_of_sum(puzzle, model, total) for total in stated.expressions]
    if rules:
        x = np.array(cells, dtype=object).reshape(puzzle.shape)
        headings += _post(puzzle, model, x, rules)
    return replace(stated, seconds=stated.seconds + stopwatch.lap(), headings=headings)


def _post(puzzle: Puzzle, model: Any, x: Any, rules: Iterable[Rule]) -> list[tuple[int, str]]:
    headings = []
    for rule in rules:
        headings.append((len(model.proto.constraints), _heading(rule)))
        puzzle.post(model, x, [rule])
    return headings


def _heading(named: Rule | Formulation) -> str:
    return f"{named.name}: {named.description}" if named.description else named.name


def _flags(stated: Stated) -> list[dict[int, Any]]:
    """For each cell, the Boolean variable of each value."""
    flags = [stated.model.get_bool_var_from_proto_index(t.terms[0][0]) for t in stated.expressions]
    values = sorted(stated.puzzle.domain)
    return [dict(zip(values, options)) for options in by_cell(flags, stated.puzzle)]


def _post_clues(puzzle: Puzzle, model: Any, flags: list[dict[int, Any]]) -> None:
    for cell, value in puzzle.clues.givens:
        model.add(flags[cell][value] == 1)
    for cell, value in sorted(puzzle.clues.blocked):
        model.add(flags[cell][value] == 0)
    for region in puzzle.clues.regions:
        model.add_exactly_one(flags[cell][value] for cell, value in region)


def cell_of_flags(model: Any, options: dict[int, Any]) -> Any:
    """A new integer variable that has the value whose Boolean is true."""
    cell = new_cell(model, options)
    tie(model, cell, options)
    return cell


def new_cell(model: Any, values: Iterable[int]) -> Any:
    return model.new_int_var_from_domain(cp_model.Domain.from_values(sorted(values)), "")


def tie(model: Any, cell: Any, options: dict[int, Any]) -> None:
    """Each value's Boolean is to be true exactly when the cell holds it."""
    for value, flag in options.items():
        model.add(cell == value).only_enforce_if(flag)
        model.add(cell != value).only_enforce_if(~flag)
    register(model, cell, options)


def _cell_of_sum(puzzle: Puzzle, model: Any, total: Sum) -> Any:
    """A rule gets plain variables that range over the puzzle's values."""
    domain = cp_model.Domain.from_values(sorted(puzzle.domain))
    ((index, _),) = total.terms
    has_the_domain = list(model.proto.variables[index].domain) == domain.flattened_intervals()
    if total.is_a_variable and has_the_domain:
        return model.get_int_var_from_proto_index(index)
    cell = model.new_int_var_from_domain(domain, "")
    model.add(cell == expression_of(model, total))
    return cell


def _is_boolean(model: Any, total: Sum) -> bool:
    if not total.is_a_variable:
        return False
    return set(model.proto.variables[total.terms[0][0]].domain) <= {0, 1}


def restored(portable: PortableModel) -> cp_model.CpModel:
    model = cp_model.CpModel()
    model.proto.parse_text_format(portable.text)
    return model


def include(model: cp_model.CpModel, portable: PortableModel) -> int:
    """Add its variables and its constraints. Returns the index that its first variable gets."""
    first, constraints = len(model.proto.variables), len(model.proto.constraints)
    source = restored(portable)
    source.clear_hints()
    source.proto.search_strategy.clear()

    def moved(field: re.Match[str]) -> str:
        name, index = field[1], int(field[2])
        shift = constraints if name.endswith("intervals") else first
        return f"{name}: {index + shift if index >= 0 else index - shift}"  # below 0, it is negated

    model.proto.merge_text_format(_INDEX.sub(moved, without_names(str(source.proto))))
    return first


def without_names(text: str) -> str:
    """Of a model in protobuf's text format, which has each on a line of its own."""
    return re.sub(r'(?m)^ *name: ".*"$', "", text)


def expression_of(model: cp_model.CpModel, total: Sum) -> Any:
    variables = [model.get_int_var_from_proto_index(index) for index, _ in total.terms]
    if total.is_a_variable:
        return variables[0]
    return cp_model.LinearExpr.weighted_sum(variables, [f for _, f in total.terms]) + total.offset


def sum_of(expression: Any) -> Sum:
    """The converse of `expression_of`. It also takes a number."""
    flat = cp_model.FlatIntExpr(cp_model.LinearExpr.constant(0) + expression)
    return Sum(tuple((v.index, factor) for v, factor in zip(flat.vars, flat.coeffs)), flat.offset)
