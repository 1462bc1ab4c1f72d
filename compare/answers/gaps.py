"""Finds a cell that holds no value, and so was left out when its row was read as numbers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..text.cells import BARS, BRACKETS
from ..text.labels import labelled, unmarked_end
from . import words

FEWEST_NAMES = 3  # different words down a column, which are then names and not missing values

_FULL_ROW = re.compile(r"(?:[\w ]++: )? *+[\[(]?\d++(?:(?:[,;\t] *+| ++)\d++)++[\])]? *+")
_BETWEEN_CELLS = re.compile(r"[ \t]*[,;|&][ \t]*| *\t *| +")
_PLAIN_FRAME = str.maketrans(BARS + BRACKETS, "|" * len(BARS) + " " * len(BRACKETS))


class Gaps(NamedTuple):
    """The cells of a row that hold no value, by their columns from 0."""

    word: str = ""  # before the values, if it is not known to be a label
    before: int = 0
    between: tuple[int, ...] = ()
    after: int = 0  # separators at its end
    width: int = 0


def first_gap(
    texts: list[str], indices: Sequence[int], is_square: bool, heeds_margins: bool
) -> tuple[int, str] | None:
    """The line and the problem, among the rows of a table. A column without values may be a margin
    of several rows. Between values it is spacing only in a square, whose height tells its size."""
    rows = {at: gaps_in(texts[at]) for at in indices}
    table, spacing = list(rows.values()), set[int]()
    if is_square:
        spacing = set.intersection(*(set(gaps.between) for gaps in table))
    elif rows and indices[0] and re.search(r"\w[,;\t]\w", texts[indices[0] - 1]):
        table.append(gaps_in(texts[indices[0] - 1]))  # a header
    unlabelled = [gaps.before for at, gaps in rows.items() if not labelled(texts[at]).label]
    left = min(unlabelled, default=0) if len(rows) > 1 else 0
    right = min((gaps.after for gaps in table), default=0)
    widest = max((gaps.width for gaps in table), default=0)
    are_names = len({gaps.word for gaps in rows.values()} - {""}) == len(rows) >= FEWEST_NAMES
    for at, gaps in rows.items():
        empty = [column for column in gaps.between if column not in spacing]
        if heeds_margins and gaps.word and not are_names:
            return (
                at,
                f"{gaps.word!r} may stand for a value; if it is a label, put a colon after it",
            )
        if (heeds_margins or is_square) and gaps.before > left:
            empty.insert(0, left)
        if heeds_margins and gaps.after > right and gaps.width < widest:
            empty.append(gaps.width)
        if empty:
            return at, f"cell {empty[0] + 1} has no value; fill it in or remove it"
    return None


def gaps_in(text: str) -> Gaps:
    """A row is read as the values in it. Without its empty cell, 2,4,,1,3 would be a solution."""
    parts = labelled(text)
    if _FULL_ROW.fullmatch(text):  # cheap, for a long listing
        return Gaps(width=len(parts.numbers))
    is_a_list = parts.data.lstrip().startswith(("[", "(", "{"))
    word = "" if is_a_list else unmarked_end(parts).strip(f" \t,;\"'[{BARS}")
    if words.BOARD.search(word.lower()) and not words.NEGATION.search(word.lower()):
        word = ""
    data = re.sub(r"^[\"']?[,;]|^\s+", "", parts.data) if parts.label else parts.data
    data = re.sub(r",?\s*+[\])}][\])}\s,;]*+$", "", data.replace("[]", '""'))
    data = data.translate(_PLAIN_FRAME).strip(" ")
    data = data.strip() if "\t" not in data.strip() else data
    data = data[1:-1].strip(" ") if data.startswith("|") and data.endswith("|") else data
    cells = _BETWEEN_CELLS.split(data)
    cells += ['""'] if re.search(r"(?:\t|[,;|&] )\([^\d()]*+\)\W*+$", text) else []  # (blank)
    no_value = "\"'*" if parts.numbers else "\"'"
    filled = [column for column, cell in enumerate(cells) if cell.strip(no_value)] or [0]
    end = max(column for column, cell in enumerate(["x", *cells]) if cell or is_a_list)
    between = tuple(sorted(set(range(filled[0], end)).difference(filled)))
    return Gaps(word, filled[0], between, len(cells) - end, end)
