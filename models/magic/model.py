"""A magic square: x[row, column] uses each value once, and every line has the same sum."""

from collections import Counter

from ..conveniences import holds
from ..puzzle import Puzzle
from ..rules import Faults, rule
from ..terms import Model, Numbers, Variables
from .lines import columns_of, diagonals_of, rows_of, wrong_sums


@rule(puzzle="magic")
def distinct(model: Model, x: Variables, puzzle: Puzzle) -> None:
    """No value is used more often than it is listed."""
    if len(set(puzzle.values)) == len(puzzle.values):
        model.add_all_different(x.flat)
    else:
        for value, listed in Counter(puzzle.values).items():
            model.add(sum(holds(model, cell, value) for cell in x.flat) <= listed)


@distinct.check
def _(board: Numbers, puzzle: Puzzle) -> Faults:
    for value, used in Counter(board.flat).items():
        if used > 1 and used > puzzle.values.count(value):
            yield f"{value} is used {used} times"


@rule(puzzle="magic")
def rows(model: Model, x: Variables, puzzle: Puzzle) -> None:
    """Every row adds up to the line sum."""
    for row in x:
        model.add(sum(row) == puzzle.line_sum)


@rows.check
def _(board: Numbers, puzzle: Puzzle) -> Faults:
    yield from wrong_sums(rows_of(board), puzzle.line_sum)


@rule(puzzle="magic")
def columns(model: Model, x: Variables, puzzle: Puzzle) -> None:
    """Every column adds up to the line sum."""
    for column in x.T:
        model.add(sum(column) == puzzle.line_sum)


@columns.check
def _(board: Numbers, puzzle: Puzzle) -> Faults:
    yield from wrong_sums(columns_of(board), puzzle.line_sum)


@rule(puzzle="magic")
def diagonals(model: Model, x: Variables, puzzle: Puzzle) -> None:
    """Both diagonals add up to the line sum."""
    model.add(sum(x.diagonal()) == puzzle.line_sum)
    model.add(sum(x[::-1].diagonal()) == puzzle.line_sum)


@diagonals.check
def _(board: Numbers, puzzle: Puzzle) -> Faults:
    yield from wrong_sums(diagonals_of(board), puzzle.line_sum)
