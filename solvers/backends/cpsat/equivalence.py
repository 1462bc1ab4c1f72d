"""Whether someone's CpModel has exactly the puzzle's solutions."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from ortools.sat.python import cp_model

from ....models.layout import place
from ....models.puzzle import Puzzle
from ....models.queens.notation import file_name
from ....models.terms import Cells
from ...clock import Clock, OutOfTime
from ...jobs import Declined, Goal, Job
from . import engine
from .counterexamples import Linked, find_counterexample
from .listing import list_all


class NotAModel(Exception):
    """What the function returned cannot be read as a model of this puzzle."""


@dataclass(frozen=True)
class Finding:
    result: Literal["equal", "too loose", "too tight", "open"]
    method: Literal["proved", "enumerated", "left open"]
    board: Cells | None = None
    message: str = ""  # where there is no well-formed board to show
    count: int | None = None
    other_reading: str | None = None  # the symmetry under which the model would be right


def compare_model(puzzle: Puzzle, returned: Any, time_limit: float | None) -> Finding:
    clock = Clock(time_limit)
    model, variables = _unpacked(returned, puzzle)
    theirs, malformed = _linked(puzzle, model, variables, clock)
    if malformed:
        return malformed
    ours = Linked(puzzle.build()[0], list(range(puzzle.size)))
    values, unproved = sorted(puzzle.domain), 0
    finding = Finding("equal", "proved")
    for inner, outer in [(theirs, ours), (ours, theirs)]:
        try:
            if (
                board := find_counterexample(inner, outer, values, Clock(clock.left / 3))
            ) is not None:
                result = "too loose" if inner is theirs else "too tight"
                finding, unproved = Finding(result, "proved", board), 0
                break
        except (Declined, OutOfTime):
            unproved += 1
    if unproved:
        finding = Finding("open", "left open")
        with suppress(OutOfTime):
            finding = _difference(theirs, _solutions(puzzle, clock), clock)
    if finding.board and not puzzle.symmetric:
        with suppress(OutOfTime):
            reading = _other_reading(puzzle, theirs, Clock(min(2.0, clock.left)))
            finding = replace(finding, other_reading=reading)
    return finding


def _unpacked(returned: Any, puzzle: Puzzle) -> tuple[cp_model.CpModel, Any]:
    parts = list(returned) if isinstance(returned, tuple | list) else []
    models = [part for part in parts if isinstance(part, cp_model.CpModel)]
    if len(parts) != 2 or len(models) != 1:
        raise NotAModel(f"it must return (model, variables), not {returned!r:.100}")
    if reason := models[0].validate():
        raise NotAModel(f"CP-SAT refuses the model: {' '.join(reason.split())[:200]}")
    model = models[0].clone()
    model.clear_objective()
    model.proto.clear_floating_point_objective()
    model.clear_hints()
    model.proto.constraints.add().bool_and.literals.extend(list(model.proto.assumptions))
    model.clear_assumptions()

    def flat(thing: Any) -> list[Any]:
        if isinstance(thing, Mapping):
            thing = [thing[key] for key in sorted(thing)]
        if isinstance(thing, cp_model.LinearExpr | int | np.integer):
            return [thing]
        if isinstance(thing, str) or not isinstance(thing, Iterable):
            raise NotAModel(f"{thing!r:.60} is not a variable of the model")
        return [leaf for item in thing for leaf in flat(item)]

    leaves = flat(parts[1] if parts[0] is models[0] else parts[0])
    if len(leaves) not in (puzzle.size, puzzle.size * len(puzzle.domain)):
        wanted = f"{puzzle.size} integers or {puzzle.size * len(puzzle.domain)} Booleans"
        raise NotAModel(f"it returns {len(leaves)} variables where {wanted} are expected")
    return model, np.array(leaves, dtype=object).reshape(puzzle.size, -1)


def _linked(
    puzzle: Puzzle, model: Any, variables: Any, clock: Clock
) -> tuple[Linked, Finding | None]:
    """Their model with our cells tied to it, and a finding if it allows what is no board at all."""
    values, queens = sorted(puzzle.domain), puzzle.kind == "queens"
    domain = cp_model.Domain.from_values(values)
    bounds = [_bounds(model, variable) for variable in variables.flat]
    low, high = min(low for low, _ in bounds), max(high for _, high in bounds)
    boolean = variables.shape[1] > 1 or (queens and puzzle.n == 1 and (low, high) == (0, 1))
    if boolean and queens:  # as the board is drawn
        variables = variables.reshape(puzzle.n, puzzle.n)[::-1].T
    base = int(queens and not boolean and low >= 1 and high >= puzzle.n)
    totals = [sum(row) - base + model.new_constant(0) for row in variables]

    loose = model.clone()
    strays = [loose.new_bool_var("") for _ in totals]
    outside = (cp_model.Domain(1, 1) if boolean else domain).complement()
    for total, stray in zip(totals, strays):
        loose.add_linear_expression_in_domain(total, outside).only_enforce_if(stray)
    loose.add_bool_or(strays)
    status, solver = engine.solve(loose, clock)
    finding = None if status == cp_model.INFEASIBLE else Finding("open", "left open")
    if status in engine.FOUND:
        found = tuple(map(solver.value, totals))
        cell = next(cell for cell, stray in enumerate(strays) if solver.value(stray))
        where = f"file {file_name(cell)}" if queens else place(*divmod(cell, puzzle.n))
        said = f"it allows {found[cell]} {'queens' if queens else 'values'} in {where}"
        finding = Finding("too loose", "proved", None if boolean else found, said)

    cells = [model.new_int_var_from_domain(domain, "") for _ in totals]
    for cell, total, row in zip(cells, totals, variables):
        if not boolean:
            model.add(cell == total)
        for value, variable in zip(values, row) if boolean else ():
            there = model.new_bool_var("")
            model.add(cell == value).only_enforce_if(there)
            model.add(cell != value).only_enforce_if(~there)
            model.add(variable == there)
    return Linked(model, [cell.index for cell in cells]), finding


def _bounds(model: Any, expression: Any) -> tuple[int, int]:
    if isinstance(expression, int | np.integer):
        return int(expression), int(expression)
    try:
        flat = cp_model.FlatIntExpr(expression)
    except (TypeError, ValueError):
        raise NotAModel(f"{expression!r:.60} is not an integer variable") from None
    low = high = flat.offset
    for variable, factor in zip(flat.vars, flat.coeffs):
        if variable.index >= len(model.proto.variables):
            raise NotAModel(f"{variable!r:.60} is a variable of another model")
        domain = list(model.proto.variables[variable.index].domain)
        low += min(factor * domain[0], factor * domain[-1])
        high += max(factor * domain[0], factor * domain[-1])
    return low, high


def _solutions(puzzle: Puzzle, clock: Clock) -> list[Cells]:
    outcome = list_all(Job(puzzle, Goal.ALL), clock)
    if not outcome.complete:
        raise OutOfTime
    return list(outcome.boards)


def _difference(theirs: Linked, boards: list[Cells], clock: Clock) -> Finding:
    others = theirs.model.clone()
    cells = [others.get_int_var_from_proto_index(index) for index in theirs.cells]
    others.add_forbidden_assignments(cells, boards)
    status, solver = engine.solve(others, clock, linearization_level=0)
    if status in engine.FOUND:
        return Finding("too loose", "enumerated", tuple(map(solver.value, cells)))
    settled = status == cp_model.INFEASIBLE
    for board in boards:
        clock.check()
        status, _ = theirs.solve_with(board, clock)
        if status == cp_model.INFEASIBLE:
            return Finding("too tight", "enumerated", board)
        settled &= status in engine.FOUND
    if not settled:
        raise OutOfTime
    return Finding("equal", "enumerated", count=len(boards))


def _other_reading(puzzle: Puzzle, theirs: Linked, clock: Clock) -> str | None:
    turned = [puzzle.symmetry.images(board) for board in _solutions(puzzle, clock)]
    undoing = [
        puzzle.symmetry.names[index] for index in (0, 3, 2, 1, 4, 5, 6, 7)
    ]  # ours are turned, not theirs
    for name, column in list(zip(undoing, zip(*turned)))[1:]:
        if None not in column and _difference(theirs, list(column), clock).result == "equal":
            return name
    return None
