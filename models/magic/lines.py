"""The lines of a square, under the names that messages give them."""

from typing import TypeAlias

from ..rules import Faults
from ..terms import Numbers

Lines: TypeAlias = dict[str, list[int]]


def rows_of(board: Numbers) -> Lines:
    return {f"row {i}": row for i, row in enumerate(board.tolist(), 1)}


def columns_of(board: Numbers) -> Lines:
    return {f"column {i}": column for i, column in enumerate(board.T.tolist(), 1)}


def diagonals_of(board: Numbers) -> Lines:
    return {
        "the falling diagonal": board.diagonal().tolist(),
        "the rising diagonal": board[::-1].diagonal().tolist(),
    }


def lines_of(board: Numbers) -> Lines:
    return rows_of(board) | columns_of(board) | diagonals_of(board)


def wrong_sums(lines: Lines, wanted: int) -> Faults:
    for name, line in lines.items():
        if sum(line) != wanted:
            yield f"{name} sums to {sum(line)}, not {wanted}"
