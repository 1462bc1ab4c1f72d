"""Ties our cells to the variables of a user's model."""

from typing import Any

from ortools.sat.python import cp_model

from ...models.conveniences import holds
from ...models.puzzle import Puzzle
from ..clock import Clock
from ..constraints.restoring import expression_of, restored
from ..constraints.stated import by_cell
from ..constraints.statement import PortableModel
from ..cpsat.counterexamples import FULL_LP, Linked
from ..engine.problem import Problem, Response
from .findings import LEFT_OPEN, Finding


def link(portable: PortableModel, puzzle: Puzzle, clock: Clock) -> Linked | Finding:
    """Their model with our cells tied to it; or a finding, if it allows what is no board at all."""
    model = restored(portable)
    model.clear_hints()
    expressions = [expression_of(model, total) for total in portable.expressions]
    if portable.is_boolean:
        return _link_booleans(model, expressions, puzzle, clock)
    return _link_integers(model, expressions, puzzle, clock)


def _link_integers(model: Any, values: list[Any], puzzle: Puzzle, clock: Clock) -> Linked | Finding:
    domain = cp_model.Domain.from_values(sorted(puzzle.domain))
    stray = _outside(model, values, domain, clock)
    if not stray.is_infeasible:
        return Finding("too loose", "proved", stray.found) if stray.found else LEFT_OPEN
    cells = [model.new_int_var_from_domain(domain, "") for _ in values]
    for cell, value in zip(cells, values):
        model.add(cell == value)
    return Linked(model, [cell.index for cell in cells])


def _link_booleans(model: Any, flags: list[Any], puzzle: Puzzle, clock: Clock) -> Linked | Finding:
    layout, values, options = puzzle.layout, sorted(puzzle.domain), by_cell(flags, puzzle)
    stray = _outside(model, list(map(sum, options)), cp_model.Domain(1, 1), clock)
    if not stray.is_infeasible:
        for cell, total in enumerate(stray.found or ()):
            if total != 1:
                said = f"it allows {total} {layout.contents} in {layout.cell_name(cell)}"
                return Finding("too loose", "proved", message=said)
        return LEFT_OPEN
    cells = [
        model.new_int_var_from_domain(cp_model.Domain.from_values(values), "") for _ in options
    ]
    for cell, row in zip(cells, options):
        for value, theirs in zip(values, row):
            model.add(theirs == holds(model, cell, value))
    return Linked(model, [cell.index for cell in cells])


def _outside(model: Any, expressions: list[Any], domain: Any, clock: Clock) -> Response:
    """Looks for a solution in which one of the expressions lies outside the domain."""
    search = model.clone()
    strays = [search.new_bool_var("") for _ in expressions]
    for expression, stray in zip(expressions, strays):
        outside = search.add_linear_expression_in_domain(expression, domain.complement())
        outside.only_enforce_if(stray)
    search.add_bool_or(strays)
    return Problem(search, expressions).solve(clock, linearization_level=FULL_LP)
