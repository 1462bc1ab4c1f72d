"""Decoders of boards with a line for each row: squares, drawings, and the grids of a user."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from math import gcd
from typing import Any

from ..text.cells import (
    EMPTY_MARKS,
    QUEEN_MARKS,
    counts_up,
    integer,
    is_file_header,
    is_index,
    tokens_of,
)
from ..text.labels import CACHED_LINES, labelled
from ..text.lines import BREAK
from .own_grids import OwnGrid, PuzzleAt, grid_of_size, grids_up_to_width
from .rows import KNOWN_MARKS, LineOfCells, RowReader, is_spacing, mark_row, number_row, rows_from
from .shapes import TELLING_ORDER, TELLING_SIZE, Notation, Shape, is_permutation

MOST_MARKS = 4  # in a drawing: a queen, two colours, and attacked squares
FEWEST_USES = 3  # of an unknown mark that is taken for a kind of empty square
WIDEST_NUMBER = 18  # characters, where numbers touch

_LONE_QUEEN = re.compile(r"[\W_]*?([Q♛♕])[\W_]*+|[\s|]*+([*X#O@])[\s|]*+")
_FIELD = re.compile(r" *+(0|-?[1-9][0-9]*+)")

Table = tuple[list[tuple[int, LineOfCells]], list[tuple[Any, ...]]]  # its lines, and its bare cells


def _tables(texts: list[str], at: int, read: RowReader) -> Iterator[Table]:
    """Each way to see a square here, with or without a header, an index and totals."""
    first = read(texts[at])
    if not first or len(first.cells) - 2 > len(texts) - at:
        return
    starts = [at]
    if _is_header(first.cells) or len(set(first.cells)) == 1:  # a rule is a row of one mark
        below = range(at + 1, len(texts))
        start = next((i for i in below if read(texts[i]) or not is_spacing(texts[i])), at)
        starts.insert(0 if _is_header(first.cells) else 1, start)
    for start in starts:
        width = len(top.cells) if (top := read(texts[start])) else 0
        for left, right in ((0, 0), (1, 0), (0, 1), (1, 1)):
            side = width - left - right
            if side < 2 or (start != at and len(first.cells) not in (side, width)):
                continue
            rows = rows_from(texts, start, side, read)
            cells = [row.cells[left : width - right] for _, row in rows]
            if len(rows) < side or (left and not is_index(_column(rows, 0))):
                continue
            if not right or is_index(_column(rows, -1)) or _column(rows, -1) == _sums(cells):
                yield rows, cells


def _as_numbers(cells: Sequence[Any]) -> list[int | None]:
    return [integer(str(cell)) for cell in cells]


def _column(rows: list[tuple[int, LineOfCells]], at: int) -> list[int | None]:
    return _as_numbers([row.cells[at] for _, row in rows])


def _sums(rows: list[tuple[Any, ...]]) -> list[int]:
    """Of those that are numbers, and not marks."""
    return [sum(row) for row in rows if all(isinstance(cell, int) for cell in row)]


@lru_cache(maxsize=CACHED_LINES)
def _is_header(cells: tuple[Any, ...]) -> bool:
    names = [str(cell) for cell in cells if cell != ""]
    return len(names) > 1 and (is_file_header(names) or counts_up(_as_numbers(names)))


def square_of(cells: Sequence[int | None], side: int, at: int, end: int, label: str) -> Shape:
    shape = Shape(Notation.ROWS, at, end, label, side, cells, is_sure=side >= TELLING_ORDER)
    shape.is_well_formed = len(set(cells)) == len(cells) and None not in cells
    return shape


def squares(texts: list[str], at: int, n: int | None) -> Iterator[Shape]:
    for rows, cells in _tables(texts, at, number_row):
        if len(rows) >= TELLING_ORDER or len(rows) == (n or len(rows[0][1].cells)):
            label = labelled(texts[at]).label
            shape = square_of(tuple(chain(*cells)), len(rows), at, rows[-1][0] + 1, label)
            shape.rows, shape.is_sure = [i for i, _ in rows], shape.is_sure or shape.n == n
            yield shape


def touching(texts: list[str], at: int, n: int | None) -> Iterator[Shape]:
    """Numbers of a fixed width with no space between some of them, as in " 94107120  1"."""
    label, data, numbers = labelled(texts[at])
    length = len(texts[at + 1].rstrip()) if numbers and at + 1 < len(texts) else 0
    for width in (width for width in range(1, WIDEST_NUMBER + 1) if length % width == 0):
        side = length // width
        if side < TELLING_ORDER or (width == 1 and side > TELLING_ORDER):
            continue
        # The first line may follow a prompt, or have lost its indent in pasting.
        rows = [data.strip().rjust(length), *map(str.rstrip, texts[at + 1 : at + side])]
        if all(len(row) == length for row in rows) and any(len(r.split()) < side for r in rows):
            fields = [row[i : i + width] for row in rows for i in range(0, length, width)]
            if len(rows) == side and all(map(_FIELD.fullmatch, fields)):
                shape = square_of(tuple(map(int, fields)), side, at, at + side, label)
                shape.is_sure = width > 1 and side == n
                yield shape


def drawing_of(squares: Sequence[tuple[int, int]], side: int, at: int, end: int) -> Shape:
    files, ranks = [file for file, _ in squares], [rank for _, rank in squares]
    shape = Shape(Notation.DRAWN, at, end, "", side, ranks, files)
    shape.is_well_formed = is_permutation(files, side) and is_permutation(ranks, side)
    return shape


def drawings(texts: list[str], at: int, n: int | None) -> Iterator[Shape]:
    for rows, cells in _tables(texts, at, mark_row):
        side, tally, end = len(rows), Counter(chain(*cells)), rows[-1][0] + 1
        queens = _queen_marks(tally, side)
        if queens is None or (side < TELLING_SIZE and side != n and not queens & QUEEN_MARKS):
            continue
        is_top_down = len(rows[0][1].cells) > side and _column(rows, 0) == [*range(1, side + 1)]
        ranks = range(side) if is_top_down else reversed(range(side))
        found = [(f, r) for r, row in zip(ranks, cells) for f in range(side) if row[f] in queens]
        if rows[0][0] == at and len(rows[0][1].cells) > side:  # its files may be named below it
            below = (i for i in range(end, len(texts))[:2] if texts[end].strip())
            footers = (i for i in below if (row := mark_row(texts[i])) and _is_header(row.cells))
            end = next(footers, end - 1) + 1
        shape = drawing_of(found, side, at, end)
        shape.label, shape.mark = rows[0][1].label, min(queens, default="")
        for mark in tally.keys() - KNOWN_MARKS - queens - {"x", "X"}:
            if tally[mark] < min(FEWEST_USES, side - 1):
                line = next(index for index, row in rows if mark in row.cells)
                shape.damage = line, f"{mark!r} is neither a queen nor an empty square"
        yield shape


def _queen_marks(tally: Counter[str], side: int) -> set[str] | None:
    """A known queen, or the queens' own numbers, or else the mark that comes about once a row."""
    if known := QUEEN_MARKS & tally.keys():
        return set(known)
    commonest, *others = (mark for mark, _ in tally.most_common())
    marks = [mark for mark in tally if mark not in EMPTY_MARKS]
    if len(tally) == 2 and tally[others[0]] == side >= TELLING_SIZE:
        return set(others) - EMPTY_MARKS or None
    if all(map(str.isdecimal, marks)) and marks != [commonest]:
        is_sparse = marks == ["1"] or sum(map(tally.__getitem__, marks)) <= side
        return set(marks) if is_sparse and tally.keys() != set(marks) else None
    if len(tally) > MOST_MARKS or (commonest.isdecimal() and not others):
        return None
    candidates = [mark for mark in marks if mark != commonest or side == 2] or others
    return set(sorted(candidates, key=lambda mark: abs(tally[mark] - side))[:1])


def aligned(texts: list[str], at: int, n: int | None) -> Iterator[Shape]:
    """Queens in any picture, such as one with spaces for squares. Their columns give the files."""
    columns, end, mark = list[int](), at, ""
    for index in range(at, len(texts)):
        if queen := _LONE_QUEEN.fullmatch(text := texts[index]):
            mark, end = queen[1] or queen[2], index + 1
            columns.append(len(text[: text.index(mark)].expandtabs()))
        elif not columns or not is_spacing(text) or not (n or text.strip()):
            break
        if len(columns) == n:
            break
    side, left = len(columns), min(columns, default=0)
    step = gcd(*(column - left for column in columns))
    has_spaces = any(" " in text for text in texts[at:end]) and "?" not in "".join(texts[at:end])
    if has_spaces and step and side == (n or side) and max(columns) - left == step * (side - 1):
        squares = [((column - left) // step, side - 1 - row) for row, column in enumerate(columns)]
        shape = drawing_of(squares, side, at, end)
        shape.mark, shape.is_sure = mark, False
        yield shape


def own_boards(puzzle_at: PuzzleAt, texts: list[str], at: int, n: int | None) -> Iterator[Shape]:
    """Rows of numbers or of a user's marks, in just the shape that the puzzle has at some size."""
    parts = texts[at].split()
    width = max([len(tokens_of(texts[at])), len(parts), *map(len, parts)])
    grids = [grid_of_size(puzzle_at, n)] if n else grids_up_to_width(puzzle_at, width)
    found = [(g, s) for g in grids if g and not g.is_a_lone_cell and (s := _own(g, texts, at))]
    # Of sizes that are equally wide, it is the shortest after whose board the rows stop.
    whole = [s for g, s in found if s.end == len(texts) or not g.row(texts[s.end])]
    shapes = sorted(whole or [shape for _, shape in found], key=lambda shape: shape.end)
    if len(shapes) > 1 and shapes[0].end == shapes[1].end:
        sizes = f"{shapes[0].n} as well as {shapes[1].n}"
        shapes[0].damage = at, f"this board may be of size {sizes}; fix that with --set"
    yield from shapes[:1]


def _own(grid: OwnGrid, texts: list[str], at: int) -> Shape | None:
    layout, rows, start = grid.layout, list[tuple[int, LineOfCells]](), at
    while grid.row(texts[at]) and len(rows) < layout.rows:
        layer = rows_from(texts, start, layout.layer_rows, grid.row)
        if len(layer) < layout.layer_rows:
            return None
        rows += layer
        start = layer[-1][0] + 1
        while start < len(texts) and _is_between_layers(texts[start]):
            start += 1
    if not rows:
        return None
    cells = tuple(chain(*(row.cells for _, row in rows)))
    shape = Shape(Notation.GRID, at, rows[-1][0] + 1, rows[0][1].label, grid.n, cells)
    shape.is_well_formed = all(value in grid.domain for value in cells)
    shape.rows = [index for index, _ in rows]
    return shape


def _is_between_layers(text: str) -> bool:
    said = text.strip(f" \t,;#=*-{BREAK}").lower()
    return not said or said.startswith(("layer", "plane", "level", "slice"))
