"""Constructions for even orders."""

from . import Grid, Watch
from .siamese import siamese

# The order in which a 2×2 block takes its four numbers traces the letter that names it.
L, U, X = ((4, 1), (2, 3)), ((1, 4), (2, 3)), ((1, 4), (3, 2))


def doubly_even(n: int, watch: Watch = None) -> Grid:
    """Count through the square, but backwards on the diagonals of every 4×4 block."""
    grid = [[0] * n for _ in range(n)]
    for row in range(n):
        for column in range(n):
            value = row * n + column + 1
            on_diagonal = row % 4 in (column % 4, 3 - column % 4)
            grid[row][column] = n * n + 1 - value if on_diagonal else value
            if watch:
                watch("backwards" if on_diagonal else "forwards", row, column, grid[row][column])
    return grid


def singly_even(n: int, watch: Watch = None) -> Grid:
    """Conway's LUX method: grow each cell of a Siamese square of order n/2 into a 2×2 block."""
    half = n // 2
    middle = half // 2
    letter_of_row = [L] * (middle + 1) + [U] + [X] * (middle - 1)
    letters = [[letter] * half for letter in letter_of_row]
    letters[middle][middle], letters[middle + 1][middle] = U, L
    grid = [[0] * n for _ in range(n)]
    for row, turns in enumerate(siamese(half)):
        for column, turn in enumerate(turns):
            for down, offsets in enumerate(letters[row][column]):
                for right, offset in enumerate(offsets):
                    value = grid[2 * row + down][2 * column + right] = 4 * (turn - 1) + offset
                    if watch:
                        watch("block", 2 * row + down, 2 * column + right, value)
    return grid
