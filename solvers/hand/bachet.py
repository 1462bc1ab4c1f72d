"""Bachet's method, for odd orders."""

from . import Grid, Watch


def bachet(n: int, watch: Watch = None) -> Grid:
    """Write 1..n² into a square turned by 45°, then shift its four corners in by n."""
    half, side = n // 2, 2 * n - 1
    sheet = [[0] * side for _ in range(side)]

    row, column = 0, n - 1
    for value in range(1, n * n + 1):
        sheet[row][column] = value
        if watch:
            watch("write", row, column, value)
        if value % n == 0:  # this diagonal is full; the next starts one step down to the right
            row, column = row - n + 2, column + n
        else:
            row, column = row + 1, column - 1

    before, inside, after = range(half), range(half, side - half), range(side - half, side)
    triangles = {
        "left": (inside, before, 0, n),
        "right": (inside, after, 0, -n),
        "top": (before, inside, n, 0),
        "bottom": (after, inside, -n, 0),
    }
    for name, (rows, columns, down, right) in triangles.items():
        cells = [(row, column) for row in rows for column in columns if sheet[row][column]]
        for row, column in cells:
            sheet[row + down][column + right] = sheet[row][column]
        if watch and cells:
            watch("shift", name, cells, down, right)

    return [sheet[row][half : side - half] for row in inside]
