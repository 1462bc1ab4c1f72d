"""Grids with blanks, as the option files hold them."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

from ...models.wording import plural
from ..text.cells import (
    counts_up,
    integer,
    integers,
    is_border,
    is_file_header,
    is_index,
    split_cells,
    tokens_of,
)
from ..text.errors import Unreadable
from ..text.lines import logical_lines, split_rows
from ..text.tables import FROM_A_SHEET
from ..text.titles import is_words, pass_over

BLANKS = {"", ".", "_", "?", "-", "·", "__", "..", "--", "none", "null", "nan"}


@dataclass
class GridRow:
    line: int
    cells: list[str]
    text: str

    @property
    def empty(self) -> bool:
        return not any(self.cells)


def read_grid(text: str, n: int | None, *, blanks: bool, letters: bool = False) -> list[GridRow]:
    """The one square grid in the text, top row first.

    With `blanks`, an empty row is a row. With `letters`, cells may be any marks, also run together.
    """
    rows = _grid(text, n, blanks, letters)
    pass_over_others(text, rows)
    return rows


def pass_over_others(text: str, rows: list[GridRow]) -> None:
    """Refuse a line that is none of these rows, if it may be a clue."""
    used = {row.line for row in rows}
    others = ((at, line) for at, line in logical_lines(text) if at not in used)
    pass_over(others, rows[0].line)


def _grid(text: str, n: int | None, blanks: bool, letters: bool) -> list[GridRow]:
    rows, titled = _rows(text, letters)
    if not any(not row.empty for row in rows) and not (blanks and any(row.cells for row in rows)):
        raise Unreadable("there is no grid in it")
    if text.startswith(FROM_A_SHEET):
        rows = _squared_off(rows, n if blanks else None)
    written = [row for row in rows if row.cells and (blanks or not row.empty)]
    _drop_trailing_separators(written, n)
    _drop_labels(written, numbers_only=blanks and not letters and n != len(written))
    width = Counter(len(row.cells) for row in written).most_common(1)[0][0]
    for row in written:
        if len(row.cells) != width and (not row.empty or (blanks and len(written) == width)):
            said = f"this row has {len(row.cells)} cells where the others have {width}"
            raise Unreadable(said, row.line, row.text)
    if not blanks:
        return _checked(_trimmed(written, len(written)))
    if len(written) < width and n != len(written) and not any(row.empty for row in written):
        # Blank lines are rows where they complete the square, and in one way only.
        inner = [row for row in rows if written[0].line <= row.line <= written[-1].line]
        written = next((some for some in (inner, rows if n else []) if len(some) == width), written)
        for row in written:
            row.cells = row.cells or [""] * width
    side = n if n and n <= min(width, len(written)) else width
    if titled and len(written) > side and written[0].empty and not written[-1].empty:
        written = written[1:]  # the gap under a title
    spare = len(written) - side
    if spare > 0 and all(row.empty for row in written[-spare:]) and not written[0].empty:
        written = written[:side]
    elif spare > 0 and n and all(row.empty for row in written[:spare]) and not written[-1].empty:
        written = written[spare:]
    return _checked(_trimmed(written, side, from_left=bool(n)) if len(written) == side else written)


def _rows(text: str, letters: bool) -> tuple[list[GridRow], bool]:
    """The rows after any title and before any closing words, and whether there was a title."""
    rows: list[GridRow] = []
    words: list[GridRow] = []
    titled = False
    for number, line in logical_lines(text.removesuffix("\n")):
        if is_border(line) or re.match(r"\s*(sep=.$|(#|//|%) +[^\W\d]{2})", line):
            continue
        for piece in split_rows(line):
            row = GridRow(number, _cells(piece, letters) if piece.strip(" ") else [], line)
            if _is_words(row.cells, letters):
                started = any(not earlier.empty for earlier in rows)
                if started:
                    words.append(row)
                else:
                    rows, titled = [], True
            elif words and not row.empty:
                raise Unreadable("this is not a row of the grid", words[0].line, words[0].text)
            elif not words:
                rows.append(row)
    written = [row for row in rows if row.cells]
    if words and rows and len(words[0].cells) == len(rows[0].cells) > len(written):
        raise Unreadable("this is not a row of the grid", words[0].line, words[0].text)
    return rows, titled


def _cells(line: str, letters: bool) -> list[str]:
    if '"' in line and not re.search(r"[;\t\[|]", line) and "," in line and len(line) < 100_000:
        return [cell.strip() for cell in next(csv.reader([line], skipinitialspace=True))]
    cells = split_cells(line)
    after_a_label = len(cells) == 2 and cells[0].isdigit() and len(cells[1]) > 2
    together = len(cells) == 1 or after_a_label
    if together and (letters or re.fullmatch(r"[\d._?-]{3}", cells[-1])):
        return [*cells[:-1], *cells[-1]]
    return cells


def _is_words(cells: list[str], letters: bool) -> bool:
    filled = [cell for cell in cells if cell.lower() not in BLANKS]
    if not letters:
        named = [cell for cell in filled if re.search(r"[^\W\d]", cell) and integer(cell) is None]
        has_blanks = len(filled) < len(cells)
        if named and len(named) < len(filled) and (named[0] != cells[0] or has_blanks):
            return False  # a row with a bad cell
        return bool(named) and (
            2 * len(named) >= len(filled) or len(named) > 1 or len(named[0]) > 3
        )
    long = [cell for cell in filled if len(cell) > 2]
    return (
        bool(long)
        and len(set(filled)) == len(filled)
        and (len(filled) < len(cells) or any(" " in cell or ":" in cell for cell in filled))
    )


def _squared_off(rows: list[GridRow], n: int | None) -> list[GridRow]:
    """A sheet stores no empty cells at the end of a row, and no empty rows at its end."""
    while rows and rows[-1].empty:
        rows.pop()
    width = max(len(row.cells) for row in rows)
    if n and len(rows) <= n and width <= n:
        rows += [GridRow(rows[-1].line, [], "") for _ in range(n - len(rows))]
        width = n
    for row in rows:
        row.cells += [""] * (width - len(row.cells))
    return rows


def _drop_trailing_separators(rows: list[GridRow], n: int | None) -> None:
    """Where every line ends in a separator, and the cells before it make a square."""
    side = n or len(rows)
    ends_empty = all(len(row.cells) == side + 1 and not row.cells[-1] for row in rows)
    starts_filled = any(row.cells[0] for row in rows if row.cells)
    if len(rows) == side and ends_empty and starts_filled:
        for row in rows:
            row.cells.pop()


def _drop_labels(rows: list[GridRow], numbers_only: bool) -> None:
    """Drop a header or a title, a footer and a column of row numbers, where they leave a square."""

    def header(row: GridRow) -> bool:
        found = [integer(cell) for cell in row.cells if cell]
        words = tokens_of(row.text)
        repeats_labels = len(set(words)) < len(words) == len(rows[len(rows) // 2].cells)
        is_run_together = len(words) == 1 and not re.search("[A-Z][a-z]{2}", row.text)
        titled = is_words(row.text) and not repeats_labels and not is_run_together
        return titled or is_file_header(row.cells) or (len(found) > 2 and counts_up(found))

    for top, bottom in [(0, 0), (1, 0), (0, 1), (1, 1)]:
        body = rows[top : len(rows) - bottom]
        if not body or (top and not header(rows[0])) or (bottom and not header(rows[-1])):
            continue
        labels = [integer(row.cells[0]) for row in body]
        # Without a header, "1 . . ." is as likely to be the start of a larger square.
        numbered = len(body) > 2 and is_index(labels) and (top or bottom or not numbers_only)
        if numbered and all(len(row.cells) == len(body) + 1 for row in body):
            for row in body:
                del row.cells[0]
        if all(len(row.cells) == len(body) for row in body) and not (
            top == bottom == 0 and not rows[0].cells[0] and header(rows[0])
        ):
            rows[:] = body
            return


def _trimmed(rows: list[GridRow], side: int, from_left: bool = False) -> list[GridRow]:
    """Without surplus empty columns, if they can only be at one side."""
    width = len(rows[0].cells) if rows else 0
    used = [any(row.cells[c] for row in rows if c < len(row.cells)) for c in range(width)]
    starts = [s for s in range(width - side + 1) if not any(used[:s] + used[s + side :])]
    if len(starts) == 1 or (from_left and starts == [0, 1]):  # a separator ends each line
        for row in rows:
            row.cells = row.cells[starts[0] : starts[0] + side]
    return rows


def _checked(rows: list[GridRow]) -> list[GridRow]:
    width = len(rows[0].cells)
    if any(len(row.cells) != len(rows) for row in rows):
        said = f"{plural(len(rows), 'row')} of {width} cells, from here, make no square"
        advice = (
            "give the size, or write a dot in each blank"
            if any("" in r.cells for r in rows)
            else ""
        )
        raise Unreadable(f"{said}; {advice}" if advice else said, rows[0].line)
    return rows


def numbers_in(rows: list[GridRow]) -> list[list[int | None]]:
    """None for a blank."""
    filled = [cell for row in rows for cell in row.cells if cell.lower() not in BLANKS]
    value = dict(zip(filled, integers(filled)))
    for row in rows:
        for cell in (cell for cell in row.cells if cell in value and value[cell] is None):
            raise Unreadable(f"{cell!r} is neither a whole number nor a blank", row.line, row.text)
    return [[value.get(cell) for cell in row.cells] for row in rows]
