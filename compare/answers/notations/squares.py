"""Squares of numbers: in rows, with labels or totals round them, touching, or as one list."""

import re
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from math import isqrt

from ....models.found import Found
from ....models.wording import plural
from ...text.cells import counts_up, is_index, is_numeral, tokens_of
from ...text.labels import Labelled, labelled
from ...text.lines import Lines
from ..remarks import Role, names_other_data, role_of
from . import sequences
from .notation import Fit, Match, Notation, damaged, row_of_numbers, rows_from

TELLING_ORDER = 3
WIDEST_NUMBER = 18  # characters, where numbers touch

Row = tuple[int, ...]


def _square(cells: Iterable[int], lines: Lines, at: int, end: int, n: int | None) -> Match:
    cells = tuple(cells)
    side, label = isqrt(len(cells)), labelled(lines.texts[at]).label
    fit = Fit.LIKELY if side == (n or max(side, TELLING_ORDER)) else Fit.POSSIBLE
    if len(set(cells)) == len(cells) and side >= TELLING_ORDER:
        fit = Fit.TYPICAL
    blanks = cells.count(0) + cells.count(-1)
    filled = len(cells) - blanks if blanks else None
    return Match(end, fit, Found(side, cells, lines.line_number(at)), label, filled)


def _row(text: str) -> Row | None:
    label, _, numbers = labelled(text)
    is_sums = label and re.search("sum|total|diag", label.lower())
    return numbers if len(numbers) > 1 and not is_sums else None


def _first_row(text: str) -> Row | None:
    """It may follow any words, since a prompt or a heading may lack its line break."""
    numbers = labelled(text).numbers
    return numbers if len(numbers) > 1 else None


def _rows(lines: Lines, at: int, height: int) -> list[tuple[int, Row]]:
    first = lines.texts[at]
    return rows_from(lines, at, height, lambda t: _first_row(t) if t is first else _row(t))


class InRows(Notation):
    """A line for each row of the square."""

    takes_several_lines = True

    def counted_row(self, text: str, n: int) -> Labelled | None:
        return row_of_numbers(text)

    def height_tells_size(self, n: int) -> bool:
        return True


class Rows(InRows):
    """As many rows as each has numbers."""

    @property
    def description(self) -> str:
        return ""

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        if not (first := _first_row(lines.texts[at])):
            return None
        side = len(first)
        rows = _rows(lines, at, side)
        end = rows[-1][0] + 1
        odd = next((index for index, row in rows if len(row) != side), None)
        if odd is None and len(rows) == side:
            return _square(chain(*(row for _, row in rows)), lines, at, end, n)
        return self._damage(lines, at, rows, odd)

    def _damage(
        self, lines: Lines, at: int, rows: list[tuple[int, Row]], odd: int | None
    ) -> Match | None:
        side, end = len(rows[0][1]), rows[-1][0] + 1
        if names_other_data(labelled(lines.texts[at]).label):
            return None
        if odd is not None:
            widths = [len(row) for _, row in _rows(lines, rows[1][0], len(rows[1][1]))]
            if odd == rows[1][0] and widths == [len(widths)] * len(widths):
                return None  # a line above a whole square
            if odd == rows[1][0] and widths[1:2] == widths[:1]:
                odd, side = at, widths[0]
            found = len(_first_row(lines.texts[odd]) or ())
            problem = f"this row has {found} numbers where the others have {side}"
            return damaged(lines, odd, end, problem)
        below = lines.texts[end] if end < len(lines.texts) else ""
        if role_of(below) is Role.DOUBT or sum(map(is_numeral, tokens_of(below))) == side:
            return damaged(lines, end, end + 1, "this row holds something that is no whole number")
        if len(rows) == 1 and side < TELLING_ORDER:
            return None
        return damaged(
            lines, at, end, f"{plural(len(rows), 'row')} of {side} numbers make no square"
        )


class WithSpareColumn(InRows):
    """Rows that have one number more than the square."""

    @abstractmethod
    def cells(self, rows: list[Row], following: Row | None) -> list[Row] | None:
        """The rows without the spare column, if it is one. `following` is the row below them."""

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        width = len(_first_row(lines.texts[at]) or ())
        side = width - 1
        if side < min(n or TELLING_ORDER, TELLING_ORDER) or width == n or side < 2:
            return None
        rows = _rows(lines, at, side)
        if len(rows) < side or any(len(row) != width for _, row in rows):
            return None
        end = rows[-1][0] + 1
        following = _row(lines.texts[end]) if end < len(lines.texts) else None
        cells = self.cells([row for _, row in rows], following)
        return _square(chain(*cells), lines, at, end, n) if cells else None


class WithIndex(WithSpareColumn):
    @property
    def description(self) -> str:
        return "an index skipped"

    def cells(self, rows: list[Row], following: Row | None) -> list[Row] | None:
        goes_on = following and len(following) == len(rows[0]) and not counts_up(following)
        if goes_on or not is_index([row[0] for row in rows]):
            return None
        return [row[1:] for row in rows]


class WithTotals(WithSpareColumn):
    @property
    def description(self) -> str:
        return "totals skipped"

    def cells(self, rows: list[Row], following: Row | None) -> list[Row] | None:
        cells = [row[:-1] for row in rows]
        totals = tuple(map(sum, zip(*cells)))
        goes_on = following and len(following) == len(rows[0]) and following[:-1] != totals
        return None if goes_on or any(sum(row[:-1]) != row[-1] for row in rows) else cells


@dataclass(frozen=True)
class WithHeader(InRows):
    """A line that numbers the columns, above a square in another notation."""

    header_lines = 1
    below: Notation

    @property
    def description(self) -> str:
        return "a header and an index skipped" if self.below.description else "a header skipped"

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        header = _first_row(lines.texts[at]) or ()
        rows = _rows(lines, at, 2) if counts_up(header) else []
        if len(rows) < 2:
            return None
        match = self.below.read(lines, rows[1][0], n)
        return match if match and match.board and match.board.n == len(header) else None


class Touching(InRows):
    """Numbers of a fixed width with no space between some of them, as in " 94107120  1"."""

    @property
    def description(self) -> str:
        return "numbers of a fixed width"

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        first = labelled(lines.texts[at])
        if not first.numbers or at + 1 >= len(lines.texts):
            return None
        length = len(lines.texts[at + 1].rstrip())
        for width in range(1, WIDEST_NUMBER + 1):
            side, rest = divmod(length, width)
            if rest or side < TELLING_ORDER or (width == 1 and side > TELLING_ORDER):
                continue
            # The first line may follow a prompt, or have lost its indent in pasting.
            texts = [first.data.strip().rjust(length), *lines.texts[at + 1 : at + side]]
            if cells := self._cut(texts, width, side):
                match = _square(cells, lines, at, at + side, n)
                match.fit = Fit.TYPICAL if match.fit is Fit.TYPICAL else Fit.POSSIBLE
                return match
        return None

    def _cut(self, texts: list[str], width: int, side: int) -> list[int] | None:
        cells = []
        for text in map(str.rstrip, texts):
            fields = [text[start : start + width] for start in range(0, len(text), width)]
            if len(text) != width * side or not all(map(self._FIELD.fullmatch, fields)):
                return None
            cells += map(int, fields)
        touch = any(len(text.split()) < side for text in texts)
        return cells if touch and len(texts) == side else None

    _FIELD = re.compile(r" *+(0|-?[1-9][0-9]*+)")


@dataclass(frozen=True)
class Flat(Notation):
    """One list with the rows one after another."""

    written: sequences.Sequence

    @property
    def description(self) -> str:
        return "one square to a list"

    def counted_row(self, text: str, n: int) -> Labelled | None:
        return sequences.counted_row(self.written, text)

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        if not (listed := self.written(lines, at, n and n * n)):
            return None
        cells = [value for value in listed.values if value is not None]
        side = isqrt(len(listed.values))
        if None in listed.values or side * side != len(cells):
            return None
        if side < TELLING_ORDER and side != n:
            return None
        match = _square(cells, lines, at, listed.end, n)
        match.label = listed.label
        # A row of a square of order 9 is nine different numbers too, but not 1 to 9.
        is_normal = max(cells) <= len(cells) or side == n
        if match.fit is not Fit.TYPICAL or not is_normal:
            match.fit = min(match.fit, listed.fit) if side == (n or side) else Fit.POSSIBLE
        return match


def are_line_sums(numbers: Row, board: Found) -> bool:
    """Whether each of these is the sum of a row, a column or a diagonal of the square."""
    cells, side = board.cells or (), board.n
    sums = {sum(cells[start : start + side]) for start in range(0, len(cells), side)}
    sums |= {sum(cells[column::side]) for column in range(side)}
    sums |= {sum(cells[:: side + 1]), sum(cells[side - 1 : -1 : max(side - 1, 1)]), sum(cells)}
    return sums.issuperset(numbers)
