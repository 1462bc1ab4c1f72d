"""The file of --given for a user's puzzle: a board in which some cells are left open."""

import re

from ..answers.own_grids import OwnGrid, PuzzleAt, grids_up_to_width, rows_of_cells, shape_in_words
from ..text.cells import split_cells
from ..text.errors import Unreadable
from ..text.tables import FROM_A_SHEET
from .clue_file import Clue, ClueFile
from .grids import BLANKS, GridRow, padded, pass_over_others, written_rows


def own_givens(at: PuzzleAt, text: str, n: int | None) -> ClueFile:
    """Its clues are read once the size is known, which it tells if it has the shape of just one."""
    return ClueFile(None if n else _size_told(at, text), [], text=text)


def _size_told(at: PuzzleAt, text: str) -> int | None:
    written = [row for row in written_rows(text, _cells) if row.text.strip(" ")]
    widest = max((len(row.cells) for row in written), default=0)
    candidates = grids_up_to_width(at, widest)
    fitting = [grid for grid in candidates if _has_its_shape(grid, _rows(grid, text))]
    if candidates and not fitting and not text.startswith(FROM_A_SHEET):
        nearest = min(candidates, key=lambda grid: abs(len(_rows(grid, text)) - grid.layout.rows))
        clues_on(nearest, text)  # which says what is wrong
    if len(fitting) > 1:  # the smaller ones fit only once empty rows and columns are dropped
        shape = len(written), widest
        fitting = [grid for grid in fitting if (grid.layout.rows, grid.layout.columns) == shape]
    return fitting[0].n if len(fitting) == 1 else None


def clues_on(grid: OwnGrid, text: str) -> list[Clue]:
    rows = _rows(grid, text)
    if text.startswith(FROM_A_SHEET):
        rows = padded(rows, grid.layout.rows, grid.layout.columns)
    _check_shape(grid, rows)
    pass_over_others(text, rows)
    clues = []
    for r, row in enumerate(rows):
        if "-" in row.cells and min(grid.domain) < 0 and re.search(r"-\d", row.text):
            raise row.refusal("a - could be a sign or an open cell; put spaces between the cells")
        for c, cell in enumerate(row.cells):
            if _is_blank(grid, cell):
                continue
            if (value := grid.value(cell)) is None or value not in grid.domain:
                raise row.refusal(f"{cell!r} is no value, mark or blank")
            clues.append(Clue(row.line, (r, c), value))
    if len(clues) == grid.layout.rows * grid.layout.columns:
        _refuse_marks_that_look_blank(grid, rows)
    return clues


def _refuse_marks_that_look_blank(grid: OwnGrid, rows: list[GridRow]) -> None:
    for row in rows:
        for cell in row.cells:
            if cell in BLANKS and cell in grid.marked:
                spare = next(mark for mark in ("?", "_", "-", "null") if mark not in grid.marked)
                said = f"{cell!r} could be the value {grid.marked[cell]} or an open cell"
                raise Unreadable(f"{said}; write {spare} in the open cells", row.line)


def _is_blank(grid: OwnGrid, cell: str) -> bool:
    is_a_spare_zero = grid.value(cell) == 0 and 0 not in grid.domain
    return is_a_spare_zero or (cell.lower() in BLANKS and cell not in grid.marked)


def _cells(piece: str) -> list[str]:
    cells = split_cells(piece)
    return list(cells[0]) if len(cells) == 1 else cells


def _rows(grid: OwnGrid, text: str) -> list[GridRow]:
    """Without lines of words, and without empty rows and columns that are to spare."""
    height, width = grid.layout.rows, grid.layout.columns
    every = written_rows(text, split_cells if width == 1 else _cells)
    rows = [row for row in every if row.text.strip(" ")]
    if not _has_its_shape(grid, rows):
        rows = [row for row in rows if not _is_words(grid, row)]
    if len(rows) == 1 < height and len(rows[0].cells) == height * width:
        (row,), starts = rows, range(0, height * width, width)
        return [GridRow(row.line, row.cells[at : at + width], row.text) for at in starts]
    if len(written := [row for row in rows if not row.empty]) == height:
        rows = written
    while len(rows) > height and rows[-1].empty and not rows[0].empty:
        rows.pop()
    if not any(any(row.cells[width:]) for row in rows):
        for row in rows:
            del row.cells[width:]
    return rows


def _is_words(grid: OwnGrid, row: GridRow) -> bool:
    filled = [cell for cell in row.cells if cell]
    strange = [cell for cell in filled if grid.value(cell) is None and not _is_blank(grid, cell)]
    has_a_word = re.search(r"[^\W\d]{3}", row.text)
    return bool(has_a_word and strange) and 2 * len(strange) >= len(filled)


def _has_its_shape(grid: OwnGrid, rows: list[GridRow]) -> bool:
    return [len(row.cells) for row in rows] == [grid.layout.columns] * grid.layout.rows


def _check_shape(grid: OwnGrid, rows: list[GridRow]) -> None:
    if not rows:
        raise Unreadable("there is no grid in it")
    if _has_its_shape(grid, rows):
        return
    wanted = f"a board of size {grid.n} has {shape_in_words(grid.layout)}"
    if len({len(row.cells) for row in rows}) == 1:
        found = rows_of_cells(len(rows), len(rows[0].cells))
        raise Unreadable(f"here are {found}, but {wanted}", rows[0].line)
    odd = next(row for row in rows if len(row.cells) != grid.layout.columns)
    raise odd.refusal(f"this row has {len(odd.cells)} cells, but {wanted}")
