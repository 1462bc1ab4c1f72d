"""N-queens: q[file] is the rank of that file's queen, and no two queens share a line."""

from collections.abc import Iterable

from ..notation import square
from ..rules import Faults, rule
from ..terms import Model, Numbers, Variables


@rule(puzzle="queens")
def ranks(model: Model, q: Variables) -> None:
    """No two queens share a rank."""
    model.add_all_different(q)


@ranks.check
def _(board: Numbers) -> Faults:
    yield from attacks(board, lines=board)


@rule(puzzle="queens")
def diagonals(model: Model, q: Variables) -> None:
    """No two queens share a diagonal."""
    model.add_all_different(rank - file for file, rank in enumerate(q))
    model.add_all_different(rank + file for file, rank in enumerate(q))


@diagonals.check
def _(board: Numbers) -> Faults:
    yield from attacks(board, lines=[rank - file for file, rank in enumerate(board)])
    yield from attacks(board, lines=[rank + file for file, rank in enumerate(board)])


def attacks(board: Numbers, lines: Iterable[int], how: str = "") -> Faults:
    """The attacks among queens, given the number of the line that each stands on."""
    last_on: dict[int, int] = {}
    for file, line in enumerate(lines):
        if line in last_on:
            other = last_on[line]
            yield f"{square(other, board[other])} attacks {square(file, board[file])}{how}"
        last_on[line] = file
