"""N-queens: n queens stand on an n×n board, one in each file, and none attacks another."""

from ..rules import built_in
from ..terms import IntVars, Model, Variables
from . import checks


def variables(n: int) -> IntVars:
    """q[file] is the rank of that file's queen, from 0 to n - 1."""
    return IntVars(shape=(n,), values=range(n))


@built_in("queens", checks.ranks)
def ranks(model: Model, q: Variables) -> None:
    """No two queens share a rank."""
    model.add_all_different(q)


@built_in("queens", checks.diagonals)
def diagonals(model: Model, q: Variables) -> None:
    """No two queens share a diagonal."""
    model.add_all_different(rank + file for file, rank in enumerate(q))
    model.add_all_different(rank - file for file, rank in enumerate(q))
