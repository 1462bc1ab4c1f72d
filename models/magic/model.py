"""A magic square: each value is used once, and every line has the same sum."""

from collections import Counter

from ..conveniences import holds
from ..rules import built_in
from ..terms import IntVars, Model, Parameters, Variables
from . import checks


def variables(n: int) -> IntVars:
    """x[row, column] is a number from 1 to n². The line sum is then n(n² + 1) / 2."""
    return IntVars(shape=(n, n), values=range(1, n * n + 1))


@built_in("magic", checks.distinct)
def distinct(model: Model, x: Variables, puzzle: Parameters) -> None:
    """No value is used more often than it is listed."""
    if len(set(puzzle.values)) == len(puzzle.values):
        model.add_all_different(x.flat)
    else:  # values of the user's own, with repeats
        for value, listed in Counter(puzzle.values).items():
            model.add(sum(holds(model, cell, value) for cell in x.flat) <= listed)


@built_in("magic", checks.rows)
def rows(model: Model, x: Variables, puzzle: Parameters) -> None:
    """Every row adds up to the line sum."""
    for row in x:
        model.add(sum(row) == puzzle.line_sum)


@built_in("magic", checks.columns)
def columns(model: Model, x: Variables, puzzle: Parameters) -> None:
    """Every column adds up to the line sum."""
    for column in x.T:
        model.add(sum(column) == puzzle.line_sum)


@built_in("magic", checks.diagonals)
def diagonals(model: Model, x: Variables, puzzle: Parameters) -> None:
    """Both diagonals add up to the line sum."""
    model.add(sum(x.diagonal()) == puzzle.line_sum)
    model.add(sum(x[::-1].diagonal()) == puzzle.line_sum)
