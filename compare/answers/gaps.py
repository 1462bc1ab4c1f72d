"""Finds a cell of a board's row that holds no value, and so was left out when the row was read.

The notations read a row as the values in it, and take a word before them for a label. Without its
empty cell, 2,4,,1,3 would be a valid board of size 4. So the rows are looked at again, as the cells
of a table. A cell without a value is passed over only where its whole column has none.

A board whose height tells its size is a table by itself, and any of its columns may be spacing. All
other rows of a file make one table, in which only the columns at the edges may be a margin.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from ..text.cells import BARS, BRACKETS, is_border, tokens_of
from ..text.errors import quoted
from ..text.labels import Labelled, unmarked_end, wording
from . import words
from .account import Account, Shown
from .remarks import FEWEST_CELLS, Role, names_other_data

FEWEST_NAMES = 3  # different words down a column, which are then names and not missing values

_BETWEEN_CELLS = re.compile(r"[ \t]*[,;|][ \t]*| *\t *| +")
_BETWEEN_NUMBERS = re.compile(r"[ \t]*[,;|&][ \t]*| *\t *| +")
_FULL_ROW = re.compile(r"(?:[\w ]++: )? *+[\[(]?\d++(?:(?:[,;\t] *+| ++)\d++)++[\])]? *+")
_OPENING = re.compile(r"[\s\[({]*[\[({]")
_CLOSING = re.compile(r"(?<![\s\])}]),?\s*+[\])}][\])}\s,;]*+$")
_PLAIN_MARKS = str.maketrans(BARS + BRACKETS, "|" * len(BARS) + " " * len(BRACKETS))
_WORD = "\1"  # stands for the unmarked words before the values


class Spacing(NamedTuple):
    """Where the values stand among the cells of a row."""

    at: int
    is_labelled: bool
    word: str  # what stands before the values, if it is not known to be a label
    before: int  # cells without a value, with that of the word
    between: tuple[int, ...]  # the columns without a value, counted from the first value
    width: int  # from the first value to the last
    after: int  # cells without a value


class Gap(NamedTuple):
    row: Spacing
    column: int  # counted from 0


def find_gaps(account: Account, n: int | None) -> tuple[str | None, bool]:
    """The first gap in words, with its place, and whether a column without values was skipped.

    `n` is the size, if it is known. Then what stands at the edges of a row is no value.
    """
    found: list[Gap | None] = []
    others: list[Spacing] = []
    has_spare_columns = False
    for shown in account.boards:
        rows = _rows(account, shown)
        has_spare_columns |= any(row.before or row.between for row in rows)
        if rows and shown.notation and shown.notation.height_tells_size(shown.board.n):
            aligned = [row for row in rows if row.before or not row.is_labelled]
            found += [_gap_before(aligned, fewest_names=0), _gap_in_some_rows(rows)]
        else:
            others += rows
    found += (Gap(row, row.before + row.between[0]) for row in others if row.between)
    if others and n is None:
        found += [
            _gap_before(others, FEWEST_NAMES),
            _gap_after(others, _header(account, others[0])),
        ]
    first = min(filter(None, found), default=None)
    problem = _described(account, first) if first else _spoilt_line(account)
    return problem, has_spare_columns


def _spoilt_line(account: Account) -> str | None:
    """A line that was taken for words, only because it has some in the place of values."""
    texts, ends = account.lines.texts, {shown.end: shown for shown in account.boards}
    for remark in account.with_role(Role.PROSE, Role.NONE, Role.COUNTER):
        text, above = texts[remark.at], ends.get(remark.at)
        is_in_lines = above and above.end - above.at > 1
        if _is_mostly_numbers(text) or (is_in_lines and _goes_on(texts[remark.at - 1], text)):
            said = "this may be part of a board, with something else in the place of a value"
            return f"{account.lines.place(remark.at)}: {said}: {quoted(text)}"
    return None


def _is_mostly_numbers(text: str) -> bool:
    """As "2 4 not known 1 3" is, unlike "Conflicts: 0 0 1 0" or "n 8 solutions 92 steps 7"."""
    label, colon, rest = text.partition(":")
    if colon and names_other_data(label):
        return False
    are_numbers = [token.isdecimal() for token in tokens_of(rest if colon else text)]
    is_half = sum(are_numbers) >= max(FEWEST_CELLS, len(are_numbers) / 2)
    return is_half and (True, True) in pairwise(are_numbers)


def _goes_on(last_line: str, text: str) -> bool:
    """Whether the text is like the last line of a board up to its value, as q5=? is like q4=3."""
    start = wording(last_line).rpartition("#")[0]
    return "#" in start and start != "# " and wording(text).startswith(start.rstrip())


def _described(account: Account, gap: Gap) -> str:
    row, lines = gap.row, account.lines
    if row.word and gap.column < row.before:
        said = f"{row.word!r} may stand for a value; if it is a label, put a colon after it"
    else:
        said = f"cell {gap.column + 1} has no value; fill it in or remove it"
    return f"{lines.place(row.at)}: {said}: {quoted(lines.texts[row.at])}"


def _gap_before(rows: list[Spacing], fewest_names: int) -> Gap | None:
    """A margin is equally wide in several rows. It is empty, or has a different name for each."""
    if not (indented := [row for row in rows if row.before]):
        return None
    margin = min(row.before for row in rows)
    named = [row for row in rows if row.word]
    if named and len({row.word for row in named}) < max(len(named), fewest_names):
        return Gap(named[0], 0)
    if len(rows) == 1:
        return Gap(rows[0], 0)
    return next((Gap(row, margin) for row in indented if row.before > margin), None)


def _gap_in_some_rows(rows: list[Spacing]) -> Gap | None:
    spacing = set.intersection(*(set(row.between) for row in rows))
    gaps = (Gap(row, row.before + c) for row in rows for c in row.between if c not in spacing)
    return next(gaps, None)


def _gap_after(rows: list[Spacing], header: list[Spacing]) -> Gap | None:
    """Separators may end every row. One more is a gap, if another row has something there."""
    margin = min(row.after for row in header + rows)
    widest = max(row.width for row in header + rows)
    short = (row for row in rows if row.after > margin and row.width < widest)
    return next((Gap(row, row.before + row.width) for row in short), None)


def _header(account: Account, first: Spacing) -> list[Spacing]:
    """The line above the first row, if it names each of that row's cells."""
    text = account.lines.texts[first.at - 1] if first.at else ""
    row = _row(first.at - 1, text, Labelled("", text))
    width = first.width + first.after
    if row and re.search(r"[,;|\t]", text) and row.before + row.width == first.before + width:
        return [row._replace(width=width)]
    return []


def _rows(account: Account, shown: Shown) -> list[Spacing]:
    if not shown.notation:
        return []
    texts, split = account.lines.texts, shown.notation.counted_row
    rows = (
        _row(at, texts[at], parts)
        for at in range(shown.at + shown.notation.header_lines, shown.end)
        if (parts := split(texts[at], shown.board.n))
    )
    return [row for row in rows if row]


def _row(at: int, text: str, parts: Labelled) -> Spacing | None:
    label, data, numbers = parts
    if numbers and _FULL_ROW.fullmatch(text):  # cheap, for a long listing
        return Spacing(at, bool(label), "", 0, (), len(numbers), 0)
    unmarked = "" if _OPENING.match(data) else unmarked_end(parts)
    word = unmarked.strip(f" \t,;\"'[{BARS}")
    if word and not words.NAMES_A_BOARD.fullmatch(wording(word)):
        data = unmarked.replace(word, _WORD, 1) + " " + data
    elif label:
        word, data = "", re.sub(r"^[\"']?[,;]|^\s+", "", data)  # the label has a cell of its own
    data, closings = _CLOSING.subn("", data.replace("[]", '""') + _remark_as_a_cell(text))
    cells = _cells(data, bool(numbers))
    has_value = str.isdigit if numbers else lambda mark: mark not in f"\"'{_WORD}"
    filled = [column for column, cell in enumerate(cells) if any(map(has_value, cell))]
    if not filled or is_border(data):
        return None
    start, end = filled[0], len(cells)
    while not closings and not cells[end - 1]:  # a list has no margin
        end -= 1
    between = sorted(set(range(start, end)).difference(filled))
    gaps = tuple(column - start for column in between)
    has_remark = text.rstrip(" ]").endswith(")") and not closings  # such as (blank)
    return Spacing(at, bool(label), word, start, gaps, end - start, len(cells) - end + has_remark)


def _remark_as_a_cell(text: str) -> str:
    """A remark in brackets is a cell if a separator stands before it."""
    return ' ""' if re.search(r"(?:\t|[,;|&] )\([^\d()]*+\)\W*+$", text) else ""


def _cells(data: str, are_numbers: bool) -> list[str]:
    """Without brackets, a frame or an indent."""
    if opening := _OPENING.match(data):
        data = data[opening.end() :].lstrip()
    data = data.translate(_PLAIN_MARKS).strip(" ")
    if "\t" not in data.strip():
        data = data.strip()
    if data.startswith("|") and data.endswith("|"):
        data = data[1:-1].strip(" ")
    return (_BETWEEN_NUMBERS if are_numbers else _BETWEEN_CELLS).split(data)
