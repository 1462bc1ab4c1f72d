"""One line as a row of a board: its numbers or its marks."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from ..text.cells import (
    EMPTY_MARKS,
    NO_VALUE,
    QUEEN_MARKS,
    integer,
    is_border,
    is_file_header,
    is_numeral,
    split_cells,
    tokens_of,
)
from ..text.labels import CACHED_LINES, labelled
from ..text.lines import BREAK

FEWEST_CELLS = 3  # on a line that is taken for data; two numbers may be a size and a total
KNOWN_MARKS = EMPTY_MARKS | QUEEN_MARKS

_RUN_TOGETHER = re.compile(r"(?:[^\w\s]|[_01QqXxOoDHR]){2,}+")


class LineOfCells(NamedTuple):
    label: str
    cells: tuple[Any, ...]


RowReader = Callable[[str], LineOfCells | None]


@lru_cache(maxsize=CACHED_LINES)
def number_row(text: str) -> LineOfCells | None:
    """2 4 1 3, or [1, 3, None, None], in which None stays a cell."""
    label, data, cells = labelled(text)
    if not cells and any(word in data for word in NO_VALUE):
        tokens = tokens_of(data)
        if all(token in NO_VALUE or integer(token) is not None for token in tokens):
            cells = tuple(map(integer, tokens))
    return LineOfCells(label, cells) if len(cells) > 1 else None


@lru_cache(maxsize=CACHED_LINES)
def mark_row(text: str) -> LineOfCells | None:
    """Any short cells. Only a whole drawing shows whether they are squares, or number them."""
    for start in () if is_border(text) else (0, len(labelled(text).label)):
        cells = marks_in(text[start:])
        if len(cells) > 1 and all(len(cell) <= 2 or cell in KNOWN_MARKS for cell in cells):
            if not start or not cells[0].isdecimal() or len(split_cells(text[start:])) > 1:
                return LineOfCells(text[:start], tuple(cells))
    return None


def marks_in(text: str) -> list[str]:
    cells = [
        re.sub(r"^Q ?\d+$|(?<=\d)(?:\.0*(?:e\+00)?|[:)])$", _bare, c) for c in split_cells(text)
    ]
    if cells and (numbered := re.fullmatch(r"(\d++)\s++(\S++)", cells[0])):  # 3  Q,_,_
        cells[:1] = numbered.groups()
    for end in (-1, 0):  # a separator may end the line, or start it
        if len(cells) > FEWEST_CELLS and not cells[end] and cells.count("") == 1:
            del cells[end]
    others = [cell for cell in cells if not cell.isdecimal() or len(cells) == 1]
    if len(others) == 1 and _RUN_TOGETHER.fullmatch(others[0]):
        at = cells.index(others[0])
        cells[at : at + 1] = others[0]
    return cells


def _bare(match: re.Match[str]) -> str:
    """Q for the numbered queen Q3, and 1 for 1.0 and for the row's label 1:."""
    return "Q" if match[0].startswith("Q") else ""


def rows_from(
    texts: list[str], at: int, height: int, read: RowReader
) -> list[tuple[int, LineOfCells]]:
    """Up to `height` rows that are as wide as the first, with their indices, across any frame.

    Blank lines may lie between the rows, unless another row follows the last directly. Then a blank
    line has ended a board that is too short.
    """
    rows, gap = list[tuple[int, LineOfCells]](), 0
    for index in range(at, len(texts)):
        row = read(texts[index])
        if row is None or (rows and len(row.cells) != len(rows[0][1].cells)):
            if len(rows) == height or not is_spacing(texts[index]):
                break
            gap = gap if texts[index].strip(' \t,;"') else len(rows)
        elif len(rows) == height:
            return rows[:gap]
        else:
            rows.append((index, row))
            if len(rows) == height and not gap:
                break
    return rows


@lru_cache(maxsize=CACHED_LINES)
def is_spacing(text: str) -> bool:
    return text != BREAK and (is_border(text) or not text.strip(' \t|-=_*~+,;"'))


@lru_cache(maxsize=CACHED_LINES)
def looks_like_data(text: str) -> bool:
    """Whether a line that was not read may be a board, or a part of one."""
    if text.endswith(":") and text[:3].isalpha():  # cheap, for the headings of a long listing
        return False
    data = labelled(text).data
    for part in (data, text.rpartition(":")[2]):
        tokens = tokens_of(re.sub(r"\b(\d++) ?[x×] ?\1\b", "", part))
        are_numbers = [integer(token) is not None for token in tokens]
        is_half = sum(map(is_numeral, tokens)) >= max(FEWEST_CELLS, len(tokens) / 2)
        if is_half and (True, True) in pairwise(are_numbers):
            return True
    tokens = tokens_of(re.sub(r"\b(\d++) ?[x×] ?\1\b", "", data))
    if any(re.fullmatch(r"[A-Z]?[a-z]{2,}+\W?", t) and t not in NO_VALUE for t in tokens[:-1]):
        return False
    if any(re.fullmatch(r"[\W_0xXoO]*+[Q♛♕][\W_0xXoOQ]*+", token) for token in tokens):
        return True
    cells = [t for t in tokens if re.fullmatch(r"-?\d++|[a-zA-Z]{1,2}\d*+|.", t) or t in NO_VALUE]
    is_rule = len(set(cells)) == 1 and not cells[0].isalnum()
    is_most = len(cells) >= FEWEST_CELLS and 3 * len(cells) >= 2 * len(tokens)
    return is_most and not (is_rule or is_file_header(split_cells(data)))
