"""The project's glossary, as types.

cell      one variable: a place in a square, or the queen of one file
board     a value for every cell; for queens, board[file] = rank, both from 0
"""

from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from numpy.typing import NDArray

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel as Model
else:
    Model = Any  # importing cp_model takes half a second, which `check` need not pay

Kind: TypeAlias = Literal["magic", "queens"]
Variables: TypeAlias = NDArray[Any]  # CP-SAT variables, shaped (n, n) or (n,)
Numbers: TypeAlias = NDArray[Any]  # Python ints in the same shape, so that nothing wraps
Cells: TypeAlias = tuple[int, ...]  # a board laid flat, row after row
Square: TypeAlias = tuple[int, int]  # (file, rank) on a chessboard, (row, column) in a magic square

__all__ = ["Cells", "Kind", "Model", "Numbers", "Square", "Variables"]
