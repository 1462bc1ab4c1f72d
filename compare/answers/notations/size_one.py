"""The board of size 1, which is a lone number or mark in every notation."""

import re

from ...text.cells import EMPTY_MARKS, QUEEN_MARKS, split_cells
from ...text.labels import labelled
from ..remarks import names_other_data
from .coordinates import Pairs, chess_squares
from .drawings import Drawing
from .notation import Notation
from .sequences import TRUTH


def lone_number(line: str, notation: Notation | None) -> int | None:
    """The one number of a square, which may follow the number of its row."""
    label, _, numbers = labelled(line.rstrip("}"))
    if len(numbers) > 2 or re.search("sum|total|time", label.lower()):
        return None
    return next(reversed(numbers), None)


def lone_queen(line: str, notation: Notation | None) -> int | None:
    """The rank of the one queen. Both 0 and 1 are the first rank, except in a drawing."""
    label, data, numbers = labelled(line.rstrip("}"))
    marks = [cell for cell in split_cells(data) if cell]
    if QUEEN_MARKS.intersection(marks) or chess_squares(data) == [(0, 0)] or marks == ["Q1"]:
        return 0
    if re.search(r"(?<![^\W\d])[Q♛♕]\W*+$", line) or re.match(r"\s*+Q [wb] ", line):
        return 0
    if isinstance(notation, Drawing):
        last = [str(numbers[-1])] if numbers else marks[-1:]
        return 0 if notation.queens.intersection(last) else None
    if isinstance(notation, Pairs | None) and (pair := Pairs().part(line, 1)):
        return max(max(pair.queens[0]) - 1, 0)
    if (rank := lone_number(line, notation)) is not None and not names_other_data(label):
        return max(rank - 1, 0) if rank >= 0 else None
    is_mark = len(marks) == 1 == len(marks[0]) and marks[0] not in EMPTY_MARKS | {"a", "A", "="}
    return 0 if (is_mark and not marks[0].isdigit()) or TRUTH.get(data.strip().lower()) else None
