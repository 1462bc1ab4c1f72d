"""The four constructions of magic squares, step by step."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from ....models.drawing import (
    CELL,
    FAULT,
    GIVEN,
    INK,
    WHITE,
    Graphic,
    Label,
    Point,
    Polyline,
    Style,
    centred,
    circle,
    squares,
)
from ....models.layout import place
from ....models.wording import plural
from .story import EXHAUSTED, SHADE, Event, Move, Recording, Step, Story, arrow, solved

ARROW, BARRED = Style("arrow", stroke=GIVEN), Style("barred", stroke=FAULT)
DOTTED = Style("dotted", stroke=GIVEN, width=0.04, dashes=(0.1, 0.12))
BLOCK = Style("block", stroke=INK, width=0.05)
DIAGONAL = Style("diagonal", stroke=GIVEN, width=0.03, opacity=0.45)
TRACE = Style("trace", stroke=GIVEN, width=0.1, opacity=0.3)
DISC = Style("disc", WHITE, GIVEN, 0.025)
LETTER, TURN = Style("letter", GIVEN, is_bold=True), Style("turn", GIVEN, is_bold=True)

WALK = {
    "start": "Put {value} in the middle of the top row.",
    "walk": "The cell up and to the right is free, so {value} goes there.",
    "over the top": "Up and to the right leads over the top, so {value} wraps round to the bottom.",
    "over the side": "Up and to the right leads over the side, so {value} wraps round to the left.",
    "down": "The cell up and to the right is taken by {taken}, so {value} goes one step down.",
    "corner": "From the corner, up and to the right wraps round both ways, to the bottom left. "
    "That cell is taken by {taken}, so {value} goes one step down.",
}
CORNERS = {(0, 0): "top left", (0, 1): "top right", (1, 0): "bottom left", (1, 1): "bottom right"}
ORDINALS = ("first", "second", "third", "last")


def _write(value: int, x: float, y: float) -> tuple[Move]:
    return ((value, x, y, value),)


def _story(
    recording: Recording,
    title: str,
    rule: list[str],
    steps: Iterable[Step],
    guide: Sequence[Graphic] = (),
) -> Story:
    """It ends on the complete square."""
    puzzle = recording.puzzle
    said = f"The square is complete: every line adds up to {puzzle.line_sum}."
    ending = solved(puzzle, recording.solutions[0] if recording.solutions else (), said)
    return Story(title=title, rule=rule, steps=[*steps, ending], guide=guide)


def siamese(recording: Recording) -> Story:
    opening = Step("The numbers walk up and to the right. When the way is taken, they step down.")
    return _story(
        recording,
        title="The Siamese method",
        rule=[
            "Put 1 in the middle of the top row. Put each further number one cell up and one to "
            "the right of the one before. A step that leaves the square comes back in on the "
            "opposite side. If the cell is already taken, go one cell straight down instead.",
            "This works for every odd order.",
        ],
        steps=[opening, *_walk(recording.puzzle.n, recording.events)],
    )


def _walk(n: int, events: list[Event]) -> Iterator[Step]:
    x, y, value_at = 0, 0, {}
    for what, row, column, value in events:
        last, here, ahead = (x, y), (column, row), (x + 1, y - 1)
        target = (x + 1) % n, (y - 1) % n
        said = WALK[what].format(value=value, taken=value_at.get(target))
        graphics: list[Graphic] = []
        if what in ("over the top", "over the side", "corner"):
            graphics += arrow(ARROW, last, ahead), centred(DOTTED, ahead, 0.6)
            graphics.append(arrow(DOTTED, ahead, target))
        if what == "corner":
            graphics.append(squares(EXHAUSTED, *target))
        if what == "down":
            graphics.append(arrow(BARRED, last, ahead, head=0))
        if what in ("walk", "down", "corner"):
            graphics.append(arrow(ARROW, last, here))
        yield Step(said, _write(value, *here), tuple(graphics), "trial")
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
    return _story(
        recording,
        title="Bachet's method",
        rule=[
            "Lay a second square over the first, turned by 45°. Write the numbers into it in "
            f"order, along {plural(n, 'diagonal')} of {plural(n, 'number')} each. Some land inside "
            "the first square, and the others in four triangles that stick out of it. Slide each "
            f"triangle {plural(n, 'place')} across the square, where it just fills the free cells.",
            "This works for every odd order.",
        ],
        steps=[opening, *_write_and_slide(n, tips, recording.events)],
        guide=[Polyline(DOTTED, tuple(tips.values()), is_closed=True)],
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
        slid = tuple((x + right, y + down) for x, y in triangle)
        moves = [_write(value_at[r, c], c + right - half, r + down - half)[0] for r, c in cells]
        yield Step(
            f"The {name} triangle lies outside the square. It slides {plural(n, 'place')} {way}, "
            "into cells that are still free.",
            tuple(moves),
            (Polyline(DOTTED, triangle, is_closed=True), Polyline(SHADE, slid, is_closed=True)),
            "trial",
        )


def doubly_even(recording: Recording) -> Story:
    n = recording.puzzle.n
    last = n * n
    steps = [Step("Count through the cells row by row. On a diagonal of a block, count backwards.")]
    guide: list[Graphic] = []
    for x, y in product(range(0, n, 4), repeat=2):
        guide.append(squares(BLOCK, x, y, 4, 4))
        guide.append(Polyline(DIAGONAL, ((x - 0.5, y - 0.5), (x + 3.5, y + 3.5))))
        guide.append(Polyline(DIAGONAL, ((x + 3.5, y - 0.5), (x - 0.5, y + 3.5))))
    for what, row, column, value in recording.events:
        count = row * n + column + 1
        said = f"{place(row, column).capitalize()} is cell number {count}. It is "
        if what == "backwards":
            said += f"on a diagonal of its block, so it gets {last + 1} − {count} = {value}."
            guide.append(squares(SHADE, column, row))
        else:
            said += f"on neither diagonal of its block, so it keeps {value}."
        steps.append(Step(said, _write(value, column, row), mood="trial"))
    return _story(
        recording,
        title="The method for multiples of four",
        rule=[
            "Divide the square into blocks of 4×4 cells, and draw both diagonals of each block. "
            f"Now count through the cells from 1 to {last}, row by row. A cell off the diagonals "
            f"keeps its count. A cell on a diagonal gets {last + 1} minus its count, which is the "
            "number that it would have if you counted backwards.",
            "Half of each row and of each column counts forwards and half backwards, so their sums "
            "even out.",
        ],
        steps=steps,
        guide=guide,
    )


def singly_even(recording: Recording) -> Story:
    n = recording.puzzle.n
    half, middle = n // 2, n // 4
    (_, letters, turns), *events = recording.events
    left, top = n + 0.5, half / 2  # of the small square
    text_size = recording.puzzle.layout.text_size(recording.puzzle.values)
    blocks = [(x, y) for y in range(half) for x in range(half)]
    guide: list[Graphic] = [squares(BLOCK, 2 * x, 2 * y, 2, 2) for x, y in blocks]
    guide += [squares(CELL, left + x, top + y) for x, y in blocks]
    guide += [Label(TURN, (left + x, top + y), str(turns[y][x]), text_size) for x, y in blocks]
    guide += [each for x, y in blocks for each in _letter(letters[y][x], x, y)]
    rows_of_x = f", and {plural(middle - 1, 'row')} an X" if middle > 1 else ""
    lettering = f"From the top, {middle + 1} rows of blocks get an L, 1 row a U{rows_of_x}."
    steps = [
        Step("The square is divided into 2×2 blocks, and each block has a letter."),
        Step(
            f"{lettering} Then the middle U and the L above it have changed places, which balances "
            "the diagonals.",
            graphics=(squares(SHADE, 2 * middle, 2 * middle, 2, 4),),
        ),
        Step(
            f"The small square is the Siamese square of order {half}. It has a cell for each "
            "block, whose number says when it is that block's turn.",
            graphics=(squares(SHADE, left, top, half, half),),
        ),
    ]
    for start in range(0, len(events), 4):
        block = events[start : start + 4]
        row, column = block[0][1] // 2, block[0][2] // 2
        shaded = squares(SHADE, 2 * column, 2 * row, 2, 2), squares(SHADE, left + column, top + row)
        steps += _one_block(block, letters[row][column], turns[row][column], shaded)
    return _story(
        recording,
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
        steps=steps,
        guide=guide,
    )


def _letter(letter: str, x: int, y: int) -> tuple[Graphic, ...]:
    """On a disc in the middle of its block. A step draws it again, over its trace."""
    middle = 2 * x + 0.5, 2 * y + 0.5
    return circle(DISC, middle, 0.25), Label(LETTER, middle, letter, 0.39)


def _one_block(
    events: list[Event], letter: str, turn: int, shaded: tuple[Graphic, ...]
) -> Iterator[Step]:
    path: list[Point] = []
    lettered = _letter(letter, events[0][2] // 2, events[0][1] // 2)
    for ordinal, (_, row, column, value) in zip(ORDINALS, events):
        path.append((column, row))
        said = f"In the letter {letter} the {ordinal} cell is the "
        said += f"{CORNERS[row % 2, column % 2]}, so {value} goes there."
        if len(path) == 1:
            takes = f"so it takes {value} to {value + 3}"
            said = f"The small square has {turn} for this 2×2 block, {takes}. {said}"
        graphics = *shaded, Polyline(TRACE, tuple(path)), *lettered
        yield Step(said, _write(value, column, row), graphics, "trial")
