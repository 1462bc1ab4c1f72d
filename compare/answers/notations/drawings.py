"""Queens drawn on a board, with a line for each rank."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import gcd
from typing import NamedTuple, Self

from ....models.wording import plural
from ...text.cells import BARS, EMPTY_MARKS, QUEEN_MARKS, counts_up
from ...text.labels import labelled
from ...text.lines import BREAK, Lines
from .marks import Marks, marks_in, names_the_files
from .notation import Fit, Match, Notation, Sample, damaged, rows_from
from .placing import TELLING_SIZE, placed

DRAWN = "drawn, with a1 at the bottom left"
FEWEST_USES = 3  # of a mark that is taken for a kind of empty square
HEADER_LINES = 3  # between the names of the files and the first row, with a frame or a gap


class Rank(NamedTuple):
    """A row of marks, with what they mean in this run."""

    marks: Marks
    queens: tuple[int, ...]  # their files
    strange: str | None  # a mark that is neither a queen nor an empty square


@dataclass(frozen=True)
class Drawing(Notation):
    """Each square has a mark. Which marks are queens is decided once for the run."""

    takes_several_lines = True
    queens: frozenset[str] = QUEEN_MARKS
    empties: frozenset[str] = EMPTY_MARKS
    numbered: bool = False
    _rows: dict[str, Rank] = field(default_factory=dict, compare=False)

    @property
    def description(self) -> str:
        return DRAWN

    def adapted_to(self, samples: Sequence[Sample]) -> Self:
        texts = [text for lines, _ in samples for text in lines.texts]
        numbered = _rows_are_numbered(texts)
        rows = [marks.cells for text in texts if (marks := marks_in(text, numbered))]
        rows = [row for row in rows if len(row) > 2] or rows  # "1:" is two marks too
        rows = [row for row in rows if QUEEN_MARKS.intersection(row)] or rows
        mixed = [row for row in rows if len(set(row)) > 1]
        tally = Counter(mark for row in mixed for mark in row)
        if not tally:
            return self
        queens = _queen_marks(tally, len(mixed))
        common = {mark for mark, uses in tally.items() if uses >= min(FEWEST_USES, len(mixed))}
        empties = (common | (EMPTY_MARKS | {"x", "X"}).intersection(tally)) - queens
        return replace(self, queens=queens, empties=frozenset(empties), numbered=numbered, _rows={})

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        start = self._first_row(lines, at)
        if start is None or not (top := self._row(lines.texts[start])):
            return None
        first = top.marks
        side = len(first.cells)
        rows = rows_from(lines, start, side, self._row)
        end = rows[-1][0] + 1
        if len(set(first.cells)) == 1 and self._is_rule(lines, start, len(rows), side):
            return None
        if problem := _problem(rows, side):
            is_number = len(labelled(lines.texts[start]).numbers) == 1  # such as a total of 10
            is_drawing = len(rows) > 1 or (top.queens and not is_number)
            return damaged(lines, problem[0], end, problem[1]) if is_drawing else None
        from_the_top = first.number == 1 and counts_up([row.marks.number for _, row in rows])
        ranks = range(side) if from_the_top else reversed(range(side))
        queens = [(file, rank) for rank, (_, row) in zip(ranks, rows) for file in row.queens]
        fit = Fit.LIKELY if side >= TELLING_SIZE or side == n else Fit.POSSIBLE
        end = _past_the_footer(lines, end, side)
        return placed(queens, side, lines.line_number(start), end, first.label, fit)

    def _row(self, text: str) -> Rank | None:
        """None if its marks are mostly not this run's, as in a line of stars or a title."""
        if text not in self._rows:
            if not (marks := marks_in(text, self.numbered)):
                return None
            known = self.empties | self.queens
            strange = [mark for mark in marks.cells if mark not in known]
            if 2 * len(strange) >= len(marks.cells):
                return None
            queens = tuple(file for file, mark in enumerate(marks.cells) if mark in self.queens)
            self._rows[text] = Rank(marks, queens, min(strange, default=None))
        return self._rows[text]

    def _first_row(self, lines: Lines, at: int) -> int | None:
        if not names_the_files(lines.texts[at]) or len(labelled(lines.texts[at]).numbers) == 2:
            return at
        below = range(at + 1, min(at + 1 + HEADER_LINES, len(lines.texts)))
        return next((index for index in below if self._row(lines.texts[index])), None)

    def _is_rule(self, lines: Lines, at: int, height: int, side: int) -> bool:
        """Whether a row of one mark is a line between boards, rather than an empty rank."""
        following = rows_from(lines, at, side + 1, self._row)[1:]
        cells = [row.marks.cells for _, row in following]
        if height < side or any(len(row) != side for row in cells[: side - 1]):
            return True
        is_whole = len(following) == side and following[-1][0] - following[0][0] < 2 * side
        return is_whole and all(len(set(row)) > 1 for row in cells)


def _problem(rows: list[tuple[int, Rank]], side: int) -> tuple[int, str] | None:
    for index, (marks, _, strange) in rows:
        if len(marks.cells) != side:
            return index, f"this row has {len(marks.cells)} squares where the first has {side}"
        if strange is not None:
            return index, f"{strange!r} is neither a queen nor an empty square"
    if len(rows) < side:
        return rows[0][0], f"{plural(len(rows), 'row')} of {side} squares make no board"
    return None


def _past_the_footer(lines: Lines, end: int, side: int) -> int:
    """The end of a drawing, with the names of the files if they stand below it."""
    for index, text in enumerate(lines.texts[end : end + HEADER_LINES], end):
        if any(map(str.isalnum, text)):
            return index + 1 if names_the_files(text) and len(text.strip()) >= side else end
    return end


def _rows_are_numbered(texts: list[str]) -> bool:
    """Whether successive rows start with 1, 2, 3 or 3, 2, 1, before nothing but marks."""
    rows = (marks_in(text, True) for text in texts if re.search(r"\w", text))
    numbers = " ".join(str(marks.number) if marks else "-" for marks in rows)
    return any(run in f" {numbers} " for run in (" 1 2 3 ", " 3 2 1 "))


def _queen_marks(tally: Counter[str], rows: int) -> frozenset[str]:
    """A known queen, or the queens' own numbers, or else the mark that comes about once a row."""
    if known := QUEEN_MARKS.intersection(tally):
        return known
    commonest = tally.most_common(1)[0][0]
    others = [mark for mark in tally if mark not in EMPTY_MARKS]
    if commonest in EMPTY_MARKS and others and all(map(str.isdecimal, others)):
        return frozenset(map(str, range(1, 100)))
    candidates = [mark for mark in others if mark != commonest] or list(tally)
    return frozenset([min(candidates, key=lambda mark: abs(tally[mark] - rows))])


class Aligned(Notation):
    """Queens in any picture, such as one with spaces for squares. Their columns give the files."""

    takes_several_lines = True
    _RANK = re.compile(rf"([^\w♛♕]|_)*+[Q♛♕]([^\w♛♕]|_)*+|[\s{BARS}]*+[*X#O1@][\s{BARS}]*+")

    @property
    def description(self) -> str:
        return DRAWN

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        if n is None and at > 0 and self._RANK.fullmatch(lines.texts[at - 1]):
            return None
        columns, end = [], at
        for index in range(at, len(lines.texts)):
            text = lines.texts[index]
            if self._RANK.fullmatch(text):
                queen = re.search("[Q♛♕]", text) or re.search("[*X#O1@]", text)
                columns.append(len(text[: queen.start() if queen else 0].expandtabs()))
                end = index + 1
            elif not columns or text == BREAK or re.search(r"[^\W_]", text):
                break
            is_full = len(columns) > 2 and n is None and not text.strip()
            if len(columns) == n or is_full:
                break
        if not self._are_alike(lines.texts[at:end]):
            return None
        left = min(columns, default=0)
        step = gcd(*(column - left for column in columns))
        side = len(columns)
        if side < 2 or side != (n or side) or max(columns) - left != step * (side - 1) or not step:
            return None
        queens = [((column - left) // step, side - 1 - row) for row, column in enumerate(columns)]
        return placed(queens, side, lines.line_number(at), end, "", Fit.POSSIBLE)

    def _are_alike(self, texts: list[str]) -> bool:
        """Whether spaces are among the squares, rather than this being a damaged drawing."""
        ranks = [text for text in texts if self._RANK.fullmatch(text)]
        marks = Counter(mark for text in ranks for mark in text if mark not in " \tQ♛♕")
        is_full_width = len({len(text) for text in ranks}) == 1
        has_spaces = any(" " in text for text in ranks)
        return (is_full_width or has_spaces) and all(uses > 1 for uses in marks.values())
