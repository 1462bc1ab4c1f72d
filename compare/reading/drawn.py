"""Drawn boards: rows of marks, with whatever frames and labels."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby

from ...models.queens.notation import file_name
from ...models.terms import Square
from .found import Unreadable
from .lines import BARS, counts_up, integer

QUEEN_MARKS = {"Q", "q", "♛", "♕", "👑", "👸", "D", "True", "true", "TRUE"}
EMPTY_MARKS = {
    "",
    ".",
    "_",
    "-",
    "0",
    "·",
    "□",
    "False",
    "false",
    "FALSE",
    "None",
    "__",
    "--",
    "..",
}
_WORDS = {"True", "true", "TRUE", "False", "false", "FALSE", "None"}
_RUN = re.compile(r"(?:[^\w\s]|[_01QqXxOoD])+")


@dataclass(frozen=True, slots=True, eq=False)
class Marks:
    """A line that may be a row of a drawing."""

    cells: tuple[str, ...]
    label: int | None
    uniform: bool  # all one mark: an empty rank, or just a rule between boards
    text: str


def split_cells(line: str) -> list[str]:
    """The fields of a grid's row, empty ones included. A frame and quotes are dropped."""
    line = re.sub(f"[{BARS}]", "|", line).strip(" ")
    if line.count("|") > 1:
        before, *inner, after = [field.strip() for field in line.split("|")]
        if all(" " not in field for field in inner) and len(inner) > 1:
            return [*filter(None, [before]), *inner, *filter(None, [after])]
    enclosed = re.search(r"[\])}]\s*,?\s*$", line)
    line = re.sub(r"[|\[\](){}]", " ", line).strip(" ")
    delimiter = next((d for d in "\t;,&" if d in line), None)
    fields = (line.rstrip(", ") if enclosed else line).split(delimiter)
    return [field.strip().strip("\"'").strip() for field in fields]


def is_border(line: str) -> bool:
    bare = re.sub(r"\s", "", line)
    if re.fullmatch(r"[\[\](){},]+", bare) and "," * 2 not in bare:
        return True
    framed = re.search(
        r"\+[-=]|[-=]\+|[─-╿]{2}|\|:?[-=]{3}|[-=]{3}[ :]{0,9}\|", line.replace("||", "")
    )
    return bool(framed and re.fullmatch(r"[-+=|:─-╿]+", bare) and re.search("[^│┃║]", bare))


def is_file_header(cells: Sequence[str]) -> bool:
    names = [cell.lower() for cell in cells if cell]
    names = list(names[0]) if len(names) == 1 else names
    return len(names) > 1 and names == [file_name(file) for file in range(len(names))]


def marks_of(line: str, labelled: bool) -> Marks | None:
    """The line as a row of marks, unless it is words or the numbers of some other notation.

    `labelled` says that rows start with their number, so that a leading 0 or 1 is no mark.
    """
    cells = split_cells(line)
    if len(cells) > 3 and not cells[-1] and all(cells[:-1]):  # a separator ends the line
        cells.pop()
    for index, cell in enumerate(cells):
        if re.search("[.,eE]", cell) and (number := integer(cell)) is not None:  # 1.0 or 1e+00
            cells[index] = str(number)
    label = None
    if not all(cell.isdecimal() or not cell for cell in cells):  # among marks, a number is a label
        for end in (0, -1):
            match = re.fullmatch(r"([0-9]{1,6})[:.)]?", cells[end]) if len(cells) > 1 else None
            is_mark = match and cells[end] in ("0", "1") and not QUEEN_MARKS & set("".join(cells))
            if match and not (is_mark and label != int(match[1]) and not labelled):
                label = int(match[1])
                del cells[end]
    elif labelled and len(cells) > 1 and 0 < len(cells[0]) < 7:
        label = int(cells.pop(0))
    if len(cells) == 1 and _RUN.fullmatch(cells[0]):
        cells = list(cells[0])
    if len(cells) < 2 or not all(len(cell) < 3 or cell in _WORDS for cell in cells):
        return None
    kinds = set(cells)
    if all(cell.isdecimal() for cell in kinds if cell):
        sparse = cells.count("0") + cells.count("") >= max(len(cells) - 1, 2)
        if not (sparse or (kinds <= {"0", "1", ""} and len(cells) > 2)):
            return None
    elif len(kinds) > 4 or len(list(filter(str.isalnum, kinds))) > 3:
        return None
    return Marks(tuple(cells), label, len(kinds) == 1, line)


Entry = tuple[int, Marks]  # with its line number


@dataclass
class Paragraph:
    """Rows that follow each other without a blank line. Compact: there may be millions."""

    lines: array[int] = field(default_factory=lambda: array("L"))
    rows: list[Marks] = field(default_factory=list)


def drawings(paragraphs: list[Paragraph]) -> Iterator[tuple[int, int, list[Square]]]:
    """The (line, size, queens) of each board. What stands for a queen is decided once for all."""
    distinct = Counter(row for p in paragraphs for row in p.rows if not row.uniform)
    tally: Counter[str] = Counter()
    for row, times in distinct.items():
        for cell in row.cells:
            tally[cell] += times
    if not tally:
        return
    widths = {len(row.cells) for row in distinct}
    marks = _queen_marks(tally)
    usual = EMPTY_MARKS | marks | {"x", "X", tally.most_common(1)[0][0]}
    odd = {row for row in distinct if not usual.issuperset(row.cells)}

    @cache
    def queens_in(row: Marks) -> list[int]:
        return [file for file, cell in enumerate(row.cells) if cell in marks]

    pending: list[Entry] = []
    for paragraph in paragraphs:
        rows = _without_rules(paragraph, set(tally), widths)
        if pending and rows and len(pending) + len(rows) > len(pending[0][1].cells):
            break  # a blank line may lie within a board, but then the rest must just fit
        for entry in rows:
            pending.append(entry)
            (start, first), (line, row) = pending[0], entry
            n = len(first.cells)
            if len(row.cells) != n:
                said = f"this row has {len(row.cells)} squares where line {start} has {n}"
                raise Unreadable(said, line, row.text)
            if len(pending) < n:
                continue
            if odd:
                _check_marks(pending, usual)
            upwards = first.label == 1 and counts_up([row.label or 0 for _, row in pending])
            queens = [
                (file, index if upwards else n - 1 - index)
                for index, (_, row) in enumerate(pending)
                for file in queens_in(row)
            ]
            yield start, n, queens
            pending = []
    if pending:
        (start, first), height = pending[0], len(pending)
        said = f"{height} {'row' if height == 1 else 'rows'} of {len(first.cells)} squares"
        raise Unreadable(f"{said}, from here, make no board", start, first.text)


def _queen_marks(tally: Counter[str]) -> set[str]:
    if known := QUEEN_MARKS & set(tally):
        return known
    if all(mark.isdecimal() or not mark for mark in tally):  # 1, or the queens' own numbers
        return set(tally) - {"0", ""}
    candidates = [mark for mark, _ in tally.most_common()[1:] if mark not in EMPTY_MARKS]
    if len(candidates) > 1 and 4 * tally[candidates[0]] > tally.total():
        return {candidates[1]}  # the commoner one is the dark squares
    return set(candidates[:1]) or {tally.most_common()[-1][0]}


def _without_rules(paragraph: Paragraph, marks: set[str], widths: set[int]) -> list[Entry]:
    """Drop lines of dashes, stars and so on, but keep empty ranks."""
    rows = [
        (line, row)
        for line, row in zip(paragraph.lines, paragraph.rows)
        if not row.uniform or (row.cells[0] in marks and len(row.cells) in widths)
    ]
    if not rows:
        return rows
    n = len(rows[0][1].cells)
    runs = [(kind, sum(1 for _ in run)) for kind, run in groupby(row.uniform for _, row in rows)]
    if all(length < n if uniform else length % n == 0 for uniform, length in runs):
        return [entry for entry in rows if not entry[1].uniform]
    return rows


def _check_marks(rows: list[Entry], usual: set[str]) -> None:
    """An unknown mark is damage, unless it is the colour of every other square."""
    colours: list[Counter[str]] = [Counter(), Counter()]
    for index, (_, row) in enumerate(rows):
        for file, cell in enumerate(row.cells):
            colours[(index + file) % 2][cell] += 1
    shades = {mark for c in colours for mark, times in c.items() if 3 * times > c.total() > 2}
    for line, row in rows:
        if strange := set(row.cells) - usual - shades:
            raise Unreadable(
                f"{min(strange)!r} is neither a queen nor an empty square", line, row.text
            )


def rows_are_numbered(lines: Sequence[str]) -> bool:
    """Whether successive rows start with 1, 2, 3 or 3, 2, 1, before nothing but marks."""
    rows = (marks_of(line, True) for line in lines if line.strip() and not is_border(line))
    labels = " ".join(str(row.label) if row else "-" for row in rows)
    return any(run in f" {labels} " for run in (" 1 2 3 ", " 3 2 1 "))
