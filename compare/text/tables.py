"""Workbooks and HTML tables as text, with a line for each row and tabs between the cells."""

import io
import re
import warnings
from html import unescape
from typing import Any

from .errors import Unreadable
from .titles import may_be_a_clue

CELL_LIMIT = 5_000_000
FROM_A_SHEET = "\x01"  # starts the text of a spreadsheet, whose empty edges are not stored
TEXT_RESULT = "str"  # the type of a cell whose formula was calculated and gave text

# Python's own parser takes quadratic time on some unclosed tags, and does not end a cell at the
# next <td>. pandas drops the text round a table.
_TAG = re.compile(r"<(/?\w++|[!?])[^<>]*+>")

Sheet = list[list[str]]


def workbook_text(data: bytes, every_sheet: bool) -> str:
    """Of its visible sheets. In the first that is read, line numbers are row numbers."""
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
    """openpyxl lists merged ranges only by making an object of each of their cells, which takes
    minutes for whole columns. Calamine lists them at once, but cannot show a formula."""
    from openpyxl import load_workbook
    from python_calamine import CalamineWorkbook

    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True)
    merges = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets, room = {}, CELL_LIMIT
    for calculated, written in zip(values.worksheets, formulas.worksheets):
        if calculated.sheet_state != "visible":
            continue
        rows = _rows(calculated, written, room)
        for first, last in merges.get_sheet_by_name(calculated.title).merged_cell_ranges or []:
            _spread(rows, first, last, room)
        room -= sum(len(row) + 1 for row in rows)
        if any(map(any, rows)):
            sheets[calculated.title] = rows
    return sheets


def _rows(calculated: Any, written: Any, room: int) -> Sheet:
    calculated.reset_dimensions()  # some programs store wrong ones
    written.reset_dimensions()
    rows, width = [], 1
    for cells, formulas in zip(calculated.iter_rows(), written.iter_rows(values_only=True)):
        rows.append(list(map(_text, cells, formulas)))
        width = max(width, len(cells))
        _check_room(len(rows) * width, room)  # Calamine will hold the whole rectangle
    return rows


def _text(cell: Any, formula: object) -> str:
    """A formula that was never calculated must not pass for an empty cell."""
    value = cell.value
    if value is None and cell.data_type != TEXT_RESULT:
        value = formula
    return "" if value is None else " ".join(str(value).split())


def _spread(rows: Sheet, first: tuple[int, int], last: tuple[int, int], room: int) -> None:
    """The file holds a merged range's value in its first cell only. A title stays there."""
    (top, left), bottom, right = first, last[0] + 1, last[1] + 1
    value = rows[top][left] if top < len(rows) and left < len(rows[top]) else ""
    if not value or " " in value:
        return
    _check_room(bottom * right, room)
    rows += [[] for _ in range(bottom - len(rows))]
    for row in rows[top:bottom]:
        row += [""] * (right - len(row))
        row[left:right] = [value] * (right - left)


def _check_room(cells: int, room: int) -> None:
    if cells > room:
        raise Unreadable(f"the workbook is past the limit of {CELL_LIMIT:,} cells")


def _is_notes(rows: Sheet) -> bool:
    """Whether no row holds more than one cell, and that one words that are no clue."""
    filled = [set(filter(None, row)) for row in rows if any(row)]
    return all(len(cells) == 1 and _is_a_note(min(cells)) for cells in filled)


def _is_a_note(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]{4}", cell)) and not may_be_a_clue(cell)


def html_text(html: str) -> str:
    """Line numbers are kept, as long as no two rows of a table share a line."""
    first, *rest = _TAG.split(html)
    parts = [first]
    row: list[list[str]] | None = None  # the pieces of text in each cell of the open row
    newlines = 0
    for tag, text in zip(map(str.lower, rest[::2]), rest[1::2]):
        if row is not None and tag in ("tr", "/tr", "/table"):
            parts.append(_line(row, newlines))
            row, text = None, text.removeprefix("\n")
        if tag == "tr":
            row, newlines = [], 0
        if row is None:
            parts.append(text)
            continue
        newlines += text.count("\n")
        if tag in ("td", "th"):
            row.append([])
        if row:
            row[-1].append(text)
    if row:
        parts.append(_line(row, newlines))
    return unescape("".join(parts)).replace("\xa0", " ")


def _line(row: list[list[str]], newlines: int) -> str:
    return "\t".join(" ".join("".join(cell).split()) for cell in row) + "\n" * (newlines + 1)
