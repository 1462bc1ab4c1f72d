"""Reads the model that a user's function returns, and finds which variable stands for what."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

from ...models.puzzle import Puzzle
from ...models.queens.notation import file_number
from ...solvers.clock import Clock
from ...solvers.constraints.stated import expression_of, restored, sum_of
from ...solvers.constraints.statement import PortableModel, Sum, domains_of, objective_in, reach
from ...solvers.engine.problem import find_outside

LONGEST_LETTERS = 2  # of a key that is a file's name, such as "aa", rather than a word


class NotAModel(Exception):
    """What the function returned cannot be read as a model of this puzzle."""


def as_cpsat(returned: Any, puzzle: Puzzle) -> tuple[cp_model.CpModel, list[Any]]:
    """The model and its board's variables in a row. A model of CPMpy's is translated by CPMpy."""
    parts = list(returned) if isinstance(returned, tuple | list) else []
    if len(parts) == 2 and _is_model(parts[1]):
        parts.reverse()
    if len(parts) > 2 and _is_model(parts[0]):
        parts = [parts[0], tuple(parts[1:])]
    if len(parts) != 2 or not _is_model(parts[0]) or _is_model(parts[1]):
        shown = "a model alone" if _is_model(returned) else f"{returned!r:.100}"
        raise NotAModel(f"it must return (model, variables), not {shown}")
    # Of several arrays, the board is the first that fits.
    choices = [parts[1], *parts[1]] if isinstance(parts[1], tuple) else [parts[1]]
    each, wanted = list(map(_flattened, choices)), (puzzle.size, puzzle.size * len(puzzle.domain))
    model, leaves = parts[0], next((some for some in each if len(some) in wanted), each[0])
    return (model, leaves) if isinstance(model, cp_model.CpModel) else _from_cpmpy(model, leaves)


def has_an_objective(returned: Iterable[Any]) -> bool:
    """Of what `as_cpsat` has accepted. Both libraries' models have this method."""
    return any(part.has_objective() for part in returned if _is_model(part))


def as_portable(original: cp_model.CpModel, sums: Sequence[Sum]) -> PortableModel:
    """Its objective is set apart, and its assumptions become constraints."""
    if reason := original.validate():
        raise NotAModel(f"CP-SAT refuses the model: {' '.join(reason.split())[:200]}")
    model, (objective, maximises) = original.clone(), objective_in(original)
    model.clear_objective()
    model.proto.clear_floating_point_objective()
    if assumptions := list(model.proto.assumptions):
        model.proto.constraints.add().bool_and.literals.extend(assumptions)
        model.clear_assumptions()
    return PortableModel(
        str(model.proto),
        tuple(sums),
        is_boolean=False,
        had_an_objective=original.has_objective(),
        objective=objective,
        maximises=maximises,
    )


def read_model(
    original: cp_model.CpModel, leaves: Sequence[Any], puzzle: Puzzle, clock: Clock
) -> PortableModel:
    """`leaves` are the expressions of its board."""
    portable = as_portable(original, ())
    integers, booleans = puzzle.size, puzzle.size * len(puzzle.domain)
    if len(leaves) not in (integers, booleans):
        wanted = f"{integers} integers or {booleans} Booleans"
        raise NotAModel(f"it returns {len(leaves)} variables where {wanted} are expected")
    sums = [_as_sum(leaf, original) for leaf in leaves]
    domains = domains_of(original)
    lows, highs = zip(*(reach(total, domains) for total in sums))
    places_pieces = not puzzle.layout.shows_values
    # One queen has one variable either way, and a Boolean one is told by its domain.
    is_boolean = len(sums) > integers or (places_pieces and (lows, highs) == ((0,), (1,)))
    if places_pieces and is_boolean:
        sums = _in_order_of_cells(sums, puzzle)
    elif places_pieces and max(highs) >= puzzle.n:
        if min(lows) >= 1 or _counts_from_one(restored(portable), sums, puzzle.n, clock):
            sums = [Sum(total.terms, total.offset - 1) for total in sums]
    return replace(portable, expressions=tuple(sums), is_boolean=is_boolean)


def _is_model(thing: Any) -> bool:
    cpmpy = sys.modules.get("cpmpy")
    return isinstance(thing, (cp_model.CpModel, cpmpy.Model) if cpmpy else cp_model.CpModel)


def _from_cpmpy(model: Any, leaves: list[Any]) -> tuple[cp_model.CpModel, list[Any]]:
    cpmpy = sys.modules["cpmpy"]
    try:
        translated = cpmpy.SolverLookup.get("ortools", cpmpy.Model(model.constraints))
        variables = [for_cpsat(translated, leaf) for leaf in leaves]
    except Exception as error:
        raise NotAModel(f"CPMpy cannot translate the model for CP-SAT: {error!s:.200}") from None
    return translated.ort_model, variables


def for_cpsat(interface: Any, expression: Any) -> Any:
    """One of CPMpy's, in the model of its interface to CP-SAT. One such as q[0] + 1 is posted."""
    if not getattr(expression, "args", None):
        return interface.solver_var(expression)
    variable = sys.modules["cpmpy"].intvar(*expression.get_bounds())
    interface.add(variable == expression)
    return interface.solver_var(variable)


def _flattened(thing: Any) -> list[Any]:
    if hasattr(thing, "to_numpy"):  # to iterate over a DataFrame would give its column labels
        thing = thing.to_numpy()
    if isinstance(thing, Mapping):
        thing = [thing[key] for key in _ordered(list(thing))]
    if isinstance(thing, np.ndarray):
        thing = list(thing.flat)
    if isinstance(thing, cp_model.LinearExpr | int | np.integer) or hasattr(thing, "get_bounds"):
        return [thing]
    if isinstance(thing, str | set | frozenset) or not isinstance(thing, Iterable):
        raise NotAModel(f"{thing!r:.60} is not a variable of the model, nor a list of them")
    return [leaf for item in thing for leaf in _flattened(item)]


def _ordered(keys: list[Any]) -> list[Any]:
    """By what the keys count, so that q2 comes before q10. Mere names stay in their order."""
    positions = list(map(_position, keys))
    if len(set(positions)) < len(keys) or len(set(map(len, positions))) > 1:
        return keys
    for numbers in map(set, zip(*positions)):
        if max(numbers) - min(numbers) >= len(numbers):  # with gaps, as in x19, x110, x21
            return keys
    return [key for _, key in sorted(zip(positions, keys))]


def _position(key: Any) -> tuple[int, ...]:
    """The numbers in a key. Letters such as c or aa are counted as files are."""
    if isinstance(key, tuple):
        return tuple(number for part in key for number in _position(part))
    if isinstance(key, int | np.integer):
        return (int(key),)
    words = re.findall(r"[a-z]+|[0-9]{1,9}", str(key).lower())
    counting = [word for word in words if word.isdigit() or len(word) <= LONGEST_LETTERS]
    return tuple(int(word) if word.isdigit() else file_number(word) for word in counting)


def _as_sum(expression: Any, model: cp_model.CpModel) -> Sum:
    if isinstance(expression, Sum):
        return expression
    if isinstance(expression, int | np.integer):
        return Sum((), int(expression))
    try:
        flat = cp_model.FlatIntExpr(expression)
    except (TypeError, ValueError):
        raise NotAModel(f"{expression!r:.60} is not an integer variable") from None
    for variable in flat.vars:
        if variable.index >= len(model.proto.variables):
            raise NotAModel(f"{variable!r:.60} is a variable of another model")
    return sum_of(flat)


def _in_order_of_cells(drawn: list[Sum], puzzle: Puzzle) -> list[Sum]:
    """`drawn` has a Boolean for each square, laid out as the board is drawn."""
    layout, values = puzzle.layout, sorted(puzzle.domain)
    places = (layout.position(cell, value) for cell in range(puzzle.size) for value in values)
    return [drawn[y * layout.columns + x] for x, y in places]


def _counts_from_one(model: cp_model.CpModel, ranks: list[Sum], n: int, clock: Clock) -> bool:
    """For domains that hold both 0 and n: whether the constraints allow rank n, and then no 0."""
    expressions = [expression_of(model, total) for total in ranks]
    response = find_outside(model, expressions, cp_model.Domain(cp_model.INT_MIN, n - 1), clock)
    if not (response.found or response.is_infeasible):
        raise NotAModel("its ranks may count from 0 or from 1; give them a domain that says which")
    return response.found is not None and min(response.found) >= 1
