"""The file of --given for a user's puzzle: a board in which some cells are left open."""

import re

from ..answers.own_grids import Grid, Grids, rows_of_cells, shape_in_words
from ..text.cells import is_border, split_cells
from ..text.errors import Unreadable
from ..text.lines import logical_lines, split_rows
from ..text.tables import FROM_A_SHEET
from .clues import ClueFile, Entry
from .grids import BLANKS, GridRow, pass_over_others


def own_givens(grids: Grids, text: str, n: int | None) -> ClueFile:
    """It tells the size if it has the shape of just one."""
    if n is not None:
        return ClueFile(None, [], text=text)
    widest = max((len(_cells(piece)) for _, piece in _pieces(text)), default=0)
    candidates = grids.up_to_width(widest)
    fitting = [grid for grid in candidates if _has_its_shape(grid, _rows(grid, text))]
    if candidates and not fitting and not text.startswith(FROM_A_SHEET):
        nearest = min(candidates, key=lambda grid: abs(len(_rows(grid, text)) - grid.layout.rows))
        entries_of(nearest, text)  # which says what is wrong
    if len(fitting) > 1:  # the smaller ones fit only once empty rows and columns are dropped
        as_written = (len(_pieces(text)), widest)
        fitting = [
            grid for grid in fitting if (grid.layout.rows, grid.layout.columns) == as_written
        ]
    return ClueFile(fitting[0].n if len(fitting) == 1 else None, [], text=text)


def entries_of(grid: Grid, text: str) -> list[Entry]:
    rows = _rows(grid, text)
    if text.startswith(FROM_A_SHEET):  # it stores no empty cells after the last that is filled
        rows += [GridRow(0, [], "") for _ in range(grid.layout.rows - len(rows))]
        for row in rows:
            row.cells += [""] * (grid.layout.columns - len(row.cells))
    _check_shape(grid, rows)
    pass_over_others(text, rows)
    entries, has_a_blank = [], False
    for r, row in enumerate(rows):
        if "-" in row.cells and min(grid.domain) < 0 and re.search(r"-\d", row.text):
            said = "a - could be a sign or an open cell; put spaces between the cells"
            raise Unreadable(said, row.line, row.text)
        for c, cell in enumerate(row.cells):
            value = grid.value(cell)
            if _is_blank(grid, cell):
                has_a_blank = True
            elif value is None or value not in grid.domain:
                raise Unreadable(f"{cell!r} is no value, mark or blank", row.line, row.text)
            else:
                entries.append(Entry(row.line, (r, c), value))
    doubtful = [
        (row, cell) for row in rows for cell in row.cells if cell in BLANKS & set(grid.marked)
    ]
    if doubtful and not has_a_blank:
        row, cell = doubtful[0]
        said = f"{cell!r} could be the value {grid.marked[cell]} or an open cell"
        raise Unreadable(f"{said}; write {_spare_blank(grid)} in the open cells", row.line)
    return entries


def _is_blank(grid: Grid, cell: str) -> bool:
    is_a_spare_zero = grid.value(cell) == 0 and 0 not in grid.domain
    return is_a_spare_zero or (cell.lower() in BLANKS and cell not in grid.marked)


def _spare_blank(grid: Grid) -> str:
    return next(blank for blank in ("?", "_", "-", "null") if blank not in grid.marked)


def _pieces(text: str) -> list[tuple[int, str]]:
    lines = ((at, line) for at, line in logical_lines(text) if line.strip(" "))
    lines = ((at, line) for at, line in lines if not is_border(line))
    return [(number, piece) for number, line in lines for piece in split_rows(line)]


def _cells(piece: str) -> list[str]:
    cells = split_cells(piece)
    return list(cells[0]) if len(cells) == 1 else cells


def _rows(grid: Grid, text: str) -> list[GridRow]:
    """Without lines of words, and without empty rows and columns that are to spare."""
    layout = grid.layout
    split = split_cells if layout.columns == 1 else _cells
    every = [GridRow(number, split(piece), piece) for number, piece in _pieces(text)]
    rows = every if _has_its_shape(grid, every) else [r for r in every if not _is_words(grid, r)]
    if len(rows) == 1 < layout.rows and len(rows[0].cells) == layout.rows * layout.columns:
        (line,), starts = rows, range(0, len(rows[0].cells), layout.columns)
        return [
            GridRow(line.line, line.cells[at : at + layout.columns], line.text) for at in starts
        ]
    written = [row for row in rows if not row.empty]
    if len(written) == layout.rows:
        rows = written
    while len(rows) > layout.rows and rows[-1].empty and not rows[0].empty:
        rows.pop()
    if not any(any(row.cells[layout.columns :]) for row in rows):
        for row in rows:
            del row.cells[layout.columns :]
    return rows


def _is_words(grid: Grid, row: GridRow) -> bool:
    filled = [cell for cell in row.cells if cell]
    strange = [cell for cell in filled if grid.value(cell) is None and not _is_blank(grid, cell)]
    return bool(re.search(r"[^\W\d]{3}", row.text) and strange) and 2 * len(strange) >= len(filled)


def _has_its_shape(grid: Grid, rows: list[GridRow]) -> bool:
    return [len(row.cells) for row in rows] == [grid.layout.columns] * grid.layout.rows


def _check_shape(grid: Grid, rows: list[GridRow]) -> None:
    if not rows:
        raise Unreadable("there is no grid in it")
    if _has_its_shape(grid, rows):
        return
    wanted = f"a board of size {grid.n} has {shape_in_words(grid.layout)}"
    if len({len(row.cells) for row in rows}) == 1:
        found = rows_of_cells(len(rows), len(rows[0].cells))
        raise Unreadable(f"here are {found}, but {wanted}", rows[0].line)
    odd = next(row for row in rows if len(row.cells) != grid.layout.columns)
    raise Unreadable(f"this row has {len(odd.cells)} cells, but {wanted}", odd.line, odd.text)
