"""The lines of a square: their flat cells, under the names that messages give them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

Lines: TypeAlias = Mapping[str, Sequence[int]]


@lru_cache(maxsize=16)
def rows_of(n: int) -> Lines:
    return {f"row {row + 1}": range(row * n, row * n + n) for row in range(n)}


@lru_cache(maxsize=16)
def columns_of(n: int) -> Lines:
    return {f"column {column + 1}": range(column, n * n, n) for column in range(n)}


@lru_cache(maxsize=16)
def diagonals_of(n: int) -> Lines:
    return {
        "the falling diagonal": [row * n + row for row in range(n)],
        "the rising diagonal": [row * n + n - 1 - row for row in range(n)],
    }


def lines_of(n: int) -> Lines:
    return {**rows_of(n), **columns_of(n), **diagonals_of(n)}
