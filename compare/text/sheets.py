"""A workbook as text: its visible sheets, with a line for each row and tabs between the cells."""

import io
import re
import warnings
from typing import Any

from .errors import Unreadable
from .titles import may_be_a_clue

CELL_LIMIT = 5_000_000
FROM_A_SHEET = "\x01"  # starts the text of a spreadsheet, whose empty edges are not stored
TEXT_RESULT = "str"  # the type of a cell whose formula was calculated and gave text

Sheet = list[list[str]]


def workbook_text(data: bytes, every_sheet: bool) -> str:
    """In the first sheet that is read, line numbers are row numbers."""
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = _visible_sheets(data)
    except Unreadable:
        raise
    except Exception as error:
        raise Unreadable(f"this is not a readable .xlsx workbook ({error})") from None
    if not every_sheet:
        sheets = {name: rows for name, rows in sheets.items() if not _is_notes(rows)} or sheets
        if len(sheets) > 1:
            raise Unreadable(f"the sheets {' and '.join(map(repr, sheets))} hold data; keep one")
    texts = ["\n".join(map("\t".join, rows)) + "\n" for rows in sheets.values()]
    return FROM_A_SHEET + "next sheet\n".join(texts)


def _visible_sheets(data: bytes) -> dict[str, Sheet]:
    from openpyxl import load_workbook

    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True)
    sheets, room = {}, CELL_LIMIT
    for calculated, written in zip(values.worksheets, formulas.worksheets):
        if calculated.sheet_state != "visible":
            continue
        rows = _rows(calculated, written, room)
        _spread_merged_cells(calculated, rows, room)
        room -= sum(len(row) + 1 for row in rows)
        if any(map(any, rows)):
            sheets[calculated.title] = rows
    return sheets


def _rows(calculated: Any, written: Any, room: int) -> Sheet:
    calculated.reset_dimensions()  # some programs store wrong ones
    written.reset_dimensions()
    rows = []
    for cells, formulas in zip(calculated.iter_rows(), written.iter_rows(values_only=True)):
        room -= len(cells) + 1
        _check_room(room)
        rows.append(list(map(_text, cells, formulas)))
    return rows


def _text(cell: Any, formula: object) -> str:
    """A formula that was never calculated must not pass for an empty cell."""
    value = cell.value
    if value is None and cell.data_type != TEXT_RESULT:
        value = formula
    return "" if value is None else " ".join(str(value).split())


def _spread_merged_cells(sheet: Any, rows: Sheet, room: int) -> None:
    """The file holds a merged range's value in its first cell only. A title stays there."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as source:  # a sheet that is opened read-only lists no merged ranges
        ranges = re.findall(rb"mergeCell\s+ref=[\"']([A-Z]+\d+:[A-Z]+\d+)", source.read())
    for name in ranges:
        left, top, right, bottom = (side or 1 for side in range_boundaries(name.decode()))
        stored = top <= len(rows) and left <= len(rows[top - 1])
        value = rows[top - 1][left - 1] if stored else ""
        if not value or " " in value:
            continue
        room -= right * (bottom - top + 1)
        _check_room(room)
        rows += [[] for _ in range(bottom - len(rows))]
        for row in rows[top - 1 : bottom]:
            row += [""] * (right - len(row))
            row[left - 1 : right] = [value] * (right - left + 1)


def _check_room(room: int) -> None:
    if room < 0:
        raise Unreadable(f"the workbook is past the limit of {CELL_LIMIT:,} cells")


def _is_notes(rows: Sheet) -> bool:
    """Whether no row holds more than one cell, and that one words that are no clue."""
    filled = [set(filter(None, row)) for row in rows if any(row)]
    return all(len(cells) == 1 and _is_a_note(min(cells)) for cells in filled)


def _is_a_note(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]{4}", cell)) and not may_be_a_clue(cell)
