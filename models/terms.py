"""The project's glossary, as types.

cell       one variable: a place in a square, or the queen of one file
board      a value for every cell; for queens, board[file] = rank, both from 0
placement  one cell with one value; for queens, that is a square of the chessboard
clue       what is known of a board beforehand: a given, blocked squares or regions
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from numpy.typing import NDArray

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

    Model: TypeAlias = CpModel
else:
    Model = Any  # importing cp_model takes half a second, which `check` need not pay

Variables: TypeAlias = NDArray[Any]  # CP-SAT variables, in the puzzle's shape
Numbers: TypeAlias = NDArray[Any]  # Python ints in the same shape, so that nothing wraps
Cells: TypeAlias = tuple[int, ...]  # a board laid flat, row after row
Shape: TypeAlias = tuple[int, ...]
Placement: TypeAlias = tuple[int, int]  # (flat cell, value)
Square: TypeAlias = tuple[int, int]  # (file, rank) on a chessboard, (row, column) in a magic square


@dataclass(frozen=True)
class IntVars:
    """An array of integer variables, each of which takes one of the values."""

    shape: Shape
    values: Sequence[int]


@dataclass(frozen=True)
class Clues:
    givens: tuple[Placement, ...] = ()
    blocked: frozenset[Placement] = frozenset()
    regions: tuple[tuple[Placement, ...], ...] = ()  # a board has exactly one placement of each


class Parameters(Protocol):
    """What a rule may read of its puzzle."""

    @property
    def n(self) -> int: ...
    @property
    def values(self) -> Sequence[int]: ...
    @property
    def line_sum(self) -> Any: ...
