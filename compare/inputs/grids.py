"""The grid in an option file: its rows of cells, without what stands round them.

`written_rows` cuts any text into rows. `read_grid` then finds the square among them. It drops
words, labels and empty margins, but only where the square can lie in just one place. Whatever it
drops is refused if it may be a clue.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from ...models.wording import plural
from ..text.cells import (
    counts_up,
    fields,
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

_DIRECTIVE_OR_COMMENT = re.compile(r"\s*(sep=.$|(#|//|%) +[^\W\d]{2})")


@dataclass
class GridRow:
    line: int
    cells: list[str]  # none, if the line is blank
    text: str

    @property
    def empty(self) -> bool:
        return not any(self.cells)

    def refusal(self, problem: str) -> Unreadable:
        return Unreadable(problem, self.line, self.text)


def written_rows(text: str, split: Callable[[str], list[str]]) -> list[GridRow]:
    """Of every line that is no frame and no comment. A line may hold several."""
    return [
        GridRow(at, split(piece) if piece.strip(" ") else [], piece)
        for at, line in logical_lines(text.removesuffix("\n"))
        if not (is_border(line) or _DIRECTIVE_OR_COMMENT.match(line))
        for piece in split_rows(line)
    ]


def padded(rows: list[GridRow], height: int, width: int) -> list[GridRow]:
    """A sheet stores no empty cells at the end of a row, and no empty rows at its end."""
    missing = [GridRow(rows[-1].line if rows else 0, [], "")] * (height - len(rows))
    return [
        GridRow(row.line, row.cells + [""] * (width - len(row.cells)), row.text)
        for row in rows + missing
    ]


def pass_over_others(text: str, rows: list[GridRow]) -> None:
    """Refuse a line that is none of these rows, if it may be a clue."""
    used = {row.line for row in rows}
    pass_over(((at, line) for at, line in logical_lines(text) if at not in used), rows[0].line)


def numbers_in(rows: list[GridRow]) -> list[list[int | None]]:
    """None for a blank."""
    filled = [cell for row in rows for cell in row.cells if cell.lower() not in BLANKS]
    value = dict(zip(filled, integers(filled)))
    for row in rows:
        for cell in row.cells:
            if cell in value and value[cell] is None:
                raise row.refusal(f"{cell!r} is neither a whole number nor a blank")
    return [[value.get(cell) for cell in row.cells] for row in rows]


def read_grid(text: str, n: int | None, *, blanks: bool, letters: bool = False) -> list[GridRow]:
    """The one square grid in the text, top row first.

    With `blanks`, an empty row is a row. With `letters`, cells may be any marks, also run together.
    """
    rows, title = _between_words(written_rows(text, lambda line: _cells(line, letters)), letters)
    if text.startswith(FROM_A_SHEET):
        rows = _as_on_the_sheet(rows, n if blanks else None)
    grid = [row for row in rows if (row.cells if blanks else not row.empty)]
    if not grid:
        raise Unreadable("there is no grid in it")
    _drop_a_named_index(grid, title)
    _drop_trailing_separators(grid, n)
    grid = _without_labels(grid, needs_header=blanks and not letters and n != len(grid))
    width = _common_width(grid, blanks)
    if blanks:
        grid = _with_blank_lines(grid, rows, width, n)
        side = n if n and n <= min(width, len(grid)) else width
        grid = _without_spare_rows(grid, side, n, titled=title is not None)
    else:
        side = len(grid)
    if len(grid) == side:
        _drop_spare_columns(grid, may_end_in_separators=blanks and bool(n))
    _check_square(grid)
    pass_over_others(text, grid)
    return grid


def _cells(line: str, letters: bool) -> list[str]:
    if '"' in line and "," in line and not re.search(r"[;\t\[|]", line):
        return fields(line, ",")
    cells = split_cells(line)
    after_a_label = len(cells) == 2 and cells[0].isdigit() and len(cells[1]) > 2
    together = len(cells) == 1 or after_a_label
    if together and (letters or re.fullmatch(r"[\d._?-]{3}", cells[-1])):
        return [*cells[:-1], *cells[-1]]
    return cells


def _between_words(every: list[GridRow], letters: bool) -> tuple[list[GridRow], GridRow | None]:
    """The rows after any title and before any closing words, and the title's last line."""
    are_words = [_is_words(row.cells, letters) for row in every]
    filled = [at for at, row in enumerate(every) if not row.empty and not are_words[at]]
    first, last = (filled[0], filled[-1]) if filled else (len(every), 0)
    start = max((at + 1 for at in range(first) if are_words[at]), default=0)
    end = next((at for at in range(first, len(every)) if are_words[at]), len(every))
    rows = every[start:end]
    if end < len(every):
        is_short = len(every[end].cells) == len(rows[0].cells) > sum(bool(r.cells) for r in rows)
        if end < last or is_short:
            raise every[end].refusal("this is not a row of the grid")
    return rows, every[start - 1] if start else None


def _is_words(cells: list[str], letters: bool) -> bool:
    filled = [cell for cell in cells if cell.lower() not in BLANKS]
    has_blanks = len(filled) < len(cells)
    if letters:  # any word may be a region's label, but a row repeats one or has no blank
        is_phrase = has_blanks or any(" " in cell or ":" in cell for cell in filled)
        return is_phrase and len(set(filled)) == len(filled) and any(len(c) > 2 for c in filled)
    named = [cell for cell in filled if re.search(r"[^\W\d]", cell) and integer(cell) is None]
    if not named or (len(named) < len(filled) and (named[0] != cells[0] or has_blanks)):
        return False  # a row, perhaps with a bad cell
    return 2 * len(named) >= len(filled) or len(named) > 1 or len(named[0]) > 3


def _as_on_the_sheet(rows: list[GridRow], n: int | None) -> list[GridRow]:
    """From cell A1 to the last that is filled, or to the size n if they fit in that."""
    height = max((at + 1 for at, row in enumerate(rows) if not row.empty), default=0)
    width = max((len(row.cells) for row in rows[:height]), default=0)
    if n and 0 < height <= n and width <= n:
        return padded(rows[:height], n, n)
    return padded(rows[:height], height, width)


def _drop_a_named_index(rows: list[GridRow], title: GridRow | None) -> None:
    """A header that names every column shows that an empty last one belongs to the square."""
    width = len(rows) + 1
    if title and len(title.cells) == width and all(title.cells) and len(rows) > 2:
        is_numbered = is_index([integer(row.cells[0]) for row in rows])
        is_a_header = any(separator in title.text for separator in ",;\t")  # unlike a sentence
        if is_numbered and is_a_header and all(len(row.cells) == width for row in rows):
            for row in rows:
                del row.cells[0]


def _drop_trailing_separators(rows: list[GridRow], n: int | None) -> None:
    """Where every line ends in a separator, and the cells before it make a square."""
    side = n or len(rows)
    ends_empty = all(len(row.cells) == side + 1 and not row.cells[-1] for row in rows)
    if len(rows) == side and ends_empty and any(row.cells[0] for row in rows):
        for row in rows:
            row.cells.pop()


def _without_labels(rows: list[GridRow], needs_header: bool) -> list[GridRow]:
    """Without a header, a footer and a column of row numbers, where they leave a square.

    With `needs_header`, "1 . . ." is as likely to be the start of a larger square as a row number.
    """
    width = len(rows[len(rows) // 2].cells)
    has_header, has_footer = _is_header(rows[0], width), _is_header(rows[-1], width)
    for top, bottom in [(0, 0), (1, 0), (0, 1), (1, 1)]:
        body = rows[top : len(rows) - bottom]
        if not body or (top and not has_header) or (bottom and not has_footer):
            continue
        is_numbered = len(body) > 2 and is_index([integer(row.cells[0]) for row in body])
        if is_numbered and (top or bottom or not needs_header):
            if all(len(row.cells) == len(body) + 1 for row in body):
                for row in body:
                    del row.cells[0]
        keeps_a_header = top == bottom == 0 and has_header and not rows[0].cells[0]
        if all(len(row.cells) == len(body) for row in body) and not keeps_a_header:
            return body
    return rows


def _is_header(row: GridRow, width: int) -> bool:
    found = [integer(cell) for cell in row.cells if cell]
    words = tokens_of(row.text)
    repeats_labels = len(set(words)) < len(words) == width
    is_run_together = len(words) == 1 and not re.search("[A-Z][a-z]{2}", row.text)
    is_title = is_words(row.text) and not repeats_labels and not is_run_together
    return is_title or is_file_header(row.cells) or (len(found) > 2 and counts_up(found))


def _common_width(rows: list[GridRow], blanks: bool) -> int:
    """An empty row may have another, unless the square needs it."""
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for row in rows:
        if len(row.cells) != width and (not row.empty or (blanks and len(rows) == width)):
            raise row.refusal(f"this row has {len(row.cells)} cells where the others have {width}")
    return width


def _with_blank_lines(
    grid: list[GridRow], every: list[GridRow], width: int, n: int | None
) -> list[GridRow]:
    """Blank lines are rows where they complete the square, and in one way only."""
    if len(grid) >= width or len(grid) == n or any(row.empty for row in grid):
        return grid
    inner = [row for row in every if grid[0].line <= row.line <= grid[-1].line]
    grid = next((rows for rows in (inner, every if n else []) if len(rows) == width), grid)
    return [row if row.cells else GridRow(row.line, [""] * width, row.text) for row in grid]


def _starts(used: list[bool], length: int) -> list[int]:
    """Where a stretch of this length may start, to take in each row or column that is used."""
    starts = range(len(used) - length + 1)
    return [start for start in starts if not any(used[:start] + used[start + length :])]


def _without_spare_rows(
    rows: list[GridRow], side: int, n: int | None, titled: bool
) -> list[GridRow]:
    """Unless the size is known, no empty row above the grid is spare but the gap under a title."""
    starts = _starts([not row.empty for row in rows], side)
    has_a_gap = titled and len(rows) == side + 1
    if len(starts) == 1 and (n or has_a_gap or starts == [0]):
        return rows[starts[0] : starts[0] + side]
    return rows


def _drop_spare_columns(rows: list[GridRow], may_end_in_separators: bool) -> None:
    side, width = len(rows), len(rows[0].cells)
    used = [any(row.cells[c] for row in rows if c < len(row.cells)) for c in range(width)]
    starts = _starts(used, side)
    if len(starts) == 1 or (may_end_in_separators and starts == [0, 1]):
        for row in rows:
            row.cells = row.cells[starts[0] : starts[0] + side]


def _check_square(rows: list[GridRow]) -> None:
    if all(len(row.cells) == len(rows) for row in rows):
        return
    said = f"{plural(len(rows), 'row')} of {len(rows[0].cells)} cells, from here, make no square"
    if any("" in row.cells for row in rows):
        said += "; give the size, or write a dot in each blank"
    raise Unreadable(said, rows[0].line)
