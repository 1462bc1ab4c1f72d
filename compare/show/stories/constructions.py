"""The four constructions of magic squares, step by step."""

from collections.abc import Iterator
from itertools import pairwise, product

from ....models.layout import place
from ....models.wording import plural
from .story import Event, Margins, Move, Point, Recording, Shape, Step, Story, box, put_all

CORNERS = {(0, 0): "top left", (0, 1): "top right", (1, 0): "bottom left", (1, 1): "bottom right"}
ORDINALS = ("first", "second", "third", "last")


def _write(value: int, x: float, y: float) -> tuple[Move]:
    return ((value, x, y, value),)


def _complete(recording: Recording) -> Step:
    puzzle = recording.puzzle
    said = f"The square is complete: every line adds up to {puzzle.line_sum}."
    return Step(said, put_all(puzzle, enumerate(recording.board)), mood="solved")


def siamese(recording: Recording) -> Story:
    opening = Step("The numbers walk up and to the right. When the way is taken, they step down.")
    return Story(
        title="The Siamese method",
        rule=[
            "Put 1 in the middle of the top row. Put each further number one cell up and one to "
            "the right of the one before. A step that leaves the square comes back in on the "
            "opposite side. If the cell is already taken, go one cell straight down instead.",
            "This works for every odd order.",
        ],
        steps=[opening, *_walk(recording.puzzle.n, recording.events), _complete(recording)],
        margins=Margins(top=1, right=1),
    )


def _walk(n: int, events: list[Event]) -> Iterator[Step]:
    x, y, value_at = 0, 0, {}
    for what, row, column, value in events:
        last, here, ahead = (x, y), (column, row), (x + 1, y - 1)
        target = (x + 1) % n, (y - 1) % n
        wrapped = Shape("arrow", (last, ahead)), Shape("wrap", (ahead, target))
        straight, taken = Shape("arrow", (last, here)), value_at.get(target)
        said, shapes = {
            "start": (f"Put {value} in the middle of the top row.", ()),
            "walk": (f"The cell up and to the right is free, so {value} goes there.", (straight,)),
            "over the top": (
                f"Up and to the right leads over the top, so {value} wraps round to the bottom.",
                wrapped,
            ),
            "over the side": (
                f"Up and to the right leads over the side, so {value} wraps round to the left.",
                wrapped,
            ),
            "down": (
                f"The cell up and to the right is taken by {taken}, so {value} goes one step down.",
                (Shape("barred", (last, ahead)), straight),
            ),
            "corner": (
                "From the corner, up and to the right wraps round both ways, to the bottom left. "
                f"That cell is taken by {taken}, so {value} goes one step down.",
                (*wrapped, box("exhausted", *target), straight),
            ),
        }[what]
        yield Step(said, _write(value, *here), shapes, "trial")
        (x, y), value_at[here] = here, value


def bachet(recording: Recording) -> Story:
    n = recording.puzzle.n
    half = n // 2
    tips: dict[str, Point] = {
        "top": (half, -half - 1),
        "right": (n + half, half),
        "bottom": (half, n + half),
        "left": (-half - 1, half),
    }
    opening = Step("Lay a second square over the first, turned by 45°, and count through it.")
    return Story(
        title="Bachet's method",
        rule=[
            "Lay a second square over the first, turned by 45°. Write the numbers into it in "
            f"order, along {plural(n, 'diagonal')} of {plural(n, 'number')} each. Some land inside "
            "the first square, and the others in four triangles that stick out of it. Slide each "
            f"triangle {plural(n, 'place')} across the square, where it just fills the free cells.",
            "This works for every odd order.",
        ],
        steps=[opening, *_write_and_slide(n, tips, recording.events), _complete(recording)],
        guide=[Shape("outline", tuple(tips.values()))],
        margins=Margins(*[half + 0.5] * 4),
    )


def _write_and_slide(n: int, tips: dict[str, Point], events: list[Event]) -> Iterator[Step]:
    half, near, far = n // 2, -0.5, n - 0.5
    sides = {
        "left": ("to the right", (near, near), (near, far)),
        "right": ("to the left", (far, near), (far, far)),
        "top": ("down", (near, near), (far, near)),
        "bottom": ("up", (near, far), (far, far)),
    }
    value_at: dict[tuple[int, int], int] = {}
    for what, *details in events:
        if what == "write":
            row, column, value = details
            value_at[row, column] = value
            said = f"The diagonal goes on down to the left, so {value} goes there."
            if value == 1:
                said = "Start the first diagonal at the top of the turned square, with 1."
            elif (value - 1) % n == 0:
                said = f"That diagonal is full, so {value} starts the next one, beside {value - n}."
            yield Step(said, _write(value, column - half, row - half), mood="trial")
            continue
        name, cells, down, right = details
        way, *base = sides[name]
        triangle = (tips[name], *base)
        moves = [_write(value_at[r, c], c + right - half, r + down - half)[0] for r, c in cells]
        yield Step(
            f"The {name} triangle lies outside the square. It slides {plural(n, 'place')} {way}, "
            "into cells that are still free.",
            tuple(moves),
            (
                Shape("outline", triangle),
                Shape("shade", tuple((x + right, y + down) for x, y in triangle)),
            ),
            "trial",
        )


def doubly_even(recording: Recording) -> Story:
    n = recording.puzzle.n
    last = n * n
    steps = [Step("Count through the cells row by row. On a diagonal of a block, count backwards.")]
    guide = [box("block", x, y, 4, 4) for x, y in product(range(0, n, 4), repeat=2)]
    for block in guide[:]:
        one, two, three, four = block.points
        guide += [Shape("line", (one, three)), Shape("line", (two, four))]
    for what, row, column, value in recording.events:
        count = row * n + column + 1
        said = f"{place(row, column).capitalize()} is cell number {count}. It is "
        if what == "backwards":
            said += f"on a diagonal of its block, so it gets {last + 1} − {count} = {value}."
            guide.append(box("shade", column, row))
        else:
            said += f"on neither diagonal of its block, so it keeps {value}."
        steps.append(Step(said, _write(value, column, row), mood="trial"))
    return Story(
        title="The method for multiples of four",
        rule=[
            "Divide the square into blocks of 4×4 cells, and draw both diagonals of each block. "
            f"Now count through the cells from 1 to {last}, row by row. A cell off the diagonals "
            f"keeps its count. A cell on a diagonal gets {last + 1} minus its count, which is the "
            "number that it would have if you counted backwards.",
            "Half of each row and of each column counts forwards and half backwards, so their sums "
            "even out.",
        ],
        steps=[*steps, _complete(recording)],
        guide=guide,
    )


def singly_even(recording: Recording) -> Story:
    n = recording.puzzle.n
    half, middle = n // 2, n // 4
    (_, letters, turns), *events = recording.events
    left, top = n + 0.5, half / 2  # of the small square
    guide: list[Shape] = []
    for row, column in product(range(half), repeat=2):
        small = left + column, top + row
        guide += [box("block", 2 * column, 2 * row, 2, 2), box("cell", *small)]
        guide.append(Shape("letter", ((2 * column + 0.5, 2 * row + 0.5),), letters[row][column]))
        guide.append(Shape("number", (small,), str(turns[row][column])))
    rows_of_x = f", and {plural(middle - 1, 'row')} an X" if middle > 1 else ""
    lettering = f"From the top, {middle + 1} rows of blocks get an L, 1 row a U{rows_of_x}."
    steps = [
        Step("The square is divided into 2×2 blocks, and each block has a letter."),
        Step(
            f"{lettering} Then the middle U and the L above it have changed places, which balances "
            "the diagonals.",
            shapes=(box("shade", 2 * middle, 2 * middle, 2, 4),),
        ),
        Step(
            f"The small square is the Siamese square of order {half}. It has a cell for each "
            "block, whose number says when it is that block's turn.",
            shapes=(box("shade", left, top, half, half),),
        ),
    ]
    for start in range(0, len(events), 4):
        block = events[start : start + 4]
        row, column = block[0][1] // 2, block[0][2] // 2
        shaded = box("shade", 2 * column, 2 * row, 2, 2), box("shade", left + column, top + row)
        steps += _one_block(block, letters[row][column], turns[row][column], shaded)
    return Story(
        title="Conway's LUX method",
        rule=[
            "Divide the square into blocks of 2×2 cells, and give each block the letter L, U or X. "
            f"{lettering} Then the middle U changes places with the L above it.",
            f"A smaller magic square, of order {half}, has one cell for each block, and gives the "
            "order in which the blocks are filled. The first block takes 1 to 4, the second 5 to "
            "8, and so on.",
            "Within a block, the four numbers trace its letter. L goes top right, bottom left, "
            "bottom right, top left. U goes top left, bottom left, bottom right, top right. X goes "
            "top left, bottom right, bottom left, top right.",
        ],
        steps=[*steps, _complete(recording)],
        guide=guide,
        margins=Margins(right=half + 0.5),
    )


def _one_block(
    events: list[Event], letter: str, turn: int, shaded: tuple[Shape, ...]
) -> Iterator[Step]:
    path: list[Point] = []
    for ordinal, (_, row, column, value) in zip(ORDINALS, events):
        path.append((column, row))
        said = f"In the letter {letter} the {ordinal} cell is the "
        said += f"{CORNERS[row % 2, column % 2]}, so {value} goes there."
        if len(path) == 1:
            takes = f"so it takes {value} to {value + 3}"
            said = f"The small square has {turn} for this 2×2 block, {takes}. {said}"
        strokes = [Shape("line", pair) for pair in pairwise(path)]
        yield Step(said, _write(value, column, row), (*shaded, *strokes), "trial")
