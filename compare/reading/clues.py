"""The files of --given, --blocked, --regions, --nearest and --weights."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from ...models.magic.definition import MAGIC
from ...models.queens.notation import file_number, square
from ...models.terms import Square
from .boards import read_boards
from .drawn import EMPTY_MARKS, QUEEN_MARKS, split_cells
from .found import Unreadable
from .grids import BLANKS, GridRow, numbers_in, read_grid
from .lines import logical_lines, parse
from .queens_lines import Damage, chess_squares, fen


@dataclass(frozen=True)
class Entry:
    line: int | None
    place: Square  # (row, column) in a square, (file, rank) for queens
    value: int = 0


@dataclass(frozen=True)
class ClueFile:
    n: int | None  # where the file tells the size
    entries: list[Entry]
    zero_is_blank: bool = False


def magic_givens(text: str, n: int | None) -> ClueFile:
    rows = [(at, line, parse(line)) for at, line in logical_lines(text) if line.strip(" \t,;")]
    while rows and (not rows[0][2].numbers and re.search("[a-zA-Z]{2}", rows[0][1])):
        del rows[0]  # a title
    widths = [len(parsed.numbers) for _, _, parsed in rows]
    if widths[:1] == [2] and (
        widths[1:2] == [3] or (rows[0][2].numbers[1] == 0 and len(rows) == 1)
    ):
        if len(split_cells(rows[0][1].strip(" \t,;"))) == 2:
            return _completion(rows)
    grid = read_grid(text, n, blanks=True)
    entries = [
        Entry(row.line, (r, c), value)
        for r, (row, values) in enumerate(zip(grid, numbers_in(grid)))
        for c, value in enumerate(values)
        if value is not None
    ]
    return ClueFile(len(grid), entries, zero_is_blank=True)


def _completion(rows: list[tuple[int, str, Any]]) -> ClueFile:
    """CSPLib problem 19: "n k", then k lines of "row column value"."""
    (start, _, head), *clues = rows
    n, promised = head.numbers
    for at, line, parsed in clues:
        if len(parsed.numbers) != 3:
            raise Unreadable("expected a row, a column and a value", at, line)
    if len(clues) != promised:
        raise Unreadable(f"{promised} clues are announced, but {len(clues)} follow", start)
    triples = [(at, parsed.numbers) for at, _, parsed in clues]
    return ClueFile(
        n, [Entry(at, (row - 1, column - 1), value) for at, (row, column, value) in triples]
    )


def marked_squares(text: str, n: int | None, queens: bool) -> ClueFile:
    """Given queens or blocked squares: listed, in CSPLib's .param format, or marked in a grid."""
    if re.search(r"\bletting\s+\w+\s*(=|be\b)", text, re.IGNORECASE):
        return _param(text, "init" if queens else "blocks")
    lines = [(at, line) for at, line in logical_lines(text) if line.strip(" \t,;")]
    for at, line in lines:
        if isinstance(position := fen(line), Damage):
            raise Unreadable(position.problem, at, line)
        if position and queens:
            return ClueFile(position.n, [Entry(at, place) for place in position.squares])
    if entries := _listed(lines, n):
        return ClueFile(None, entries)
    if queens and len(lines) == 1:  # ranks, with a blank for each open file
        row = GridRow(lines[0][0], split_cells(lines[0][1]), lines[0][1])
        ranks = numbers_in([row])[0]
        if 0 in ranks:
            raise Unreadable("0 could be a blank or the first rank; use chess squares", row.line)
        return ClueFile(len(ranks), [Entry(row.line, (f, r - 1)) for f, r in enumerate(ranks) if r])
    return _marked_grid(read_grid(text, n, blanks=True, letters=True), queens)


def _listed(lines: list[tuple[int, str]], n: int | None) -> list[Entry]:
    entries, others = [], []
    has_long_files = (n or 0) > file_number("aaa")
    for at, line in lines:
        body = re.sub(r"(#|//).*", "", line)
        squares = chess_squares(body, n) or chess_squares(parse(body).rest, n)
        if squares and (has_long_files or not re.search(r"[a-zA-Z]{3}\d", body)):
            entries += [Entry(at, place) for place in squares]
        elif body.strip():
            others.append((at, body))
    # A title is words. Anything else might be a mistyped square, and must not be passed over.
    for at, body in others:
        has_squares = re.search(r"\b[a-zA-Z]\d+\b", body)
        if has_squares or (entries and not re.search(r"[^\W\d]{3}", body)):
            tokens = re.findall(r"[^\s,;]+", body)
            bad = next((token for token in tokens if not chess_squares(token, n)), body)
            raise Unreadable(f"{bad!r} is not a chess square", at, body)
    return entries


def _param(text: str, name: str) -> ClueFile:
    text = re.sub(r"\$.*", "", text)
    size = re.search(r"letting\s+n\s*(?:=|be)\s*(\d{1,9})\b", text, re.IGNORECASE)
    listed = re.search(rf"letting\s+{name}\s*(?:=|be)\s*\[((?:(?!letting).)*)\]", text, re.I | re.S)
    if not size or not listed:
        raise Unreadable(f'expected "letting n = ..." and "letting {name} = [[file, rank], ...]"')
    entries, line, position = [], text.count("\n", 0, listed.start(1)) + 1, 0
    for match in re.finditer(r"\[\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\]|[^\s,]+", listed[1]):
        line += listed[1].count("\n", position, match.start())
        position = match.start()
        if not match[1]:
            raise Unreadable(
                "expected a pair such as [1, 2] here, and ] after the last", line, match[0]
            )
        base = 0 if name == "init" else 1  # as CSPLib's problems 79 and 80 count
        entries.append(Entry(line, (int(match[1]) - base, int(match[2]) - base)))
    return ClueFile(int(size[1]), entries)


def _marked_grid(grid: list[GridRow], queens: bool) -> ClueFile:
    n, empty = len(grid), BLANKS | EMPTY_MARKS
    marked = [
        (row, f, r)
        for r, row in enumerate(reversed(grid))
        for f, cell in enumerate(row.cells)
        if cell not in empty
    ]
    marks = Counter(row.cells[file].lower() for row, file, _ in marked)
    if len(marks) > 1 or (not queens and set(marks) & QUEEN_MARKS):
        rarest = marks.most_common()[-1][0]
        row, file, rank = next(m for m in marked if m[0].cells[m[1]].lower() == rarest)
        what = "a given queen" if queens else "blocked"
        said = (
            f"is {square(file, rank)}, marked {row.cells[file]!r}, {what}? Use one mark, and dots"
        )
        raise Unreadable(said, row.line, row.text)
    return ClueFile(n, [Entry(row.line, (file, rank)) for row, file, rank in marked])


def region_labels(text: str, n: int | None) -> list[list[str]]:
    grid = read_grid(text, n, blanks=False, letters=True)
    for row in grid:
        if "" in row.cells:
            raise Unreadable("a square of this row has no region", row.line, row.text)
    labels = {cell for row in grid for cell in row.cells}
    fold = len(labels) > len(grid)  # a and A differ only if that gives one region for each queen
    regions = [[cell.upper() if fold else cell for cell in row.cells] for row in grid]
    if (count := len({cell for row in regions for cell in row})) != len(grid):
        raise Unreadable(f"{count} regions do not match a board of size {len(grid)}")
    return regions


def number_grid(text: str, n: int | None, blanks: bool = True) -> list[list[int | None]]:
    """A grid of whole numbers, perhaps with blanks."""
    try:
        boards = read_boards(MAGIC, text, n).boards
    except Unreadable:
        boards = []
    if len(boards) > 1:
        raise Unreadable(f"it holds {len(boards)} grids where one is expected", boards[1].line)
    if boards and boards[0].cells and not re.search(r"(?<!\S)[._?](?!\S)", text):
        cells, side = boards[0].cells, boards[0].n
        return [list(cells[start : start + side]) for start in range(0, side * side, side)]
    rows = read_grid(text, n, blanks=blanks)
    grid = numbers_in(rows)
    for row in (row for row, values in zip(rows, grid) if None in values and not blanks):
        raise Unreadable("a number is missing; write 0 if it is meant", row.line, row.text)
    return grid
