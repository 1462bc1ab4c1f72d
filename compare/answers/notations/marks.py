"""One line of a drawn board, as a mark for each square."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...text.cells import (
    EMPTY_MARKS,
    QUEEN_MARKS,
    counts_up,
    integer,
    is_border,
    is_file_header,
    split_cells,
)
from ...text.labels import CACHED_LINES, labelled
from ..figures import is_counter

MOST_KINDS = 4  # of marks in a row: a queen, two colours, and attacked squares

_RUN_TOGETHER = re.compile(r"(?:[^\w\s]|[_01QqXxOoDHR])++")
_WORD = re.compile(r"(?i)\b(?!abc)[a-z]{4}")
_SETTING = re.compile(r"\s*+[a-zA-Z]\s*+[=:]\s*+\d{1,2}\s*+")  # n = 4
_ROW_NUMBER = re.compile(r"([0-9]{1,6})[:.)]?")
_PROMPT_WORDS = re.compile(r"(?:\W*+[^\W\d]{2,}+(?: n\b)?)++[.)!]?")


class Marks(NamedTuple):
    cells: tuple[str, ...]
    number: int | None  # of the row, if it has one
    label: str  # words before it


@lru_cache(maxsize=CACHED_LINES)
def marks_in(line: str, numbered: bool) -> Marks | None:
    """`numbered` says that rows start with their number, so that a leading 0 or 1 is no mark."""
    is_a_heading = is_counter(line) and re.search(r"[^\W\d]{2}|#|-- \d", line)  # unlike "Q 1"
    if is_a_heading or is_border(line) or _SETTING.fullmatch(line):
        return None
    if marks := _marks(line, numbered):
        return marks
    words = _PROMPT_WORDS.match(line)
    for start in (len(labelled(line).label), words.end() if words else 0):
        is_a_figure = re.fullmatch(r"\s*+\d{1,3}%?\s*+", line[start:])  # Total 10
        if start and not is_a_figure and (marks := _marks(line[start:], numbered=False)):
            return marks._replace(label=line[:start])
    return None


@lru_cache(maxsize=CACHED_LINES)
def names_the_files(line: str) -> bool:
    """Whether this is a b c d or 1 2 3 4, as it stands above or below a drawing."""
    if _WORD.search(line):
        return False
    label, _, numbers = labelled(line)
    return is_file_header(split_cells(line)) or (
        not label and len(numbers) > 1 and counts_up(numbers)
    )


def _marks(line: str, numbered: bool) -> Marks | None:
    cells = [_plain_digit(cell) for cell in split_cells(line)]
    if len(cells) > 3 and not cells[-1] and all(cells[:-1]):  # a separator ends the line
        cells.pop()
    if len(cells) > 3 and not cells[0] and all(cells[1:]):  # or starts it
        del cells[0]
    number = _take_row_number(cells, numbered)
    if len(cells) == 1 and _RUN_TOGETHER.fullmatch(cells[0]):
        cells = list(cells[0])
    cells = ["Q" if re.fullmatch(r"Q ?\d+", cell) else cell for cell in cells]
    kinds = set(cells)
    if len(cells) < 2 or any(len(mark) > 2 for mark in kinds - EMPTY_MARKS - QUEEN_MARKS):
        return None
    if all(mark.isdecimal() for mark in kinds if mark):  # bits, or zeros and the queen's number
        is_sparse = cells.count("0") + cells.count("") >= len(cells) - 1
        is_row = is_sparse or kinds <= {"0", "1", ""}
    else:
        letters = [mark for mark in kinds - EMPTY_MARKS - QUEEN_MARKS if mark.isalnum()]
        is_row = len(kinds) <= MOST_KINDS and len(letters) < min(len(cells), 3)
        is_row = is_row or (len(kinds) <= 2 and all(len(mark) == 1 for mark in kinds))
    return Marks(tuple(cells), number, "") if is_row else None


def _plain_digit(cell: str) -> str:
    """1 for 1.0 and 1e+00."""
    number = integer(cell) if re.search(r"\d[.,eE]", cell) else None
    return cell if number is None else str(number)


def _take_row_number(cells: list[str], numbered: bool) -> int | None:
    """Remove it from either end. Beside a Q, a number is always a row's number, except for 0."""
    has_queen = any(mark in cell for cell in cells for mark in "Q♛♕")
    number = None
    for end in (0, -1):
        match = _ROW_NUMBER.fullmatch(cells[end]) if len(cells) > 1 else None
        if not match:
            continue
        is_repeated = number == int(match[1]) and not all(map(str.isdecimal, cells))
        if is_repeated or (numbered and end == 0) or (has_queen and cells[end] != "0"):
            number = int(match[1])
            del cells[end]
    return number
