"""The forms in which a function that checks a board may want it. The first is the usual one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...models.layout import Layout
from ...models.queens.layout import Chessboard
from ...models.terms import Cells


def _rows(cells: Cells, n: int) -> list[list[int]]:
    return [list(cells[start : start + n]) for start in range(0, len(cells), n)]


def _grid(ranks: Cells, n: int, queen: Any, empty: Any) -> list[list[Any]]:
    """As the board is drawn, with the last rank on top."""
    return [[queen if held == rank else empty for held in ranks] for rank in reversed(range(n))]


FORMS: dict[type[Layout], dict[str, Callable[[Cells, int], Any]]] = {
    Layout: {
        "a list of rows": _rows,
        "a NumPy array": lambda cells, n: np.array(_rows(cells, n)),
        "one flat list": lambda cells, n: list(cells),
    },
    Chessboard: {
        "a list of ranks from 0": lambda ranks, n: list(ranks),
        "a list of ranks from 1": lambda ranks, n: [rank + 1 for rank in ranks],
        "(file, rank) pairs from 0": lambda ranks, n: list(enumerate(ranks)),
        "rows of 0 and 1": lambda ranks, n: _grid(ranks, n, 1, 0),
        'strings of "." and "Q"': lambda ranks, n: list(map("".join, _grid(ranks, n, "Q", "."))),
        "a NumPy array of 0 and 1": lambda ranks, n: np.array(_grid(ranks, n, 1, 0)),
    },
}
