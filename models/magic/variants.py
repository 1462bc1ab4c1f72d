"""Further rules for magic squares. Each posts its constraints as a user's rule would."""

from typing import Any

import numpy as np

from ..errors import CPSAT_LIMIT, too_large
from ..rules import built_in
from ..terms import Model, Parameters, Variables
from . import checks


def lines(x: Variables) -> list[Variables]:
    return [*x, *x.T, x.diagonal(), x[::-1].diagonal()]


@built_in("magic", checks.pandiagonal, symmetric=True)
def pandiagonal(model: Model, x: Variables, puzzle: Parameters) -> None:
    """The broken diagonals have the line sum too."""
    for shift in range(len(x)):
        rolled = np.roll(x, shift, axis=1)
        model.add(sum(rolled.diagonal()) == puzzle.line_sum)
        model.add(sum(rolled[::-1].diagonal()) == puzzle.line_sum)


@built_in("magic", checks.associative, symmetric=True)
def associative(model: Model, x: Variables, puzzle: Parameters) -> None:
    """Cells opposite through the centre add up to 2/n of the line sum."""
    for cell, opposite in zip(x.flat, x[::-1, ::-1].flat):
        model.add(len(x) * (cell + opposite) == 2 * puzzle.line_sum)


@built_in("magic", checks.most_perfect, symmetric=True, name="most-perfect")
def most_perfect(model: Model, x: Variables, puzzle: Parameters) -> None:
    """All 2×2 blocks have one sum, and cells n/2 apart on a diagonal are complementary."""
    n = len(x)
    model.add(n % 2 == 0)
    pairs = x + np.roll(x, 1, axis=0)
    first, *others = (pairs + np.roll(pairs, 1, axis=1)).flat
    for block in others:
        model.add(block == first)
    for pair in (x + np.roll(x, (n // 2, n // 2), axis=(0, 1))).flat:
        model.add(n * pair == 2 * puzzle.line_sum)


@built_in("magic", checks.concentric, symmetric=True)
def concentric(model: Model, x: Variables) -> None:
    """What is left after peeling off each border has equal line sums, down to order 3 or 4."""
    while len(x := x[1:-1, 1:-1]) >= 3:
        first, *others = lines(x)
        for line in others:
            model.add(sum(line) == sum(first))


@built_in("magic", checks.bimagic, symmetric=True, may_overflow=True)
def bimagic(model: Model, x: Variables, puzzle: Parameters) -> None:
    """Rows, columns and diagonals also have equal sums of squares."""
    squares = [_product(model, [cell, cell], puzzle) for cell in x.flat]
    first, *others = lines(np.array(squares, dtype=object).reshape(x.shape))
    for line in others:
        model.add(sum(line) == sum(first))


@built_in("magic", checks.multiplicative, symmetric=True, may_overflow=True)
def multiplicative(model: Model, x: Variables, puzzle: Parameters) -> None:
    """Rows, columns and diagonals also have equal products."""
    first, *others = [_product(model, list(line), puzzle) for line in lines(x)]
    for other in others:
        model.add(other == first)


def _product(model: Model, factors: list[Any], puzzle: Parameters) -> Any:
    bound = max(map(abs, puzzle.values)) ** len(factors)
    if bound > CPSAT_LIMIT:
        raise too_large(f"a product of {len(factors)} of these values")
    result = model.new_int_var(0 if min(puzzle.values) >= 0 else -bound, bound, "")
    model.add_multiplication_equality(result, factors)
    return result
