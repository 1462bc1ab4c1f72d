"""The forms in which a function that checks a board may want it. The first is the usual one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...models.grids.layout import MarkedGrid
from ...models.layout import Layout
from ...models.queens.layout import Chessboard
from ...models.terms import Cells


def _grid(ranks: Cells, queen: Any, empty: Any) -> list[list[Any]]:
    """As the board is drawn, with the last rank on top."""
    top_down = reversed(range(len(ranks)))
    return [[queen if held == rank else empty for held in ranks] for rank in top_down]


def _in_marks(cells: Cells, layout: Layout) -> list[Any]:
    return np.array(list(map(layout.mark, cells))).reshape(layout.shape).tolist()


def _in_strings(cells: Cells, layout: Layout) -> list[str]:
    return list(map("".join, np.reshape(_in_marks(cells, layout), (layout.rows, -1))))


Form = Callable[[Cells, Layout], Any]

IN_NUMBERS: dict[str, Form] = {
    "a list of rows": lambda cells, layout: layout.nested(cells),
    "a NumPy array": lambda cells, layout: np.array(layout.nested(cells)),
    "one flat list": lambda cells, _: list(cells),
}
FORMS: dict[type[Layout], dict[str, Form]] = {
    Layout: IN_NUMBERS,
    MarkedGrid: IN_NUMBERS | {"rows of marks": _in_marks, "strings of marks": _in_strings},
    Chessboard: {
        "a list of ranks from 0": lambda ranks, _: list(ranks),
        "a list of ranks from 1": lambda ranks, _: [rank + 1 for rank in ranks],
        "(file, rank) pairs from 0": lambda ranks, _: list(enumerate(ranks)),
        "rows of 0 and 1": lambda ranks, _: _grid(ranks, 1, 0),
        'strings of "." and "Q"': lambda ranks, _: list(map("".join, _grid(ranks, "Q", "."))),
        "a NumPy array of 0 and 1": lambda ranks, _: np.array(_grid(ranks, 1, 0)),
    },
}
