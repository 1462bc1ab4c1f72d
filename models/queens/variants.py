"""Further rules for queens, each written as a user would write it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from ..conveniences import holds
from ..notation import square
from ..rules import Faults, rule
from ..terms import Model, Numbers, Variables
from .model import attacks


@rule(puzzle="queens", symmetric=True)
def toroidal(model: Model, q: Variables) -> None:
    """The diagonals wrap round the edges."""
    n = len(q)
    for slope in (1, -1):
        for start in range(n):
            model.add_at_most_one(holds(model, q[f], (start + slope * f) % n) for f in range(n))


@toroidal.check
def _(board: Numbers) -> Faults:
    for slope in (1, -1):
        lines = [(rank + slope * file) % len(board) for file, rank in enumerate(board)]
        yield from attacks(board, lines, " on the torus")


@rule(puzzle="queens", symmetric=True)
def knights(model: Model, q: Variables) -> None:
    """Queens also attack as knights."""
    for across, up in [(1, 2), (1, -2), (2, 1), (2, -1)]:
        for left, right in zip(q, q[across:]):
            model.add(right - left != up)


@knights.check
def _(board: Numbers) -> Faults:
    for one, other in _apart(board, {(1, 2), (2, 1)}):
        yield f"{one} attacks {other} as a knight"


@rule(puzzle="queens", symmetric=True, name="no-touch")
def no_touch(model: Model, q: Variables) -> None:
    """No two queens stand on neighbouring squares."""
    for up in (-1, 0, 1):
        for file in range(1, len(q)):
            model.add(q[file] - q[file - 1] != up)


@no_touch.check
def _(board: Numbers) -> Faults:
    for one, other in _apart(board, {(1, 0), (1, 1)}):
        yield f"{one} touches {other}"


@rule(puzzle="queens", symmetric=True, name="no-three-in-line")
def no_three_in_line(model: Model, q: Variables) -> None:
    """No three queens stand on a straight line of any slope."""
    for a, b, c in combinations(range(len(q)), 3):
        model.add((q[b] - q[a]) * (c - a) != (q[c] - q[a]) * (b - a))


@no_three_in_line.check
def _(board: Numbers) -> Faults:
    for a in range(len(board)):
        last_at: dict[Fraction, int] = {}
        for c in range(a + 1, len(board)):
            slope = Fraction(board[c] - board[a], c - a)
            if slope in last_at:
                trio = [square(file, board[file]) for file in (a, last_at[slope], c)]
                yield "{}, {} and {} are in line".format(*trio)
            last_at[slope] = c


@rule(puzzle="queens", symmetric=True, name="half-turn")
def half_turn(model: Model, q: Variables) -> None:
    """The board is its own image under a half turn."""
    for queen, opposite in zip(q, q[::-1]):
        model.add(queen + opposite == len(q) - 1)


@half_turn.check
def _(board: Numbers) -> Faults:
    last = len(board) - 1
    for file, rank in enumerate(board):
        if board[last - file] != last - rank:
            yield f"{square(file, rank)} turns to an empty square"


@rule(puzzle="queens", symmetric=True, name="quarter-turn")
def quarter_turn(model: Model, q: Variables) -> None:
    """The board is its own image under a quarter turn."""
    n = len(q)
    for file in range(n):
        for rank in range(n):
            model.add_implication(holds(model, q[file], rank), holds(model, q[rank], n - 1 - file))


@quarter_turn.check
def _(board: Numbers) -> Faults:
    for file, rank in enumerate(board):
        if board[rank] != len(board) - 1 - file:
            yield f"{square(file, rank)} turns to an empty square"


def _apart(board: Numbers, steps: set[tuple[int, int]]) -> Iterator[tuple[str, str]]:
    """The pairs of queens that are one of these (files, ranks) distances apart."""
    for across, up in sorted(steps):
        for file in range(across, len(board)):
            if abs(board[file] - board[file - across]) == up:
                yield square(file - across, board[file - across]), square(file, board[file])
