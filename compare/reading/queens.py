"""Queens boards put together from the lines of a text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ...models.queens.definition import ChessboardSymmetry
from .drawn import (
    EMPTY_MARKS,
    Marks,
    Paragraph,
    drawings,
    rows_are_numbered,
    split_cells,
)
from .found import Reading, Unreadable
from .lines import Parsed, counts_up, logical_lines, parse, sole_cells, states_figures
from .placements import Placement, placed, settle
from .queens_lines import BLANK, BORDER, Damage, Queens, items_of


@dataclass
class _Gathered:
    placements: list[Placement] = field(default_factory=list)
    paragraphs: list[Paragraph] = field(default_factory=list)
    singles: list[tuple[int, Parsed]] = field(default_factory=list)
    doubtful: dict[str, list[Placement]] = field(default_factory=dict)  # by label, such as "rows"


def read_queens(text: str, n: int | None = None, bare_totals: bool = False) -> Reading:
    """Every board in the text. `n` is the size expected, where one is."""
    got = _gather(text, n)
    reading = Reading(bare_numbers=any(not parsed.label for _, parsed in got.singles))
    if n == 1:  # a row or two of marks can only be the labels round the one square
        got.paragraphs = [paragraph for paragraph in got.paragraphs if len(paragraph.rows) > 2]
    _reclaim_ranks(got)
    ranks = [p for p in got.placements if p.style == "ranks"]
    drawn = [placed("drawn", line, queens, size) for line, size, queens in drawings(got.paragraphs)]
    if drawn:  # 1 2 3 4 above or below a drawing names its files
        headers = {id(p) for p in ranks if counts_up(list(p.ranks)) and len(p.ranks) == drawn[0].n}
        got.placements = [p for p in got.placements if id(p) not in headers]
    _drop_counters([p for p in got.placements if p.style == "ranks"], n, reading)
    found = got.placements + drawn + _from_singles(got.singles, n)
    for alike in got.doubtful.values():  # if one list under a label is a board, all of them are
        if any(len(p.ranks) == n or _permutation(p.ranks) for p in alike):
            found += alike
    if not found and n == 1:
        found = [placed("drawn", line, [(0, 0)], 1) for line in _lone_marks(text)]
    if not found and n in (1, None):
        usable = [s for s in got.singles if n or (len(got.singles) == 1 and not s[1].label)]
        found = [Placement("ranks", line, [rank]) for line, rank in sole_cells(usable, bare_totals)]
    found.sort(key=lambda placement: placement.line or 0)
    settle(found, n, reading)
    _drop_second_notation(found, reading)
    return reading


def _gather(text: str, n: int | None) -> _Gathered:
    got = _Gathered()
    numbered = rows_are_numbered([line for _, line in logical_lines(text[:20_000])][:200])
    items = lru_cache(maxsize=20_000)(lambda line: items_of(line, n, numbered))
    paragraph: Paragraph | None = None
    partial: list[tuple[int, Queens]] = []
    files: set[int] = set()

    def finish() -> None:
        # A lone pair or square is part of a title, unless it lies right below a board.
        lone = len(partial) == 1 and partial[0][1].bare and n != 1
        below = lone and got.placements and got.placements[-1].line == partial[0][0] - 1
        if partial and (below or not lone):
            (line, first), squares = partial[0], [s for _, part in partial for s in part.squares]
            got.placements.append(placed(first.style, line, squares, first.n))
        partial.clear()
        files.clear()

    for number, line in logical_lines(text):
        for item in items(line):
            if isinstance(item, Marks):
                if paragraph is None:
                    got.paragraphs.append(paragraph := Paragraph())
                paragraph.lines.append(number)
                paragraph.rows.append(item)
                continue
            if item == BORDER:
                continue
            paragraph = None
            if isinstance(item, Queens):  # lines with other files continue the board
                new = {file for file, _ in item.squares}
                if partial and (files & new or item.style != partial[0][1].style or item.n):
                    finish()
                partial.append((number, item))
                files |= new
                continue
            if item != BLANK:
                finish()
            if isinstance(item, Damage):
                raise Unreadable(item.problem, number, line)
            if isinstance(item, Parsed) and len(item.numbers) == 1:
                got.singles.append((number, item))
            elif isinstance(item, Parsed):
                ranks = Placement("ranks", number, item.numbers)
                if item.label and states_figures(item.label):
                    got.doubtful.setdefault(re.sub(r"\d", "", item.label), []).append(ranks)
                else:
                    got.placements.append(ranks)
    finish()
    return got


def _reclaim_ranks(got: _Gathered) -> None:
    """0 0 0 0 looks like a row of a drawing, but among lists of ranks it is a wrong board."""
    listed = any(p.style == "ranks" and not counts_up(p.ranks) for p in got.placements)
    drawn = any(not row.uniform for paragraph in got.paragraphs for row in paragraph.rows)
    if drawn and not listed:
        return
    for paragraph in got.paragraphs:
        width = len(paragraph.rows[0].cells)
        whole = (len(paragraph.rows) % width == 0 and drawn) or len(paragraph.rows) == width
        if whole and not (listed and all(row.uniform for row in paragraph.rows)):
            continue
        numbers = {row: parse(row.text).numbers for row in set(paragraph.rows)}
        if all(len(ranks) == width for ranks in numbers.values()):
            rows = zip(paragraph.lines, paragraph.rows)
            got.placements += [Placement("ranks", line, numbers[row]) for line, row in rows]
            paragraph.rows = []


def _lone_marks(text: str) -> list[int]:
    """The lines that hold one mark, such as X or *: at n = 1, that is a whole drawing."""
    lines = []
    for number, line in logical_lines(text):
        cells = [cell for cell in split_cells(parse(line).rest) if not cell.isdecimal()]
        if len(cells) == 1 == len(cells[0]) and cells[0] not in EMPTY_MARKS | {"a", "A", "="}:
            lines.append(number)
    return lines


def _permutation(numbers: Sequence[int]) -> bool:
    return len(numbers) > 3 and counts_up(sorted(numbers))


def _drop_counters(rows: list[Placement], n: int | None, reading: Reading) -> None:
    """A first column that counts the boards is no rank."""
    if not rows or not counts_up([row.ranks[0] for row in rows]):
        return
    if all(_permutation(row.ranks) for row in rows) and (
        len(rows) == 1 or n != len(rows[0].ranks) - 1
    ):
        return
    if all(len(row.ranks) - 1 == n if n else _permutation(row.ranks[1:]) for row in rows):
        if n or len(rows) > 1:
            reading.note("a counter skipped")
            for row in rows:
                row.ranks = row.ranks[1:]


def _from_singles(singles: list[tuple[int, Parsed]], n: int | None) -> list[Placement]:
    """Boards among the lone numbers: 15863724, or one rank to a line."""
    runs = [(line, p.rest.strip()) for line, p in singles if not states_figures(p.label)]
    digits = [(line, list(map(int, run))) for line, run in runs if run.isdigit() and len(run) > 3]
    sizes = {
        len(ranks) for _, ranks in digits if len(ranks) == n or (not n and _permutation(ranks))
    }
    if sizes:
        return [Placement("ranks", line, ranks) for line, ranks in digits if len(ranks) in sizes]
    column = [p.numbers[0] for _, p in singles if not states_figures(p.label)]
    together = len(column) > 3 and runs[-1][0] - runs[0][0] == len(column) - 1
    if together and len(column) == (n or len(column)) and not counts_up(column):
        return [Placement("ranks", runs[0][0], column)]
    return []


def _drop_second_notation(placements: list[Placement], reading: Reading) -> None:
    """A program may show each board twice, say as ranks and then drawn. That is one board."""
    styles, boards = [p.style for p in placements], reading.boards
    if len(styles) % 2 or not styles or styles != styles[:2] * (len(styles) // 2):
        return
    if styles[0] == styles[1]:
        return
    for one, other in zip(boards[::2], boards[1::2]):
        if not (one.cells and other.cells and one.n == other.n):
            return
        if not all(0 <= rank < one.n for rank in one.cells):
            return
        if other.cells not in ChessboardSymmetry((one.n,)).orbit(one.cells):
            return
    reading.boards = boards[1::2] if styles[0] == "drawn" else boards[::2]
    reading.note("each board is shown twice and counts once")
