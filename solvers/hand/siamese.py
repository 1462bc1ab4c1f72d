"""The Siamese method, for odd orders."""

from . import Grid, Watch


def siamese(n: int, watch: Watch = None) -> Grid:
    """Start in the middle of the top row and walk up to the right; step down when blocked."""
    grid = [[0] * n for _ in range(n)]
    row, column, move = 0, n // 2, "start"
    for value in range(1, n * n + 1):
        grid[row][column] = value
        if watch:
            watch(move, row, column, value)
        up, right = (row - 1) % n, (column + 1) % n
        if row == 0 and column == n - 1:
            row, move = row + 1, "corner"
        elif grid[up][right]:
            row, move = row + 1, "down"
        elif row == 0:
            row, column, move = up, right, "over the top"
        elif right == 0:
            row, column, move = up, right, "over the side"
        else:
            row, column, move = up, right, "walk"
    return grid
