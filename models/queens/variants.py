"""Further rules for queens. Each posts its constraints as a user's rule would."""

from itertools import combinations

from ..conveniences import holds
from ..rules import built_in
from ..terms import Model, Variables
from . import checks


@built_in("queens", checks.toroidal, symmetric=True)
def toroidal(model: Model, q: Variables) -> None:
    """The diagonals wrap round the edges."""
    n = len(q)
    for slope in (1, -1):
        for start in range(n):
            model.add_at_most_one(holds(model, q[f], (start + slope * f) % n) for f in range(n))


@built_in("queens", checks.knights, symmetric=True)
def knights(model: Model, q: Variables) -> None:
    """Queens also attack as knights."""
    for across, up in [(1, 2), (1, -2), (2, 1), (2, -1)]:
        for left, right in zip(q, q[across:]):
            model.add(right - left != up)


@built_in("queens", checks.no_touch, symmetric=True, name="no-touch")
def no_touch(model: Model, q: Variables) -> None:
    """No two queens stand on neighbouring squares."""
    for up in (-1, 0, 1):
        for file in range(1, len(q)):
            model.add(q[file] - q[file - 1] != up)


@built_in(
    "queens", checks.no_three_in_line, symmetric=True, name="no-three-in-line", size_limit=100
)
def no_three_in_line(model: Model, q: Variables) -> None:
    """No three queens stand on a straight line of any slope."""
    for a, b, c in combinations(range(len(q)), 3):  # n³/6 constraints, hence the size limit
        model.add((q[b] - q[a]) * (c - a) != (q[c] - q[a]) * (b - a))


@built_in("queens", checks.half_turn, symmetric=True, name="half-turn")
def half_turn(model: Model, q: Variables) -> None:
    """The board is its own image under a half turn."""
    for queen, opposite in zip(q, q[::-1]):
        model.add(queen + opposite == len(q) - 1)


@built_in("queens", checks.quarter_turn, symmetric=True, name="quarter-turn")
def quarter_turn(model: Model, q: Variables) -> None:
    """The board is its own image under a quarter turn."""
    n = len(q)
    for file in range(n):
        for rank in range(n):
            model.add_implication(holds(model, q[file], rank), holds(model, q[rank], n - 1 - file))
