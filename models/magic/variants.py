"""Further rules for magic squares, each written as a user would write it."""

from collections.abc import Callable, Iterator
from itertools import product
from math import prod
from typing import Any

import numpy as np

from ..notation import place
from ..puzzle import CPSAT_LIMIT, Puzzle, too_large
from ..rules import Faults, rule
from ..terms import Model, Numbers, Square, Variables
from .lines import lines_of, wrong_sums


def lines(x: Variables) -> list[Variables]:
    return [*x, *x.T, x.diagonal(), x[::-1].diagonal()]


@rule(puzzle="magic", symmetric=True)
def pandiagonal(model: Model, x: Variables, puzzle: Puzzle) -> None:
    """The broken diagonals have the line sum too."""
    for shift in range(len(x)):
        rolled = np.roll(x, shift, axis=1)
        model.add(sum(rolled.diagonal()) == puzzle.line_sum)
        model.add(sum(rolled[::-1].diagonal()) == puzzle.line_sum)


@pandiagonal.check
def _(board: Numbers, puzzle: Puzzle) -> Faults:
    n = len(board)
    for start, (way, step) in product(range(n), [("right", 1), ("left", -1)]):
        line = [board[row, (start + step * row) % n] for row in range(n)]
        name = f"the diagonal down to the {way} from {place(0, start)}"
        yield from wrong_sums({name: line}, puzzle.line_sum)


@rule(puzzle="magic", symmetric=True)
def associative(model: Model, x: Variables, puzzle: Puzzle) -> None:
    """Cells opposite through the centre add up to 2/n of the line sum."""
    for cell, opposite in zip(x.flat, x[::-1, ::-1].flat):
        model.add(len(x) * (cell + opposite) == 2 * puzzle.line_sum)


@associative.check
def _(board: Numbers, puzzle: Puzzle) -> Faults:
    last = len(board) - 1
    yield from _uncomplementary(board, puzzle, lambda row, column: (last - row, last - column))


@rule(puzzle="magic", symmetric=True, name="most-perfect")
def most_perfect(model: Model, x: Variables, puzzle: Puzzle) -> None:
    """All 2×2 blocks have one sum, and cells n/2 apart on a diagonal are complementary."""
    n = len(x)
    model.add(n % 2 == 0)
    pairs = x + np.roll(x, 1, axis=0)
    first, *others = (pairs + np.roll(pairs, 1, axis=1)).flat
    for block in others:
        model.add(block == first)
    for pair in (x + np.roll(x, (n // 2, n // 2), axis=(0, 1))).flat:
        model.add(n * pair == 2 * puzzle.line_sum)


@most_perfect.check
def _(board: Numbers, puzzle: Puzzle) -> Faults:
    n = len(board)
    if n % 2:
        yield f"order {n} is odd, so no cells are n/2 apart"
        return
    blocks: dict[str, list[Any]] = {
        f"the 2×2 block at {place(r, c)}": [
            board[(r + down) % n, (c + right) % n] for down, right in product((0, 1), repeat=2)
        ]
        for r, c in np.ndindex(n, n)
    }
    yield from wrong_sums(blocks, board[:2, :2].sum())
    yield from _uncomplementary(board, puzzle, lambda r, c: ((r + n // 2) % n, (c + n // 2) % n))


@rule(puzzle="magic", symmetric=True)
def concentric(model: Model, x: Variables) -> None:
    """What is left after peeling off each border has equal line sums, down to order 3 or 4."""
    while len(x := x[1:-1, 1:-1]) >= 3:
        first, *others = lines(x)
        for line in others:
            model.add(sum(line) == sum(first))


@concentric.check
def _(board: Numbers) -> Faults:
    for peeled in range(1, (len(board) - 1) // 2):
        inner = board[peeled:-peeled, peeled:-peeled]
        for fault in wrong_sums(lines_of(inner), sum(inner[0])):
            yield f"in the inner square of order {len(inner)}, {fault}"


@rule(puzzle="magic", symmetric=True)
def bimagic(model: Model, x: Variables, puzzle: Puzzle) -> None:
    """Rows, columns and diagonals also have equal sums of squares."""
    squares = [_product(model, [cell, cell], puzzle) for cell in x.flat]
    first, *others = lines(np.array(squares, dtype=object).reshape(x.shape))
    for line in others:
        model.add(sum(line) == sum(first))


@bimagic.check
def _(board: Numbers) -> Faults:
    yield from _unequal(board, "sum of squares", lambda line: sum(value**2 for value in line))


@rule(puzzle="magic", symmetric=True)
def multiplicative(model: Model, x: Variables, puzzle: Puzzle) -> None:
    """Rows, columns and diagonals also have equal products."""
    first, *others = [_product(model, list(line), puzzle) for line in lines(x)]
    for other in others:
        model.add(other == first)


@multiplicative.check
def _(board: Numbers) -> Faults:
    yield from _unequal(board, "product", prod)


def _product(model: Model, factors: list[Any], puzzle: Puzzle) -> Any:
    bound = max(map(abs, puzzle.values)) ** len(factors)
    if bound > CPSAT_LIMIT:
        raise too_large(f"a product of {len(factors)} of these values")
    result = model.new_int_var(0 if min(puzzle.values) >= 0 else -bound, bound, "")
    model.add_multiplication_equality(result, factors)
    return result


def _unequal(board: Numbers, what: str, measure: Callable[[list[int]], int]) -> Faults:
    measures = {name: measure(line) for name, line in lines_of(board).items()}
    for name, value in measures.items():
        if value != measures["row 1"]:
            yield f"{name} has the {what} {value}, where row 1 has {measures['row 1']}"


def _uncomplementary(
    board: Numbers, puzzle: Puzzle, partner: Callable[[int, int], Square]
) -> Iterator[str]:
    n = len(board)
    for here in product(range(n), repeat=2):
        there = partner(here[0], here[1])
        total = board[here] + board[there]
        if here <= there and n * total != 2 * puzzle.line_sum:
            wanted, rest = divmod(2 * puzzle.line_sum, n)
            share = f"2/{n} of {puzzle.line_sum}" if rest else wanted
            yield f"{place(*here)} and {place(*there)} add up to {total}, not {share}"
