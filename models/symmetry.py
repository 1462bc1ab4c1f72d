"""The eight rotations and reflections, and the classes of boards under them."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from .terms import Cells, Kind

NAMES = (
    "as it is",
    "turned a quarter left",
    "turned half round",
    "turned a quarter right",
    "mirrored left to right",
    "mirrored in the falling diagonal",
    "mirrored top to bottom",
    "mirrored in the rising diagonal",
)


@lru_cache(maxsize=16)
def square_symmetries(n: int) -> tuple[Cells, ...]:
    """For each symmetry, the flat cell from which each cell of the image takes its value."""
    grid = np.arange(n * n).reshape(n, n)
    starts = (grid, grid[:, ::-1])
    return tuple(tuple(np.rot90(s, turns).ravel().tolist()) for s in starts for turns in range(4))


def images(kind: Kind, n: int, board: Cells) -> list[Cells | None]:
    """The board under each of NAMES; None where an image has not one queen in every file."""
    if kind == "magic":
        return [tuple([board[cell] for cell in source]) for source in square_symmetries(n)]
    flipped = tuple([n - 1 - rank for rank in board])
    if len(set(board)) < n:
        return [board, None, flipped[::-1], None, board[::-1], None, flipped, None]
    files = tuple(sorted(range(n), key=board.__getitem__))
    back = tuple([n - 1 - file for file in files])
    return [board, files[::-1], flipped[::-1], back, board[::-1], back[::-1], flipped, files]


def orbit(kind: Kind, n: int, board: Cells) -> set[Cells]:
    return {image for image in images(kind, n, board) if image is not None}


def canonical(kind: Kind, n: int, board: Cells) -> Cells:
    """One name for the board's whole class. It need not be a solution itself."""
    return min(orbit(kind, n, board))


def fundamental(kind: Kind, n: int, boards: Iterable[Cells]) -> list[Cells]:
    """The first board of each class."""
    first: dict[Cells, Cells] = {}
    for board in boards:
        first.setdefault(canonical(kind, n, board), board)
    return list(first.values())
