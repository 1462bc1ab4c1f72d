"""Magic squares by hand: four constructions, and a plain search, one cell at a time."""

from collections.abc import Iterator, Sequence

from . import Grid, Tick, Watch

# The order in which a 2×2 block takes its four numbers traces the letter that names it.
LETTERS = {
    "L": ((0, 1), (1, 0), (1, 1), (0, 0)),
    "U": ((0, 0), (1, 0), (1, 1), (0, 1)),
    "X": ((0, 0), (1, 1), (1, 0), (0, 1)),
}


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
    letters = [[letter] * half for letter in "L" * (middle + 1) + "U" + "X" * (middle - 1)]
    letters[middle][middle], letters[middle + 1][middle] = "U", "L"
    guide = siamese(half)
    if watch:
        watch("plan", letters, guide)
    turns = [turn for row in guide for turn in row]
    grid, value = [[0] * n for _ in range(n)], 0
    for block in sorted(range(half * half), key=turns.__getitem__):
        row, column = divmod(block, half)
        for down, right in LETTERS[letters[row][column]]:
            value += 1
            grid[2 * row + down][2 * column + right] = value
            if watch:
                watch("write", 2 * row + down, 2 * column + right, value)
    return grid


def backtracking(
    n: int, tick: Tick, watch: Watch = None, given: Sequence[tuple[int, int]] = ()
) -> Iterator[tuple[int, ...]]:
    """Every square, laid flat. A value is tried only if its lines can still reach the sum.

    The cells that are `given`, as (cell, value), are filled first.
    """
    lines = [range(row * n, row * n + n) for row in range(n)]
    lines += [range(column, n * n, n) for column in range(n)]
    lines += [[i * n + i for i in range(n)], [i * n + n - 1 - i for i in range(n)]]
    missing = [n * (n * n + 1) // 2] * len(lines)  # what each line still lacks
    value_of = dict(given)
    steps = _fullest_line_first([set(line) for line in lines], first=sorted(value_of))
    square, unused = [0] * (n * n), set(range(1, n * n + 1))

    def fill(step: int) -> Iterator[tuple[int, ...]]:
        tick()
        cell, through = steps[step]
        values = unused & {value_of[cell]} if cell in value_of else unused
        for line, empty in through:
            lack = missing[line]
            if empty == 0:
                values = [lack] if lack in values else []
            elif empty == 1:
                values = [v for v in values if lack - v in unused and lack != 2 * v]
            else:
                values = [v for v in values if empty < lack - v < empty * n * n]
            if not values:
                if watch:
                    watch("stuck", cell)
                return
        for value in values:
            square[cell] = value
            if watch:
                watch("place", cell, value)
            if step == n * n - 1:
                yield tuple(square)
                continue
            unused.remove(value)
            for line, _ in through:
                missing[line] -= value
            yield from fill(step + 1)
            for line, _ in through:
                missing[line] += value
            unused.add(value)
        if watch:
            watch("exhausted", cell)

    return fill(0)


def _fullest_line_first(
    empty: list[set[int]], first: list[int]
) -> list[tuple[int, list[tuple[int, int]]]]:
    """The cells in order, each with its lines and the number of cells they have left after it."""
    steps = []
    while any(empty):
        if len(steps) < len(first):
            cell = first[len(steps)]
        else:
            fullest = min((line for line in empty if line), key=len)
            cell = min(fullest, key=lambda c: -sum(1 / len(line) for line in empty if c in line))
        through = [(index, len(line) - 1) for index, line in enumerate(empty) if cell in line]
        steps.append((cell, sorted(through, key=lambda pair: pair[1])))
        for line in empty:
            line.discard(cell)
    return steps
