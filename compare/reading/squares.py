"""Number squares in text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from math import isqrt

from ...models.found import Found
from .found import Reading, Unreadable
from .lines import Parsed, counts_up, logical_lines, parse, sole_cells, split_rows, states_figures

Grid = list[list[int]]


@dataclass(slots=True)
class Row:
    line: int
    text: str
    parsed: Parsed
    numbers: list[int]
    after_blank: bool


def read_squares(text: str, n: int | None = None, bare_totals: bool = False) -> Reading:
    """Every square in the text. `n` is the order expected, where one is."""
    reading, singles = Reading(), []
    for block, ended_by in _blocks(text):
        block = _untouched(block, reading)
        if n == 1 and len(block) == 2 and block[0].numbers == [0]:
            *index, value = block[1].numbers
            if index in ([], [0]):  # a table of one cell, with a header
                reading.boards.append(Found(1, (value,), block[1].line))
                continue
        singles += [(row.line, row.parsed) for row in block if len(row.numbers) == 1]
        start = 0
        while start < len(block):
            start += _take(block, start, n, reading, ended_by)
    reading.bare_numbers = any(not parsed.label for _, parsed in singles)
    if not reading.boards and (n == 1 or (n is None and len(singles) == 1)):
        usable = [single for single in singles if n == 1 or not single[1].label]
        reading.boards = [Found(1, (v,), line) for line, v in sole_cells(usable, bare_totals)]
    return reading


def _blocks(text: str) -> Iterator[tuple[list[Row], tuple[int, str] | None]]:
    """Runs of lines of numbers, each with the line of words that ends it."""
    block: list[Row] = []
    blank = False
    for number, line in logical_lines(text):
        for piece in split_rows(line):
            parsed = parse(piece)
            if parsed.damaged:
                raise Unreadable(
                    "this row holds something that is not a whole number", number, line
                )
            if parsed.numbers:
                block.append(Row(number, piece, parsed, list(parsed.numbers), blank))
                blank = False
            elif re.search(r"\w", piece.replace("_", "")):
                yield block, (number, line)
                block = []
            elif not piece.strip(' \t,;"') or not block:
                blank = True
    yield block, None


def _untouched(block: list[Row], reading: Reading) -> list[Row]:
    """Split fixed-width numbers that touch, as in " 94107120  1"."""
    start = 0
    while start < len(block):
        texts = [block[start].parsed.rest.rstrip()]
        length = len(block[min(start + 1, len(block) - 1)].text.rstrip())
        # The first line may follow a prompt, or have lost its indent in pasting.
        texts[0] = texts[0].strip().rjust(length)
        for row in block[start + 1 : start + length]:
            if len(row.text.rstrip()) != length:
                break
            texts.append(row.text.rstrip())
        for n in range(len(texts), 2, -1):
            rows, width = block[start : start + n], length // n
            if length % n or len(texts[0]) != length or all(len(r.numbers) >= n for r in rows):
                continue
            fields = [[t[i : i + width] for i in range(0, length, width)] for t in texts[:n]]
            if all(re.fullmatch(r" *(0|-?[1-9][0-9]{0,17})", f) for f in chain(*fields)):
                for row, cut in zip(rows, fields):
                    row.numbers = list(map(int, cut))
                reading.note(f"numbers {width} characters wide")
                start += n - 1
                break
        else:
            n = len(block[start].numbers)
            start += n - 1 if all(len(r.numbers) == n for r in block[start : start + n]) else 0
        start += 1
    return block


def _take(
    block: list[Row], start: int, n: int | None, reading: Reading, ended_by: tuple[int, str] | None
) -> int:
    """Read what begins at `start`. Returns the number of rows that it used."""
    first = block[start]
    width = len(first.numbers)
    if width == 1:
        return 1
    rows = block[start : start + width + 3]
    paragraph = 1  # rows up to the next blank line, which may be very many
    while paragraph < len(rows) and not rows[paragraph].after_blank:
        paragraph += 1

    def add(grid: Grid, *how: str) -> None:
        reading.boards.append(Found(len(grid), tuple(chain(*grid)), first.line))
        for phrase in how:
            reading.note(phrase)

    side = isqrt(width)
    flat = side * side == width and side > 2 and (n is None or n == side)
    for used, grid, how in _layouts([row.numbers for row in rows], paragraph, n):
        labelled = any(states_figures(row.parsed.label) for row in rows[1 : len(grid)])
        # Nine lines that each list the same nine values are nine squares.
        listing = flat and all(sorted(row) == sorted(set(grid[0])) for row in grid)
        # Across a blank line, the rest of the square must be all that follows.
        overruns = 1 < paragraph < used < len(rows) and not rows[used].after_blank
        if not (labelled or listing or (overruns and len(rows[used].numbers) == width)):
            add(grid, *how)
            return used
    if states_figures(first.parsed.label):
        return 1
    same = next((i for i, row in enumerate(rows) if len(row.numbers) != width), len(rows))
    if flat and (n == side or min(same, paragraph) == 1 or max(first.numbers) <= width):
        add([first.numbers[i : i + side] for i in range(0, width, side)], "one square to a line")
        return 1
    if same == 1 and _aside(first, rows[1:], reading):
        return 1
    raise _damage(rows, same, paragraph, ended_by)


def _layouts(rows: Grid, paragraph: int, n: int | None) -> Iterator[tuple[int, Grid, list[str]]]:
    """The ways in which the first rows make a square, as (rows used, square, how), best first."""
    width = len(rows[0])
    header = counts_up(rows[0]) and width > 2
    if header and len(rows) > 1 and len(rows[1]) == width + 1:
        body = rows[1 : width + 1]
        if _shaped(body, width, width + 1) and _labels([row[0] for row in body]):
            yield width + 1, [row[1:] for row in body], ["a header and an index skipped"]
    if header and paragraph == width + 1 and _shaped(rows[1:paragraph], width, width):
        yield width + 1, rows[1:paragraph], ["a header skipped"]
    short = rows[: width - 1]
    if width > 3 and _shaped(short, width - 1, width):
        body, below = [row[:-1] for row in short], rows[width - 1 : width]
        totals = [sum(column) for column in zip(*body)]
        totalled = bool(below) and below[0][: width - 1] == totals and len(below[0]) <= width
        alone = paragraph == width - 1 or not below or len(below[0]) != width
        if all(sum(row[:-1]) == row[-1] for row in short) and (alone or totalled):
            yield width if totalled else width - 1, body, ["totals skipped"]
        if _labels([row[0] for row in short]) and alone and n != width:
            yield width - 1, [row[1:] for row in short], ["an index skipped"]
    if _shaped(rows[:width], width, width):
        yield width, rows[:width], []


def _shaped(rows: Grid, height: int, width: int) -> bool:
    return len(rows) == height and all(len(row) == width for row in rows)


def _labels(column: list[int]) -> bool:
    return counts_up(column) or counts_up(column[::-1])


def _aside(row: Row, following: list[Row], reading: Reading) -> bool:
    """Whether a lone row is the totals of the last square, or the dimensions of the next."""
    if reading.boards and (last := reading.boards[-1]).cells:
        if row.numbers[: last.n] == [sum(last.cells[c :: last.n]) for c in range(last.n)]:
            reading.note("totals skipped")
            return len(row.numbers) <= last.n + 1
    if (
        row.parsed.label
        and len(row.numbers) == 2
        and not re.search(r"row|\d", row.parsed.label.lower())
    ):
        return True  # a title such as "Puzzle 3, 2026"
    return bool(following) and row.numbers == [len(following[0].numbers)] * 2


def _damage(
    rows: list[Row], same: int, paragraph: int, ended_by: tuple[int, str] | None
) -> Unreadable:
    first, width = rows[0], len(rows[0].numbers)
    if 1 < paragraph < same:
        same = paragraph
    if same < len(rows) and not (same > 1 and rows[same].after_blank and not rows[1].after_blank):
        widths = [len(row.numbers) for row in rows[:3]]
        odd, wanted = rows[same], width
        if same == 1 and widths[1:] == [widths[1]] * 2:
            odd, wanted = first, widths[1]
        problem = f"this row has {len(odd.numbers)} numbers where the others have {wanted}"
        return Unreadable(problem, odd.line, odd.text)
    if ended_by and same == len(rows) and ended_by[0] == rows[-1].line + 1:
        problem = f"row {same + 1} of the square that starts on line {first.line} was expected"
        return Unreadable(problem, *ended_by)
    problem = (
        f"{same} {'row' if same == 1 else 'rows'} of {width} numbers, from here, make no square"
    )
    return Unreadable(problem, first.line, first.text)
